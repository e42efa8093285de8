package sdk_test

import (
	"testing"

	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/protocol"
)

// redirecting is a node that sends away whoever allows that, and passes all else on to the server.
func redirecting(t *testing.T, server *testenv.Server, to string) *testenv.Relay {
	relay := testenv.StartRelay(t, server.Addr(), 1, testenv.Faults{})
	relay.Tamper(func(p testenv.Passing) [][]byte {
		var open protocol.Open
		var connect protocol.Connect
		if id, body, rest, _ := protocol.NextFrame(p.Datagram[1:]); p.Datagram[0] == 0xFE && id == protocol.IDOpen && open.Decode(body) == nil {
			if _, body, _, _ = protocol.NextFrame(rest[1:]); connect.Decode(body) == nil && connect.Redirectable {
				moved := &protocol.Close{Echo: open.Nonce, Retry: true, Code: "moved", Address: to}
				relay.Inject(testenv.Passing{Client: p.Client, Datagram: append(moved.AppendFrame([]byte{0xFE}), 0)})
				return nil
			}
		}
		return [][]byte{p.Datagram}
	})
	return relay
}

func redirects(t *testing.T, assembly string) {
	server := testenv.StartServer(t, nil)
	for user, loss := range map[string]float64{"follows": 0, "returns": 1} {
		target := testenv.StartRelay(t, server.Addr(), 1, testenv.Faults{Loss: loss})
		target.Tamper(nil)
		play(t, assembly, user, "", redirecting(t, server, target.Addr()).Addr()).await("the game "+user, view.settled)
		if len(target.Recorded()) == 0 {
			t.Errorf("the game that %s never tried the other node", user)
		}
	}
}
