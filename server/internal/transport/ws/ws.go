// Package ws carries both protocols over WebSocket.
package ws

import (
	"context"
	"net/http"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/mapweave/mapweave/server"
)

// Silence is how long a peer may send nothing, not even a pong, before it counts as dead.
// Its seat lasts up to 3 s more, and its lock must be free within 10 s.
const Silence = 6 * time.Second

// maxMessage bounds one incoming message. Messages are streamed, so it costs no memory.
const maxMessage = 1 << 20

// Receiver takes what one connection sends. It is a *server.Attachment.
type Receiver interface {
	Text(message []byte)
	Frame(whole []byte)
	Close()
}

// Handler upgrades requests from any origin: checking that is its caller's job.
type Handler struct {
	Attach         func(server.Stream) Receiver
	MaxConnections int
	// Silence limits the wait for the first message, and after that for any sign of life.
	Silence time.Duration

	open atomic.Int64
}

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	defer h.open.Add(-1)
	if h.open.Add(1) > int64(h.MaxConnections) {
		w.Header().Set("Retry-After", "1")
		http.Error(w, "too many WebSocket connections", http.StatusServiceUnavailable)
		return
	}
	cork := &corked{ResponseWriter: w}
	conn, err := websocket.Accept(cork, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return // Accept has answered
	}
	remote, _ := netip.ParseAddrPort(r.RemoteAddr)
	h.serve(conn, cork, netip.AddrPortFrom(remote.Addr().Unmap(), remote.Port()))
}

func (h *Handler) serve(conn *websocket.Conn, cork *corked, remote netip.AddrPort) {
	conn.SetReadLimit(maxMessage)
	ctx, abort := context.WithCancel(context.Background())
	watchdog := time.AfterFunc(h.Silence, abort)
	alive := func() { watchdog.Reset(h.Silence) }
	out := &outbox{conn: conn, cork: cork, remote: remote, abort: abort, wake: make(chan struct{}, 1)}
	in := &inbox{conn: conn, receiver: h.Attach(out)}

	var workers sync.WaitGroup
	workers.Go(func() { out.drain(ctx) })
	err := in.readMessage(ctx)
	if err == nil { // only now do pongs count, so a peer that says nothing cannot stay
		workers.Go(func() { h.ping(ctx, conn, alive) })
	}
	for err == nil {
		alive()
		err = in.readMessage(ctx)
	}

	in.receiver.Close()
	if breach, ok := err.(violation); ok { //nolint:errorlint // never wrapped
		_ = conn.Close(websocket.StatusPolicyViolation, string(breach))
	}
	abort()
	_ = conn.CloseNow()
	workers.Wait()
	watchdog.Stop()
}

func (h *Handler) ping(ctx context.Context, conn *websocket.Conn, alive func()) {
	ticker := time.NewTicker(h.Silence / 4)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			if conn.Ping(ctx) == nil {
				alive()
			}
		}
	}
}
