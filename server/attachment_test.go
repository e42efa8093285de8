package server_test

import (
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server"
	"github.com/mapweave/mapweave/server/internal/transport/ws"
)

// webSocket is a stream whose peer reads everything.
type webSocket struct {
	*server.Attachment
	closed atomic.Bool
	pings  atomic.Int64

	mu     sync.Mutex
	stream []byte
}

func (s *webSocket) received() []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.stream
}

type webSocketStream struct{ *webSocket }

func (s webSocketStream) Send(message []byte, binary bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stream = append(s.stream, message...)
	if id, _, _, _ := protocol.NextFrame(message); binary && id == protocol.IDPing {
		s.pings.Add(1)
	}
}

func (webSocketStream) Backlog() int               { return 0 }
func (s webSocketStream) Close()                   { s.closed.Store(true) }
func (webSocketStream) RemoteAddr() netip.AddrPort { return netip.AddrPortFrom(sharedHost, 1) }

func (w *world) attach() *webSocket {
	s := &webSocket{}
	s.Attachment = w.server.Attach(webSocketStream{s})
	return s
}

func (w *world) attachHolder(client uint64) *webSocket {
	s := w.attach()
	s.Binary(append([]byte{protocol.Magic}, greeting("ann", client)...))
	s.Binary(frames(&protocol.AssetSelect{Header: numbered(1), Object: "1"}))
	return s
}

func TestOnlyAPlayersWebSocketStaysOpen(t *testing.T) {
	t.Parallel()
	simulate(t, nil, func(w *world) {
		binary, text, stranger, halfway, kicked := w.attachHolder(1), w.attach(), w.attach(), w.attach(), w.attach()
		kicked.Text([]byte("PlayerJoin$bo;1;Bo;" + mapID))
		stranger.Text([]byte("hello"))
		halfway.Binary((&protocol.Connect{Version: protocol.Version, Client: 2, Attempt: 1}).AppendFrame([]byte{protocol.Magic}))
		w.pass(moment)
		w.must(w.server.Kick(w.Context(), mapID, "bo"))
		text.Text([]byte("PlayerJoin$cy;1;Cy;" + mapID))
		w.pass(time.Minute)
		for name, s := range map[string]*webSocket{"binary": binary, "text": text, "stranger": stranger, "halfway": halfway, "kicked": kicked} {
			if closed := s.closed.Load(); closed == (s == binary || s == text) {
				w.Errorf("%s: closed is %v", name, closed)
			}
		}
		if pings := binary.pings.Load(); pings < 30 {
			w.Errorf("a quiet minute brought %d pings that a browser can see", pings)
		}
	})
}

func TestJoinsThatOutlastTheirWebSocketLeaveNobodyBehind(t *testing.T) {
	t.Parallel()
	simulate(t, nil, func(w *world) {
		w.join("bo")
		s := w.attach()
		s.Text([]byte("PlayerJoin$ann;1;Ann;unopened"))
		s.Text([]byte("PlayerJoin$ann;2;Ann;" + mapID))
		s.Close()
		w.pass(3 * time.Second)
		if players := w.server.Load().Players; players != 1 {
			w.Fatalf("%d players are in", players)
		}
	})
}

func TestLockOutlastsAWebSocketByTwoSecondsAndADeadPeerByUnderTen(t *testing.T) {
	t.Parallel()
	simulate(t, nil, func(w *world) {
		for client := range uint64(10) {
			s := w.attachHolder(client + 1)
			w.pass(time.Second + 130*time.Millisecond)
			s.Close()
			w.pass(2*time.Second - moment)
			if len(w.truth().holders) != 1 {
				w.Error("the lock went too soon")
			}
			w.pass(10*time.Second - ws.Silence - 2*time.Second)
			if len(w.truth().holders) != 0 {
				w.Fatal("the lock stayed too long")
			}
		}
	})
}
