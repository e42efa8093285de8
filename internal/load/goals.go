package load

import (
	"errors"
	"fmt"
	"time"
)

// Goals are what a run must reach. A zero goal is not checked.
type Goals struct {
	Delivery float64 // the least share of moves; nothing else may then be lost at all
	P99      time.Duration
}

// Check fails if the scenes differed, a pose was wrong or a goal was missed.
func (r *Report) Check(goals Goals) error {
	var misses []error
	if r.SceneDifference != "" {
		misses = append(misses, errors.New(r.SceneDifference))
	}
	if r.WrongPoses > 0 {
		misses = append(misses, fmt.Errorf("%d poses were not where any move had been", r.WrongPoses))
	}
	need := func(what string, d Delivery, share float64) {
		if goals.Delivery > 0 && d.Share() < share {
			misses = append(misses, fmt.Errorf("too few %s: %v", what, d))
		}
	}
	need("moves", r.Moves, goals.Delivery)
	need("last moves", r.LastMoves, 1)
	need("exact last poses", r.LastPoses, 1)
	need("edits", r.Edits, 1)
	need("visits", r.Visits, 1)
	if goals.P99 > 0 && int64(r.Latency.P99) > goals.P99.Microseconds() {
		misses = append(misses, fmt.Errorf("p99 is %s, above %v", millis(r.Latency.P99), goals.P99))
	}
	return errors.Join(misses...)
}
