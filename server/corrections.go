package server

import (
	"time"

	"github.com/mapweave/mapweave/protocol"
)

const (
	// correctWithin is how long after losing a lock a text client is still told where the object really is.
	correctWithin = time.Minute
	// crossingTime outlasts a round trip: a move that comes sooner was perhaps made before the server's arrived.
	crossingTime = time.Second
	// dragPause is how long an object must rest before its holder is told where.
	dragPause = 250 * time.Millisecond
)

// corrections keeps a text client's screen true. It moves an object before
// it asks, ignores a refusal, and ignores a move under its own name.
type corrections struct {
	lostLock   string // the object that it held last
	lostLockAt time.Time
	// echoMoves is set once it has been corrected: its own waiting moves must then come back to it.
	echoMoves bool

	toldAt      time.Time // when it was last sent a move of the object that it holds
	unconfirmed string    // the object that it moved at about that time
	confirmAt   time.Time
}

func (r *room) hadLock(s *session, id string) bool {
	return r.view.Locks.Holds(s.user, id) || id == s.lostLock && r.now.Sub(s.lostLockAt) < correctWithin
}

// correct tells a text client where an object really is.
func (r *room) correct(s *session, id string) {
	s.echoMoves = s.waiting > 0
	if object := r.view.Scene.Get(id); object.Live() {
		r.enqueue(s, &notice{packet: new(object.MoveMessage(r.header(protocol.ServerUser)))})
	}
}

// noteTold takes a move that the server has sent by itself, out of step with the locks.
func (r *room) noteTold(s *session, move *protocol.AssetMove) {
	if move.User != s.user && r.view.Locks.Holds(s.user, move.Object) {
		s.toldAt = r.now
	}
}

// confirmOwnMove makes sure that nothing older than a text client's accepted move is the last word on its screen.
func (r *room) confirmOwnMove(s *session, move *protocol.AssetMove, seq uint64) {
	if s.unconfirmed != move.Object {
		r.confirm(s)
	}
	switch {
	case s.echoMoves || s.replays > 0:
		r.enqueue(s, &notice{packet: fromServer(move), sceneSeq: seq})
	case s.unconfirmed != "" || r.now.Sub(s.toldAt) < crossingTime:
		// An echo would cross the next move in turn, and make the whole drag flicker.
		s.unconfirmed, s.confirmAt = move.Object, r.now.Add(dragPause)
		r.sweepBy(s.confirmAt)
	}
}

func (r *room) confirmAtRest(s *session) {
	if s.unconfirmed != "" && r.now.Before(s.confirmAt) {
		r.sweepBy(s.confirmAt)
	} else {
		r.confirm(s)
	}
}

func (r *room) confirm(s *session) {
	if s.unconfirmed != "" {
		r.correct(s, s.unconfirmed)
		s.unconfirmed = ""
	}
}
