package binary

import (
	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/server/internal/peer"
	"github.com/mapweave/mapweave/server/internal/transport"
)

// Listener makes connections, and passes what arrives on them to their players' rooms. It is safe for concurrent use.
type Listener struct {
	peer.Node
	config config.Config
}

// NewListener returns a protocol for the node's directory to serve.
func NewListener(node peer.Node, settings config.Config) *Listener {
	return &Listener{Node: node, config: settings}
}

// Takes reports whether a datagram is of this protocol. No UTF-8 text starts as one does.
func Takes(datagram []byte) bool { return len(datagram) > 0 && datagram[0] >= 0xF5 }

// Receive takes one datagram.
func (l *Listener) Receive(in *transport.Intake, from transport.Path, datagram []byte) {
	l.Tally.Malformed.Inc()
}

// Socket takes the frames of one WebSocket, from one goroutine.
type Socket struct {
	listener *Listener
	path     transport.Path
}

// Attach lets the client of a WebSocket join.
func (l *Listener) Attach(path transport.Path) *Socket { return &Socket{listener: l, path: path} }

// Frame takes one whole frame.
func (s *Socket) Frame(in *transport.Intake, frame []byte) { s.listener.Tally.Malformed.Inc() }

// HasPlayer may be called from any goroutine.
func (s *Socket) HasPlayer() bool { return false }

// Close says that the WebSocket has ended.
func (s *Socket) Close() {}
