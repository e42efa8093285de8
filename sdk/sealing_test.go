package sdk_test

import (
	"bytes"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mapweave/mapweave/internal/auth"
	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/protocol"

	"github.com/golang-jwt/jwt/v5"
)

var secret = strings.Repeat("s", 32)

// startServer also returns what makes its tokens, which are empty unless it is sealed.
func startServer(t *testing.T, sealed bool) (*testenv.Server, func(user string) string) {
	if !sealed {
		return testenv.StartServer(t, nil), func(string) string { return "" }
	}
	return testenv.StartServer(t, testenv.Config{"TokenSecret": secret}), func(user string) string {
		token, err := auth.Mint(secret, user, mapID, time.Hour)
		check(t, err)
		return token
	}
}

func closed(v view) bool { return v.is("Closed") }

func tokens(t *testing.T, assembly string) {
	server, token := startServer(t, true)
	long := func(expires time.Duration) string {
		claims := jwt.MapClaims{"sub": "ann", "exp": time.Now().Add(expires).Unix(), "groups": strings.Repeat("x", 4000)}
		signed, err := jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString([]byte(secret))
		check(t, err)
		return signed
	}
	forged, err := auth.Mint(strings.Repeat("x", 32), "ann", mapID, time.Hour)
	check(t, err)
	for code, token := range (table{"token_other_user": token("bo"), "token_missing": "", "token_signature": forged, "token_expired": long(-time.Hour)}) {
		if v := play(t, assembly, "ann", token, server.Addr()).await("the join is refused", closed); len(v.States) != 1 || v.Code != code || v.Reason == "" {
			t.Errorf("want %s: %+v", code, v)
		}
	}
	first := play(t, assembly, "ann", long(time.Hour), server.Addr())
	first.await("a long token is traded for a ticket", view.settled)
	play(t, assembly, "ann", long(time.Hour), webSocket(server)).await("a second game takes over", view.settled)
	if v := first.await("the first game stays out", closed); v.Code != "taken_over" {
		t.Errorf("it ended with %q", v.Code)
	}
}

func tampering(t *testing.T, assembly string) {
	server, token := startServer(t, true)
	relay := testenv.StartRelay(t, server.Addr(), 1, testenv.Faults{})
	corrupt, forgeries := testenv.Corrupt(1), atomic.Int32{}
	relay.Tamper(func(p testenv.Passing) [][]byte {
		// Anyone who sees an Open can answer it with a Close and an Accept that are not sealed.
		var open protocol.Open
		if id, body, _, _ := protocol.NextFrame(p.Datagram[1:]); p.Datagram[0] == 0xFE && id == protocol.IDOpen && open.Decode(body) == nil {
			for _, answer := range []protocol.Packet{&protocol.Close{Echo: open.Nonce, Code: "banned"}, &protocol.Accept{Echo: open.Nonce, Connection: 1}} {
				relay.Inject(testenv.Passing{Client: p.Client, Datagram: append(answer.AppendFrame([]byte{0xFE}), 0)})
				forgeries.Add(1)
			}
		}
		return corrupt(p)
	})
	annsToken := token("ann")
	ann := play(t, assembly, "ann", annsToken, relay.Addr())
	ann.await("ann has the scene", view.settled)
	bo := play(t, assembly, "bo", token("bo"), server.Addr())
	bo.await("bo has the scene", view.settled)

	ann.do(`batch +treasure,at=1/2/3,where="under-the-oak"`, "say the-password")
	bo.do("say the-answer")
	ann.await("bo's line", func(v view) bool { return len(v.Messages) > 0 && v.settled() })
	relay.ChangePorts()
	ann.do("batch treasure,at=4/5/6")
	see("the edit from the new address", table{"treasure": "4/5/6"}, ann, bo)

	recorded := relay.Recorded()
	for _, p := range recorded {
		for _, private := range []string{"treasure", "under-the-oak", "the-password", "the-answer", "별명", annsToken[strings.LastIndex(annsToken, "."):]} {
			if bytes.Contains(p.Datagram, []byte(private)) {
				t.Errorf("%q can be read", private)
			}
		}
		relay.Inject(p)
	}
	ann.do("batch treasure,at=7/8/9")
	for line, g := range map[string]*game{"bo chat the-answer": ann, "ann chat the-password": bo} {
		v := see("the edit after the replay", table{"treasure": "7/8/9"}, g)
		if !slices.Equal(v.States, []string{"Connected"}) || !slices.Equal(v.Messages, []string{line}) || len(v.Refusals) > 0 {
			t.Errorf("a game saw %+v", v)
		}
	}
	if len(recorded) == 0 || forgeries.Load() == 0 {
		t.Error("the relay saw nothing")
	}

	server.Kill()
	ann.do("batch treasure,at=0/0/1")
	server.Start()
	see("the edit across a restart", table{"treasure": "0/0/1"}, ann, bo)
}
