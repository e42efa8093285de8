package binary

import (
	"github.com/mapweave/mapweave/internal/udp"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/transport"
)

// connection carries one peer's frames, over UDP or a WebSocket. Only the room's goroutine calls it.
type connection interface {
	path() transport.Path
	// isOpen is false until open, and while a client that may come back is away.
	isOpen() bool
	// open is called when the join is accepted, just before the Welcome is written.
	open()
	// read takes what was delivered to the member, and passes each frame to the peer's requests.
	read(from udp.Peer, message []byte)

	// hasRoom reports whether the reliable stream takes more now. If not, a later round is arranged.
	hasRoom() bool
	// write may keep a reference to a frame that is lasting.
	write(frame []byte, lasting bool)
	// isLossy reports whether loose frames may be lost.
	isLossy() bool
	// isBlocked reports whether loose frames would only add to a backlog.
	isBlocked() bool
	// sendLoose sends frames that are never repeated.
	sendLoose(frames *looseFrames)
	// flush sends what is due, and reports whether it must be called again.
	flush() (busy bool)

	// sweep sends heartbeats, and reports whether the client has been silent for too long.
	sweep() (silent bool)
	// close tells the client why the connection ends, accepted or not.
	close(*protocol.Close)
	// forget is the last call.
	forget()
}
