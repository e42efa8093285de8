package room

import (
	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/replica"
)

const (
	// How many requests may await their answer.
	maxRoomRequests   = 65_536
	maxPlayerRequests = 20_000
	// mergeMovesAt is how many of a player's requests may be waiting before its object moves give way to newer ones.
	mergeMovesAt = 64
)

// Orders is a member's commands on their way through the map's owner.
type Orders struct {
	member  *Member
	waiting int
	held    *replica.Pending // an object move that a newer one may replace
	// Serials: the highest that is answered, and the highest with all before it answered.
	answered, settled uint64
}

// Waiting counts the requests that await their answer.
func (o *Orders) Waiting() int { return o.waiting + len(o.member.vetting.queue) }

// Swamped reports whether the peer should hold further commands back, or refuse them.
func (o *Orders) Swamped() bool {
	return o.Waiting() >= maxPlayerRequests || o.member.vetting.bytes >= maxVetted || o.member.Room.driver.Waiting() >= maxRoomRequests
}

func (o *Orders) order(command protocol.Command) {
	m, r := o.member, o.member.Room
	q := &replica.Pending{Received: r.Clock.Received}
	q.Request.Request = commands.Request{Command: command, Client: m.Client, Serial: command.Head().Serial}
	why := m.quota.bars(command, r.Clock.Now)
	if why == nil && r.driver.Waiting() >= 2*maxRoomRequests {
		why = ErrOverloaded
	}
	if motion, moves := protocol.MotionOf(command); moves && why == nil && o.waiting >= mergeMovesAt && !r.StoreAway(r.Clock.Now) {
		if o.holds(motion) {
			r.Tally.Superseded.Inc()
		} else {
			o.submitHeld()
		}
		o.held = q
		return
	}
	if o.submitHeld(); why != nil {
		o.refuseInTurn(command, why)
	} else {
		o.submit(q)
	}
}

// refuseInTurn refuses a command once all before it have gone to the owner. It settles the moves that gave way to it, which have no answer of their own.
func (o *Orders) refuseInTurn(command protocol.Command, why *commands.Refusal) {
	o.member.Refuse(command, why)
	if o.answered = max(o.answered, command.Head().Serial); o.waiting == 0 {
		o.settled = o.answered
		o.member.peer.Settled(o.settled)
	}
}

func (o *Orders) holds(motion protocol.Motion) bool {
	if o.held == nil {
		return false
	}
	held, _ := protocol.MotionOf(o.held.Command)
	return held == motion
}

func (o *Orders) submit(q *replica.Pending) {
	q.Asker = o
	o.waiting++
	o.member.Room.driver.Submit(q)
}

func (o *Orders) submitHeld() {
	if o.held != nil {
		o.submit(o.held)
		o.held = nil
	}
}

// Present implements replica.Asker.
func (o *Orders) Present() bool { return o.member.Present() }

// Answered implements replica.Asker.
func (o *Orders) Answered(q *replica.Pending, answer *replica.Answer) {
	m := o.member
	switch join, joins := q.Command.(*protocol.PlayerJoin); {
	case q.Reseat:
	case joins:
		m.joinAnswered(join, answer.Refusal)
	case !m.Present():
	case answer.Refusal != nil:
		m.Refuse(q.Command, answer.Refusal)
		if answer.Refusal.Code == commands.ErrNotJoined.Code && m.Avatar != nil {
			// The log has lost a join that was answered during an outage.
			m.end(&protocol.PlayerLeave{Header: m.Room.Clock.Header(m.User)}, TimedOut)
		}
	case m.Avatar != nil:
		if _, moves := protocol.MotionOf(q.Command); moves {
			m.Room.Clock.noteMove(q.Received)
		}
		m.peer.Accepted(q.Command, answer)
	}
}

// Settled implements replica.Asker.
func (o *Orders) Settled(q *replica.Pending, _ *replica.Answer, oldest bool) {
	o.waiting--
	o.answered = max(o.answered, q.Serial)
	if o.waiting == 0 {
		o.settled = o.answered
	} else if oldest {
		o.settled = max(o.settled, q.Serial)
	}
	if o.waiting < mergeMovesAt {
		o.submitHeld()
	}
	o.member.peer.Settled(o.settled)
	o.member.vetting.resume()
}
