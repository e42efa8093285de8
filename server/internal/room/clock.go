package room

import (
	"time"

	"github.com/mapweave/mapweave/protocol"
)

const sweepGrain = 100 * time.Millisecond

// Clock is the time of a room's round, and when the next is needed.
type Clock struct {
	Now      time.Time
	Received time.Time // when this round's first message arrived

	due, sweepAt time.Time
	oldestMove   time.Time
}

// WakeAt asks for a round, unless the time is zero. The request lasts for this round only.
func (c *Clock) WakeAt(t time.Time) {
	if !t.IsZero() && t.Before(c.due) {
		c.due = t
	}
}

// SweepBy brings the next sweep forward.
func (c *Clock) SweepBy(t time.Time) {
	if t = nextMultiple(t, sweepGrain); t.Before(c.sweepAt) {
		c.sweepAt = t
		c.WakeAt(t)
	}
}

// Header returns that of a message which the server writes now, in a user's name.
func (c *Clock) Header(user string) protocol.Header {
	return protocol.Header{User: user, Time: c.Now.UnixMilli()}
}

func (c *Clock) beginRound(received time.Time) {
	c.Now, c.Received, c.due, c.oldestMove = time.Now(), received, c.sweepAt, time.Time{}
}

// sweepDue reports whether this round has a sweep, and plans the next.
func (c *Clock) sweepDue(every time.Duration) bool {
	if c.Now.Before(c.sweepAt) {
		return false
	}
	c.sweepAt = nextMultiple(c.Now, every)
	c.due = c.sweepAt
	return true
}

// noteMove takes the arrival of a move that goes out in this round.
func (c *Clock) noteMove(received time.Time) {
	if c.oldestMove.IsZero() || !received.IsZero() && received.Before(c.oldestMove) {
		c.oldestMove = received
	}
}

// nextMultiple puts all rooms on one beat, so that the process wakes once for them.
func nextMultiple(after time.Time, every time.Duration) time.Time {
	return after.Add(every - time.Duration(after.UnixNano())%every)
}
