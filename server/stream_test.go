package server_test

import (
	"net/netip"
	"testing"
	"time"
)

// pausedStream is a WebSocket whose peer does not read, so that all it is sent piles up.
type pausedStream struct {
	client  *textClient
	backlog int // guarded by the world's mutex, like resumed
	resumed bool
}

func (s *pausedStream) Send(text []byte, _ bool) {
	s.client.world.mu.Lock()
	defer s.client.world.mu.Unlock()
	s.client.inbox = append(s.client.inbox, message{string(text), time.Now()})
	s.backlog += len(text)
}

func (s *pausedStream) Backlog() int {
	s.client.world.mu.Lock()
	defer s.client.world.mu.Unlock()
	if s.resumed {
		return 0
	}
	return s.backlog
}

func (s *pausedStream) resume() {
	s.client.world.mu.Lock()
	defer s.client.world.mu.Unlock()
	s.resumed = true
}

func (*pausedStream) Close()                     {}
func (*pausedStream) RemoteAddr() netip.AddrPort { return netip.AddrPortFrom(sharedHost, 1) }

func TestPausedClientHoldsNobodyUpAndCatchesUp(t *testing.T) {
	t.Parallel()
	simulate(t, nil, func(w *world) {
		const objects = 5000
		ann, paused := w.join("ann"), w.dial("bo")
		stream := &pausedStream{client: paused}
		attached := w.server.Attach(stream)
		attached.Text([]byte("PlayerJoin$bo;1;Bo;" + mapID))
		for i := range objects {
			ann.send("AssetCreate", placing(i, i)...)
		}
		w.pass(time.Second)
		ann.send("PlayerMove", vector(7), vector(0))
		ann.do("AssetSelect", "1")
		ann.hasTheScene()
		if held := stream.Backlog(); held > 300<<10 || len(paused.take()) >= objects {
			w.Fatalf("the stream was given %d bytes", held)
		}

		stream.resume()
		w.pass(2 * time.Second)
		paused.hasTheScene()
		if moves := only("PlayerMove$ann", paused.take()); len(moves) != 1 {
			w.Fatalf("of ann's avatar, bo heard %q", moves)
		}
		attached.Close()
		w.pass(moment)
		ann.expect("PlayerLeave$bo")
	})
}
