package binary

import (
	"time"

	"github.com/mapweave/mapweave/internal/udp"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/room"
	"github.com/mapweave/mapweave/server/internal/transport"
)

// silence is how long a client may go unheard and keep its seat.
const silence = 8 * time.Second

// absent is the connection of a client from before a restart, which has yet to come back.
type absent struct {
	clock *room.Clock
	since time.Time
}

func (a *absent) sweep() bool { return a.clock.Now.Sub(a.since) >= silence }

func (*absent) path() transport.Path   { return transport.Path{} }
func (*absent) isOpen() bool           { return false }
func (*absent) open()                  {}
func (*absent) read(udp.Peer, []byte)  {}
func (*absent) hasRoom() bool          { return false }
func (*absent) write([]byte, bool)     {}
func (*absent) isLossy() bool          { return false }
func (*absent) isBlocked() bool        { return true }
func (*absent) sendLoose(*looseFrames) {}
func (*absent) flush() bool            { return false }
func (*absent) close(*protocol.Close)  {}
func (*absent) forget()                {}
