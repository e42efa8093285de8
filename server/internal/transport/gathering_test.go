package transport

import (
	"math/rand/v2"
	"testing"
	"time"
)

// sampleMap notes how long its moves wait.
type sampleMap struct {
	firstMove time.Time // zero if none waits
	sends     int
	longest   time.Duration
}

func (m *sampleMap) Gathered(now time.Time) {
	m.sends, m.longest, m.firstMove = m.sends+1, max(m.longest, now.Sub(m.firstMove)), time.Time{}
}

func TestMapsWaitNearlyTheWindowAndTakeTurns(t *testing.T) {
	const window, length = 20 * time.Millisecond, 10 * time.Second
	for _, c := range []struct {
		maps       int
		moveEvery  time.Duration // on one map, on average
		mostAtOnce int
	}{{1, time.Millisecond, 1}, {3, time.Millisecond, 3}, {10, 100 * time.Microsecond, 4}, {100, 100 * time.Microsecond, 25}, {100, 12 * time.Millisecond, 36}} {
		random, start := rand.New(rand.NewPCG(1, 2)), time.Unix(1e9, 0)
		maps, g := make([]sampleMap, c.maps), gathering{since: start}
		for now := start.Add(window); now.Sub(start) < length; {
			for i := range maps {
				if move := g.since.Add(time.Duration(random.ExpFloat64() * float64(c.moveEvery))); maps[i].firstMove.IsZero() && move.Before(now) {
					maps[i].firstMove = move
					g.add(&maps[i])
				}
			}
			waiting := len(g.waiting)
			nap := g.step(now, window)
			if ended := waiting - len(g.waiting); now.Sub(start) > time.Second && ended > c.mostAtOnce {
				t.Fatalf("%+v: %d send at once", c, ended)
			}
			g.since, now = now, now.Add(nap)
		}
		for _, m := range maps {
			if most := int(1.1 * float64(length/window)); m.longest > window || m.sends > most || m.sends < most/2 {
				t.Fatalf("%+v: a map sent %d times, and a move waited %v", c, m.sends, m.longest)
			}
		}
	}
}
