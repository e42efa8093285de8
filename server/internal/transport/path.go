// Package transport moves messages between the network and the protocols. It knows nothing of maps.
package transport

import (
	"net/netip"
	"sync"
	"sync/atomic"

	"github.com/mapweave/mapweave/internal/udp"
)

// MaxBacklog is how many bytes may wait in a stream before its sender holds more back.
const MaxBacklog = 256 << 10

// Stream is one WebSocket. Rooms call it, so it never blocks. It must be comparable.
type Stream interface {
	// Send copies the message. Binary messages may be joined.
	Send(message []byte, binary bool)
	// Backlog is how many bytes are not yet written.
	Backlog() int
	// Close closes once what is queued has been written.
	Close()
	RemoteAddr() netip.AddrPort
}

// Path is where a message came from, and so where its answers go.
type Path struct {
	udp.Peer
	Stream Stream // nil for UDP
	ended  *atomic.Bool
}

// PathOf returns a stream's path, and the function that says that the stream has ended.
func PathOf(stream Stream) (path Path, end func()) {
	path = Path{Peer: udp.Peer{Remote: stream.RemoteAddr()}, Stream: stream, ended: new(atomic.Bool)}
	return path, func() { path.ended.Store(true) }
}

// Ended reports whether it is that of a stream which has ended.
func (p Path) Ended() bool { return p.ended != nil && p.ended.Load() }

// Congested reports whether more would only pile up.
func (p Path) Congested() bool { return p.Stream != nil && p.Stream.Backlog() >= MaxBacklog }

// Batches lends out the socket's batches, which are too large for each sender to keep one.
type Batches struct{ pool sync.Pool }

// NewBatches returns a pool that is safe for concurrent use.
func NewBatches(socket udp.Socket) *Batches {
	return &Batches{sync.Pool{New: func() any { return socket.NewBatch() }}}
}

// Sender gathers the datagrams of one goroutine's round.
type Sender struct {
	batches *Batches
	batch   udp.Batch
	scratch []byte // for a Channel
}

// NewSender returns a sender that holds no batch until it has something to send.
func (b *Batches) NewSender() *Sender { return &Sender{batches: b} }

// Send copies the message. A datagram waits for Flush.
func (s *Sender) Send(to Path, message []byte, binary bool) {
	if to.Stream != nil {
		to.Stream.Send(message, binary)
		return
	}
	if s.batch == nil {
		s.batch = s.batches.pool.Get().(udp.Batch)
	}
	s.batch.Add(to.Peer, message)
}

// Flush sends the datagrams.
func (s *Sender) Flush() {
	if s.batch != nil {
		s.batch.Flush()
		s.batches.pool.Put(s.batch)
		s.batch = nil
	}
}
