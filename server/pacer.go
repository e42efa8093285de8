package server

import (
	"sync/atomic"
	"time"
)

const (
	// A move should be out within latencyBudget of arriving. What sending and committing leave of it is spent gathering.
	latencyBudget = 22 * time.Millisecond
	leastGather   = 8 * time.Millisecond

	// Gathering starts at quietRate and is in full at busyRate, in moves delivered a second.
	quietRate = 1_500
	busyRate  = 15_000

	samplePeriod = 100 * time.Millisecond
)

// pacer decides how long moves are gathered. A trip through the kernel costs the same whatever
// it carries, so a busy server sends each player one batch a tick, and a quiet one sends at once.
// Times are the server's uptime.
type pacer struct {
	tick atomic.Uint64 // advanced by the reader; a room sends its moves when it sees a new value

	sampledAt, moves, worstLag atomic.Int64
	lag, gather                atomic.Int64
}

func (p *pacer) count(moves int) { p.moves.Add(int64(moves)) }

// observe notes how long a batch took from being read to being sent.
func (p *pacer) observe(lag time.Duration) {
	if int64(lag) > p.worstLag.Load() {
		p.worstLag.Store(int64(min(lag, latencyBudget)))
	}
}

func (p *pacer) window(now time.Duration) time.Duration {
	last := p.sampledAt.Load()
	if elapsed := now - time.Duration(last); elapsed >= samplePeriod && p.sampledAt.CompareAndSwap(last, int64(now)) {
		lag := (3*p.lag.Load() + p.worstLag.Swap(0)) / 4
		p.lag.Store(lag)
		rate := float64(p.moves.Swap(0)) / elapsed.Seconds()
		share := min(1, max(0, (rate-quietRate)/(busyRate-quietRate)))
		p.gather.Store(int64(share * float64(max(leastGather, latencyBudget-time.Duration(lag)))))
	}
	return time.Duration(p.gather.Load())
}
