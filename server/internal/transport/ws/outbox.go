package ws

import (
	"context"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
)

const (
	// maxJoined is the longest binary message, and the default read limit of common WebSocket libraries.
	maxJoined = 32 << 10
	// pingEvery bytes get a ping of their own. A proxy may buffer many seconds of a slow peer's
	// data, and the peer's pongs then show that it is reading, where a timed ping would wait behind it all.
	pingEvery = 16 << 10
	// maxBacklog cuts off a peer that has stopped reading. The server holds back long before, where it can.
	maxBacklog = 16 << 20
	// maxKept is the largest buffer that outlives the burst that needed it.
	maxKept = 64 << 10
)

// pingFrame is an empty ping (RFC 6455, section 5.5.2). The library's Ping would wait for the pong.
var pingFrame = []byte{0x89, 0}

// batch is messages laid end to end.
type batch struct {
	bytes    []byte
	messages []span
}

type span struct {
	size int
	kind websocket.MessageType
}

func (b *batch) add(message []byte, kind websocket.MessageType) {
	b.bytes = append(b.bytes, message...)
	if n := len(b.messages); n > 0 && kind == websocket.MessageBinary {
		if last := &b.messages[n-1]; last.kind == kind && last.size+len(message) <= maxJoined {
			last.size += len(message)
			return
		}
	}
	size := len(message)
	for ; kind == websocket.MessageBinary && size > maxJoined; size -= maxJoined {
		b.messages = append(b.messages, span{maxJoined, kind})
	}
	b.messages = append(b.messages, span{size, kind})
}

func (b *batch) reset() {
	if cap(b.bytes) > maxKept {
		*b = batch{}
	}
	b.bytes, b.messages = b.bytes[:0], b.messages[:0]
}

// outbox is a server.Stream. Rooms fill one batch while drain writes the other.
type outbox struct {
	conn     *websocket.Conn
	cork     *corked
	remote   netip.AddrPort
	abort    context.CancelFunc
	wake     chan struct{}
	backlog  atomic.Int64
	unpinged int // bytes since the last ping; drain's alone

	mu      sync.Mutex
	filling batch
	closing bool
}

func (o *outbox) Send(message []byte, binary bool) {
	kind := websocket.MessageText
	if binary {
		kind = websocket.MessageBinary
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closing {
		return
	}
	if o.backlog.Add(int64(len(message))) > maxBacklog {
		o.closing = true
		o.abort()
		return
	}
	if len(o.filling.messages) == 0 {
		o.signal()
	}
	o.filling.add(message, kind)
}

func (o *outbox) Backlog() int { return int(o.backlog.Load()) }

func (o *outbox) RemoteAddr() netip.AddrPort { return o.remote }

func (o *outbox) Close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closing = true
	o.signal()
}

func (o *outbox) signal() {
	select {
	case o.wake <- struct{}{}:
	default:
	}
}

// drain writes what is sent, until the outbox is closed or the connection ends.
func (o *outbox) drain(ctx context.Context, pingPeriod time.Duration) {
	defer o.abort()
	ticker := time.NewTicker(pingPeriod)
	defer ticker.Stop()
	var writing batch
	for closing := false; !closing; writing.reset() {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			o.unpinged = pingEvery
		case <-o.wake:
		}
		o.mu.Lock()
		writing, o.filling, closing = o.filling, writing, o.closing
		o.mu.Unlock()
		if o.cork.together(func() error { return o.write(writing) }) != nil {
			return
		}
		o.backlog.Add(-int64(len(writing.bytes)))
	}
	_ = o.conn.Close(websocket.StatusNormalClosure, "")
}

func (o *outbox) write(b batch) error {
	for o.pingIfDue(); len(b.messages) > 0; o.pingIfDue() {
		message := b.messages[0]
		// A context that can end would cost allocations per write. Closing the connection ends the write.
		if err := o.conn.Write(context.Background(), message.kind, b.bytes[:message.size]); err != nil {
			return err
		}
		b.bytes, b.messages = b.bytes[message.size:], b.messages[1:]
		o.unpinged += message.size
	}
	return nil
}

func (o *outbox) pingIfDue() {
	if o.unpinged >= pingEvery {
		o.unpinged = 0
		_, _ = o.cork.pass(pingFrame) // a failure shows in the next write
	}
}
