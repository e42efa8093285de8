package transport

import (
	"slices"
	"time"
)

// mostSteps is how many parts a window is cut into. With several gatherers, each part ends the wait of a few.
// They then do not queue up behind each other, and so can all wait for longer. More parts cost more in waking than they save.
const mostSteps = 4

// Gatherer is one whose moves wait, so that they can go out together.
type Gatherer interface {
	// Gathered says that they have waited long enough.
	Gathered(now time.Time)
}

// gathering is the gatherers that wait, oldest first.
type gathering struct {
	waiting []waiter
	since   time.Time // the earliest that what is being read can have arrived
}

type waiter struct {
	Gatherer
	since time.Time
}

func (g *gathering) add(gatherer Gatherer) { g.waiting = append(g.waiting, waiter{gatherer, g.since}) }

// step ends the waits that are up, and returns how long until the next step.
func (g *gathering) step(now time.Time, window time.Duration) time.Duration {
	steps := min(max(len(g.waiting)/2, 1), mostSteps)
	step, share := (window+time.Duration(steps-1))/time.Duration(steps), len(g.waiting)/steps
	ended := 0
	for ; ended < len(g.waiting); ended++ {
		w := g.waiting[ended]
		// Ending a share early spreads those who would otherwise stay in step with each other.
		if left := window - now.Sub(w.since); left > step/2 && (steps == 1 || ended >= share) {
			step = min(step, left)
			break
		}
		w.Gathered(now)
	}
	g.waiting = slices.Delete(g.waiting, 0, ended)
	return step
}
