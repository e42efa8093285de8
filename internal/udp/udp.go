// Package udp is the server's socket: batched on Linux, plain elsewhere.
package udp

import "net/netip"

// MaxDatagram is the size of the largest datagram that is sent or read whole.
const MaxDatagram = 1200

// Peer is the two ends of a path. It is comparable, and IPv4 addresses are unmapped.
type Peer struct {
	Remote netip.AddrPort
	Local  netip.Addr // the address that the client wrote to; invalid unless the bind is a wildcard
}

// Datagram is one thing read from the socket.
type Datagram struct {
	Peer
	// Data is valid until the next Read. It is longer than MaxDatagram if the datagram was.
	Data []byte
	// Unreachable is the kernel's report that nothing listens at Remote. Data is then empty.
	Unreachable bool
}

// Socket is read by one goroutine, and written by many, each through a Batch of its own.
type Socket interface {
	// Wait blocks until there may be something to read. It fails only once the socket is closed.
	// While nobody waits, an arriving datagram wakes no thread on Linux.
	Wait() error
	// Read returns some of what has arrived, without blocking, and whether more may be waiting.
	Read() (datagrams []Datagram, more bool)
	// NewBatch returns an empty batch. Batches are large, so callers reuse them.
	NewBatch() Batch
	// Capacity estimates how many small datagrams can wait unread before one is lost.
	Capacity() int
	// Stats may be called from any goroutine.
	Stats() Stats
	LocalAddr() netip.AddrPort
	Close() error
}

// Batch gathers datagrams for any receivers. It sends them in order, and skips those that fail.
type Batch interface {
	// Add copies the datagram, and flushes first if the batch is full. Datagrams of
	// one length that are added in a row for one peer cost one trip through the kernel.
	Add(to Peer, datagram []byte)
	Flush()
}

// Stats counts since the socket opened.
type Stats struct {
	KernelDrops uint64 // arrived while the receive buffer was full
	SendErrors  uint64
	Segmenting  bool // whether segmentation offload is in use
}
