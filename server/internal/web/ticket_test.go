package web_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/golang-jwt/jwt/v5"

	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/internal/webtest"
)

const asBearer = "Authorization: Bearer "

func TestATicketForAProvidersTokenOutlastsARestart(t *testing.T) {
	idp := testenv.StartProvider(t)
	trust := func(c *config.Config) {
		c.TokenIssuer, c.TokenAudience, c.AllowedOrigins = idp.URL, testenv.Audience, []string{"https://play.example.com"}
	}
	site := webtest.Start(t, trust)
	long := idp.Token("ann", jwt.MapClaims{"groups": strings.Repeat("g", 10_000)})
	answer := site.Do("POST /ticket?map=7", "", asBearer+long)
	var got struct{ Ticket string }
	if err := json.Unmarshal([]byte(answer.Body), &got); err != nil || got.Ticket == "" || len(got.Ticket) > 200 {
		t.Fatalf("got %+v", answer)
	}
	expect(t, site.Do("POST /ticket", ""), 401, "token_missing")
	expect(t, site.Do("POST /ticket", "", asBearer+idp.Token("ann", jwt.MapClaims{"exp": 1})), 401, "token_expired")
	expect(t, site.Do("POST /ticket", "", asBearer+idp.Token("a;b", nil)), 400, "the user")
	expect(t, site.Do("POST /ticket?map=8", "", asBearer+got.Ticket), 401, "token_other_map")
	expect(t, site.Do("GET /creator_list?map_id=7", "", asBearer+idp.Token("", nil)), 401, "no sub")
	expect(t, webtest.Start(t, trust).Do("POST /ticket", "", asBearer+got.Ticket), 401, "token_signature")
	for origin, want := range map[string]string{"https://play.example.com": "https://play.example.com", "https://example.org": ""} {
		if got := site.Do("OPTIONS /ticket", "", "Origin: "+origin).Header.Get("Access-Control-Allow-Origin"); got != want {
			t.Errorf("%s was allowed %q", origin, got)
		}
	}

	site.Restart(idp.Close)
	expect(t, site.Do("GET /exist_creator_list?map_id=7", "", asBearer+got.Ticket), 404, "false")
	expect(t, site.Do("POST /ticket", "", asBearer+long), 503, "token_keys_pending")
}

func TestWithTokensMetricsNeedTheCredentialOrTheirOwnPort(t *testing.T) {
	address := fmt.Sprint("127.0.0.1:", testenv.FreePort(t))
	site := webtest.Start(t, func(c *config.Config) { c.TokenSecret, c.MetricsAddress = strings.Repeat("s", 32), address })
	expect(t, site.Do("GET /metrics", ""), 401, "credential")
	expect(t, site.Admin("GET /metrics", ""), 200, "mapweave_players")
	site.URL = "http://" + address
	expect(t, site.Do("GET /metrics", ""), 200, "mapweave_players")
	expect(t, site.Admin("GET /api/maps", ""), 404, "")
}
