package fanout

import "time"

const (
	// A few thinned receivers are served together, with each batch but no closer than leastPeriod.
	leastPeriod = 16 * time.Millisecond
	idlePeriod  = 50 * time.Millisecond

	// Many are staggered, so that a round stays short. Each gets timePerTurn, which is somewhat more than a turn costs.
	timePerTurn  = 9500 * time.Nanosecond
	shortestRota = 32 * time.Millisecond
	// A round has about usualTurns, and more to make up for lost time.
	usualTurns, mostTurns = 128, 300
	shortestPause         = 2 * time.Millisecond
	lateBy, mostBehind    = 4 * time.Millisecond, 20 * time.Millisecond
)

// rota says whose turn it is.
type rota struct {
	next     int
	servedAt time.Time
	skipped  bool // a batch came too soon
	late     bool // staggered turns are being taken well after their time
}

// together reports whether all are to be served now, and when to ask again.
func (r *rota) together(newBatch bool, now time.Time) (due bool, next time.Time) {
	period := idlePeriod
	if r.skipped = r.skipped || newBatch; r.skipped {
		period = leastPeriod
	}
	if now.Sub(r.servedAt) < period {
		return false, r.servedAt.Add(period)
	}
	r.servedAt, r.skipped = now, false
	return true, now.Add(idlePeriod)
}

// staggered returns whose turns have come, and the pause between rounds.
func (r *rota) staggered(receivers int, now time.Time) (first, count int, pause time.Duration) {
	elapsed, each := now.Sub(r.servedAt), max(timePerTurn, shortestRota/time.Duration(receivers))
	pause = max(shortestPause, usualTurns*each)
	// Time that has been lost is made up only so far.
	if r.late = elapsed >= pause+lateBy; elapsed > mostBehind {
		elapsed, r.servedAt = mostBehind, now.Add(-mostBehind)
	}
	first, count = r.next%receivers, min(mostTurns, int(elapsed/each))
	r.next, r.servedAt = first+count, r.servedAt.Add(time.Duration(count)*each)
	return first, count, pause
}
