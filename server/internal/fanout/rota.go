package fanout

import "time"

const (
	// Up to mostAtOnce receivers are served together, with each batch but no closer than leastPeriod.
	mostAtOnce  = 1500
	leastPeriod = 16 * time.Millisecond
	idlePeriod  = 50 * time.Millisecond

	// More take turns, so that a round stays short. Each gets timePerTurn, which is somewhat more than a datagram costs.
	timePerTurn  = 9500 * time.Nanosecond
	shortestRota = 25 * time.Millisecond
	turnsAtOnce  = 300
	mostBehind   = 20 * time.Millisecond
	lateAt       = 3 * turnPause
	turnPause    = 2 * time.Millisecond
)

// rota says whose turn it is.
type rota struct {
	next     int
	servedAt time.Time
	late     bool // turns are being taken well after their time
	skipped  bool // a batch came too soon
}

func (r *rota) turns(receivers int, newBatch bool, now time.Time) (first, count int, next time.Time) {
	elapsed := now.Sub(r.servedAt)
	if r.late = receivers > mostAtOnce && elapsed >= lateAt; receivers <= mostAtOnce {
		period := idlePeriod
		if r.skipped = r.skipped || newBatch; r.skipped {
			period = leastPeriod
		}
		if elapsed < period {
			return 0, 0, r.servedAt.Add(period)
		}
		r.servedAt, r.skipped = now, false
		return 0, receivers, now.Add(idlePeriod)
	}
	each := max(timePerTurn, shortestRota/time.Duration(receivers))
	// Time that has been lost is made up only so far.
	if elapsed > mostBehind {
		elapsed, r.servedAt = mostBehind, now.Add(-mostBehind)
	}
	first, count = r.next%receivers, min(turnsAtOnce, int(elapsed/each))
	r.next, r.servedAt = first+count, r.servedAt.Add(time.Duration(count)*each)
	return first, count, r.servedAt.Add(turnPause)
}
