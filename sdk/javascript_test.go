package sdk_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/mapweave/mapweave/internal/auth"
	"github.com/mapweave/mapweave/internal/must"
)

func TestJavaScriptParts(t *testing.T) {
	output(t, "", append(node(t), "testdata/client.test.mjs")...)
}

func TestJavaScriptOnDamagedInput(t *testing.T) {
	output(t, "", append(node(t), "testdata/damage.test.mjs")...)
}

func TestJavaScriptWithTokens(t *testing.T) {
	server, token := startServer(t, true)
	refused := table{
		"token_missing":    "",
		"token_other_user": token("bo"),
		"token_other_map":  must.Get(auth.Mint(secret, "ann", "another", time.Hour)),
		"token_expired":    must.Get(auth.Mint(secret, "ann", mapID, -time.Hour)),
		"token_signature":  must.Get(auth.Mint(strings.Repeat("x", 32), "ann", mapID, time.Hour)),
	}
	setting := must.Get(json.Marshal(map[string]any{"url": server.URL(), "map": mapID, "good": token("ann"), "refused": refused}))
	output(t, "", append(node(t), "testdata/tokens.test.mjs", string(setting))...)
}
