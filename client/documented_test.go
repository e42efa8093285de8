package client

import (
	"encoding/hex"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/protocol"
)

// The page's bytes were worked out with Python and OpenSSL, not with this code.
func TestTheDocumentedBytes(t *testing.T) {
	page, err := os.ReadFile("../docs/binary-protocol.md")
	if err != nil {
		t.Fatal(err)
	}
	_, example, _ := strings.Cut(string(page), "## A worked example")
	s := script(t, Binary)
	s.options.WithoutGCM = true
	s.Connect(s.now, regexp.MustCompile(`eyJ[\w.-]+`).FindString(example))
	s.binary().handshake.open.Nonce = 0xaaaaaaaaaaaaaaaa
	s.binary().handshake.frames = frames(
		&protocol.Connect{Version: 2, Client: 0x1111111111111111, Attempt: 1}, &protocol.PlayerJoin{Header: protocol.Header{User: "ann", Time: 1000}, Map: "7"})
	var want, sent []string
	for _, part := range regexp.MustCompile(`(?m)^(client|server) +((?:.+\n)+)`).FindAllStringSubmatch(example, -1) {
		digits := strings.Join(strings.Fields(regexp.MustCompile("[#`].*").ReplaceAllString(part[2], "")), "")
		if part[1] == "client" {
			want = append(want, digits)
			s.Flush(s.now)
		} else if data, err := hex.DecodeString(digits); err != nil {
			t.Fatal(err)
		} else {
			s.Receive(s.now, data)
		}
	}
	for _, data := range s.sent {
		sent = append(sent, hex.EncodeToString(data))
	}
	if !slices.Equal(sent, want) || s.State() != Online {
		t.Errorf("the client sent\n%s\nand the page says\n%s", strings.Join(sent, "\n"), strings.Join(want, "\n"))
	}
}
