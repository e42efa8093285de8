package fanout

import (
	"sync/atomic"
	"time"
)

const (
	// A move should be out within latencyBudget of arriving. What sending and committing leave of it is spent gathering.
	latencyBudget = 24 * time.Millisecond
	leastGather   = 8 * time.Millisecond

	// Gathering starts at quietRate and is in full at busyRate, in moves delivered a second.
	quietRate = 1_500
	busyRate  = 15_000

	samplePeriod = 100 * time.Millisecond
)

// Pacer decides how long a node gathers moves. A trip through the kernel costs the same whatever it
// carries, so a busy node sends each player one batch a window, and a quiet one sends at once.
// It is safe for concurrent use.
type Pacer struct {
	started time.Time
	// Until an uptime, no datagram is to lie unread for longer than this.
	hastyUntil, hastyWait atomic.Int64

	sampledAt, moves, worstLag atomic.Int64
	lag, gather                atomic.Int64
}

// NewPacer returns the pacer of a quiet node.
func NewPacer(now time.Time) *Pacer { return &Pacer{started: now} }

// Count notes moves that were delivered.
func (p *Pacer) Count(moves int) { p.moves.Add(int64(moves)) }

// Observe notes how long a batch took from being read to being sent.
func (p *Pacer) Observe(lag time.Duration) {
	if int64(lag) > p.worstLag.Load() {
		p.worstLag.Store(int64(min(lag, latencyBudget)))
	}
}

// Hasten keeps datagrams from lying unread for longer than a wait, for a while. The shortest that is asked for holds.
func (p *Pacer) Hasten(wait time.Duration, now time.Time) {
	if uptime := now.Sub(p.started); int64(wait) <= p.hastyWait.Load() || int64(uptime) >= p.hastyUntil.Load() {
		p.hastyWait.Store(int64(wait))
		p.hastyUntil.Store(int64(uptime + samplePeriod))
	}
}

// Pace implements transport.Pacer.
func (p *Pacer) Pace(now time.Time) (window, unread time.Duration) {
	if window = p.Window(now); int64(now.Sub(p.started)) < p.hastyUntil.Load() {
		return window, time.Duration(p.hastyWait.Load())
	}
	return window, window
}

// Window is how long moves are gathered at present.
func (p *Pacer) Window(now time.Time) time.Duration {
	uptime, last := now.Sub(p.started), p.sampledAt.Load()
	if elapsed := uptime - time.Duration(last); elapsed >= samplePeriod && p.sampledAt.CompareAndSwap(last, int64(uptime)) {
		lag := (3*p.lag.Load() + p.worstLag.Swap(0)) / 4
		p.lag.Store(lag)
		rate := float64(p.moves.Swap(0)) / elapsed.Seconds()
		share := min(1, max(0, (rate-quietRate)/(busyRate-quietRate)))
		p.gather.Store(int64(share * float64(max(leastGather, latencyBudget-time.Duration(lag)))))
	}
	return time.Duration(p.gather.Load())
}
