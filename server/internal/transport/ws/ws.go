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
const maxMessage = 8 << 20

// Receiver takes what one connection sends. It is a *server.Attachment.
type Receiver interface {
	Text(message []byte)
	Binary(bytes []byte)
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
	ctx, abort := context.WithCancel(context.Background())
	defer abort()
	watchdog := time.AfterFunc(h.Silence, abort)
	defer watchdog.Stop()
	spoken := false // until then pongs do not count, so a peer that says nothing cannot stay
	alive := func(context.Context, []byte) {
		if spoken {
			watchdog.Reset(h.Silence)
		}
	}
	cork := &corked{ResponseWriter: w}
	conn, err := websocket.Accept(cork, r, &websocket.AcceptOptions{InsecureSkipVerify: true, OnPongReceived: alive})
	if err != nil {
		return // Accept has answered
	}
	conn.SetReadLimit(maxMessage)
	remote, _ := netip.ParseAddrPort(r.RemoteAddr)
	remote = netip.AddrPortFrom(remote.Addr().Unmap(), remote.Port())
	out := &outbox{conn: conn, cork: cork, remote: remote, abort: abort, wake: make(chan struct{}, 1)}
	in := &inbox{conn: conn, receiver: h.Attach(out), progress: func() { spoken = true; watchdog.Reset(h.Silence) }}

	var writer sync.WaitGroup
	writer.Go(func() { out.drain(ctx, h.Silence/4) })
	for err == nil {
		err = in.readMessage(ctx)
	}
	in.receiver.Close()
	if breach, ok := err.(violation); ok { //nolint:errorlint // never wrapped
		_ = conn.Close(websocket.StatusPolicyViolation, string(breach))
	}
	abort()
	_ = conn.CloseNow()
	writer.Wait()
}
