package fanout

import (
	"slices"
	"time"
)

// One avatar's moves go out avatarSpacing apart, after a burst. The newest waits its turn.
const (
	avatarSpacing = 4 * time.Millisecond
	avatarBurst   = 100
)

// Lane gathers moves for one kind of receiver, and hands them out in batches. A newer move takes the place of one that waits.
type Lane struct {
	// Receivers is kept by the lane's user. Without any, nothing is gathered.
	Receivers int

	index   int
	started time.Time
	waiting []*Avatar
	taken   []*Avatar
	batch   uint32
}

// turn is one avatar's standing in one lane.
type turn struct {
	waiting   bool
	paidUntil time.Duration // each move that goes out adds avatarSpacing
	batch     uint32        // the one that its newest move went out in
}

// Gather makes the avatar's newest move wait for a batch, and reports whether an older one gave way.
func (l *Lane) Gather(a *Avatar) (superseded bool) {
	t := &a.turns[l.index]
	if superseded = t.waiting; !superseded && l.Receivers > 0 {
		t.waiting = true
		l.waiting = append(l.waiting, a)
	}
	return superseded
}

// Waits reports whether the next batches will bring a move of the avatar.
func (l *Lane) Waits(a *Avatar) bool { return a.turns[l.index].waiting }

// Withdraw reports whether a move of the avatar was waiting, which the caller must now send.
func (l *Lane) Withdraw(a *Avatar) bool {
	waited := l.Waits(a)
	a.turns[l.index].waiting = false
	return waited
}

// Take starts a batch of the avatars that have waited longest, valid until the next call.
// One that moves too often waits on, or it would set the pace for all.
func (l *Lane) Take(now time.Time, most int) []*Avatar {
	uptime := now.Sub(l.started)
	l.batch++
	l.taken = slices.Delete(l.taken, 0, len(l.taken))
	l.waiting = slices.DeleteFunc(l.waiting, func(a *Avatar) bool {
		t := &a.turns[l.index]
		if t.waiting && len(l.taken) < most && t.paidUntil <= uptime+avatarBurst*avatarSpacing {
			*t = turn{batch: l.batch, paidUntil: max(t.paidUntil, uptime) + avatarSpacing}
			l.taken = append(l.taken, a)
		}
		return !t.waiting
	})
	return l.taken
}

// Batch returns the number of the last batch, counting from 1.
func (l *Lane) Batch() uint32 { return l.batch }

// MovedSince reports whether a move of the avatar went out in that batch or a later one.
func (l *Lane) MovedSince(a *Avatar, batch uint32) bool { return a.turns[l.index].batch >= batch }
