package fanout

import (
	"slices"
	"testing"
	"time"
)

func TestNoAvatarStarvesWhileEditsTakeTheBudget(t *testing.T) {
	// The budget alone would pay for every move of the smaller crowd.
	for _, players := range []int{100, 500} {
		s := newSquare(players, 300, 1)
		s.run(time.Second)
		s.viewers[0].TakesWhole(true, s.now)
		for range 25 * time.Second / round {
			s.viewers[0].Budget.Spend(bandwidth)
			s.run(round)
		}
		if oldest := slices.MinFunc(s.heardAt[0][2:], time.Time.Compare); s.now.Sub(oldest) > usualWait+time.Second {
			t.Errorf("among %d, an avatar has not come for %v", players, s.now.Sub(oldest))
		}
	}
}
