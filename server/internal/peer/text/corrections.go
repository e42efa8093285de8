package text

import (
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/peer"
)

const (
	// correctWithin is how long after losing a lock a client is still told where the object really is.
	correctWithin = time.Minute
	// crossingTime outlasts a round trip: a move that comes sooner was perhaps made before the server's arrived.
	crossingTime = time.Second
	// dragPause is how long an object must rest before its holder is told where.
	dragPause = 250 * time.Millisecond
)

// corrections keeps a client's screen true. It moves an object before
// it asks, ignores a refusal, and ignores a move under its own name.
type corrections struct {
	peer *Peer

	lostLock   string // the object that it held last
	lostLockAt time.Time
	// echoMoves is set once it has been corrected: its own waiting moves must then come back to it.
	echoMoves bool

	toldAt      time.Time // when it was last sent a move of the object that it holds
	unconfirmed string    // the object that it moved at about that time
	confirmAt   time.Time
}

func (c *corrections) holds(id string) bool { return c.peer.view().Locks.Holds(c.peer.member.User, id) }

func (c *corrections) noteLostLock(id string) { c.lostLock, c.lostLockAt = id, c.peer.clock.Now }

func (c *corrections) refused(move *protocol.AssetMove, why *commands.Refusal) {
	hadLock := c.holds(move.Object) || move.Object == c.lostLock && c.peer.clock.Now.Sub(c.lostLockAt) < correctWithin
	if hadLock || why.Code == commands.ErrStoreAway.Code {
		c.correct(move.Object)
	}
}

// correct tells the client where an object really is.
func (c *corrections) correct(id string) {
	p := c.peer
	c.echoMoves = p.member.Waiting() > 0
	if object := p.view().Picture().Flat(id); object.Live() {
		p.enqueue(&peer.Notice{Packet: new(object.MoveMessage(p.clock.Header(protocol.ServerUser)))})
	}
}

// noteTold takes a move that the server has sent by itself, out of step with the locks.
func (c *corrections) noteTold(move *protocol.AssetMove) {
	if move.User != c.peer.member.User && c.holds(move.Object) {
		c.toldAt = c.peer.clock.Now
	}
}

// confirmOwnMove makes sure that nothing older than the client's accepted move is the last word on its screen.
func (c *corrections) confirmOwnMove(move *protocol.AssetMove, seq uint64) {
	p := c.peer
	if c.unconfirmed != move.Object {
		c.confirm()
	}
	switch {
	case c.echoMoves || p.queue.HasScene():
		p.enqueue(&peer.Notice{Packet: peer.FromServer(move), Seq: seq, Scene: true})
	case c.unconfirmed != "" || p.clock.Now.Sub(c.toldAt) < crossingTime:
		// An echo would cross the next move in turn, and make the whole drag flicker.
		c.unconfirmed, c.confirmAt = move.Object, p.clock.Now.Add(dragPause)
		p.clock.SweepBy(c.confirmAt)
	}
}

func (c *corrections) settled() { c.echoMoves = c.echoMoves && c.peer.member.Waiting() > 0 }

func (c *corrections) sweep() {
	if c.unconfirmed != "" && c.peer.clock.Now.Before(c.confirmAt) {
		c.peer.clock.SweepBy(c.confirmAt)
	} else {
		c.confirm()
	}
}

func (c *corrections) confirm() {
	if c.unconfirmed != "" {
		c.correct(c.unconfirmed)
		c.unconfirmed = ""
	}
}
