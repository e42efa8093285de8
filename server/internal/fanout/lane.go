package fanout

import (
	"slices"
	"time"
)

const (
	// One avatar's moves go out avatarSpacing apart, after a burst. The newest waits its turn.
	avatarSpacing = 4 * time.Millisecond
	avatarBurst   = 100

	// One round may send a batch to mostWhole receivers, or pick for mostAtOnce.
	mostWhole, mostAtOnce = 1500, 400

	// batchesPerSecond is how often a busy node sends.
	batchesPerSecond = 50
	demandPeriod     = 250 * time.Millisecond
)

// Cost is what a lane's moves take of a budget, in bytes.
type Cost struct{ PerMove, PerBatch int }

// Lane gathers moves for one kind of receiver, and hands them out in batches. A newer move takes the place of one that waits.
type Lane struct {
	// Receivers counts the viewers. A lane that has none sets it itself. Without any, nothing is gathered.
	Receivers int
	rota      rota

	crowd   *Crowd
	index   int
	cost    Cost
	thinned int // viewers

	waiting []*Avatar
	taken   []*Avatar
	takenAt time.Time
	batch   uint32
	batches []uint32 // by slot: the one that its newest move was in

	demand   float64 // moves a second
	moves    int
	demandAt time.Time

	picked []uint16 // for any viewer's Pick
}

// turn is one avatar's standing in one lane.
type turn struct {
	waiting   bool
	paidUntil time.Duration // each move that goes out adds avatarSpacing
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

// Take starts a batch of the avatars that have waited longest, valid until the next call. It is of any size if no
// viewer takes it whole. An avatar that moves too often waits on, or it would set the pace for all.
func (l *Lane) Take(now time.Time, most int) []*Avatar {
	// A staggered lane makes every round due, which would give the others more batches than their budgets count on.
	if l.cost.PerBatch > 0 && !l.Staggered() && l.crowd.staggered() && now.Sub(l.takenAt) < time.Second/batchesPerSecond {
		return nil
	}
	uptime := now.Sub(l.crowd.pacer.started)
	if l.taken = slices.Delete(l.taken, 0, len(l.taken)); l.AllThinned() {
		most = len(l.waiting)
	}
	l.waiting = slices.DeleteFunc(l.waiting, func(a *Avatar) bool {
		t := &a.turns[l.index]
		if t.waiting && len(l.taken) < most && t.paidUntil <= uptime+avatarBurst*avatarSpacing {
			*t, l.batches[a.Slot] = turn{paidUntil: max(t.paidUntil, uptime) + avatarSpacing}, l.batch+1
			l.taken = append(l.taken, a)
		}
		return !t.waiting
	})
	if len(l.taken) > 0 {
		l.batch, l.takenAt = l.batch+1, now
	}
	l.measure(len(l.taken), now)
	return l.taken
}

// Batch returns the number of the last batch, counting from 1.
func (l *Lane) Batch() uint32 { return l.batch }

// InBatch reports whether the last batch has a move of the avatar in the slot.
func (l *Lane) InBatch(slot uint16) bool { return l.batches[slot] == l.batch }

func (l *Lane) measure(moves int, now time.Time) {
	l.moves += moves
	if elapsed := now.Sub(l.demandAt); elapsed >= demandPeriod {
		weight := min(1, 2*elapsed.Seconds())
		l.demand += weight * (float64(l.moves)/elapsed.Seconds() - l.demand)
		l.moves, l.demandAt = 0, now
	}
}

// fits reports whether so many bytes a second pay for every move.
func (l *Lane) fits(bytesPerSecond float64) bool {
	return l.Receivers <= mostWhole && l.demand*float64(l.cost.PerMove)+min(l.demand, batchesPerSecond)*float64(l.cost.PerBatch) <= bytesPerSecond
}

// pairs counts those of a viewer and a slot.
func (l *Lane) pairs() int { return l.Receivers * len(l.batches) }

// longestWait is how long a thinned viewer may go without an avatar's move.
func (l *Lane) longestWait() time.Duration { return max(usualWait, timeFor(l.pairs(), starvingRate)) }

// Thins reports whether any viewer is thinned.
func (l *Lane) Thins() bool { return l.thinned > 0 }

// AllThinned reports whether no viewer takes batches whole.
func (l *Lane) AllThinned() bool { return l.thinned == l.Receivers }

// Staggered reports whether there are too many receivers to send to all of them at one time.
func (l *Lane) Staggered() bool { return l.thinned > mostAtOnce || l.Receivers > mostWhole }

// Late reports whether turns should leave out what can wait, so that near avatars stay on time.
func (l *Lane) Late() bool { return l.rota.late && l.Staggered() }

// Turns returns which of the receivers, from the first and perhaps round the end, are to Pick now if they are thinned.
// It also returns when to ask again, which is zero if none is.
func (l *Lane) Turns(newBatch bool, now time.Time) (first, count int, next time.Time) {
	if l.thinned == 0 && !l.Staggered() {
		return 0, 0, time.Time{}
	}
	l.measure(0, now)
	if !l.Staggered() {
		due, next := l.rota.together(newBatch, now)
		return 0, oneIf(due) * l.Receivers, next
	}
	first, count, pause := l.rota.staggered(l.Receivers, now)
	l.crowd.pacer.Hasten(pause, now) // The reader's naps add to the wait for a turn.
	return first, count, l.rota.servedAt.Add(pause)
}
