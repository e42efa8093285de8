package fanout

import (
	"slices"
	"testing"
	"time"

	"github.com/mapweave/mapweave/protocol"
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

// catchUp returns what a thinned viewer is sent once nobody moves.
func (s *square) catchUp(v *Viewer) (slots []uint16) {
	for v.Thinned() {
		s.now = s.now.Add(idlePeriod)
		s.lane.Turns(false, s.now)
		slots = append(slots, v.Pick(120, s.now)...)
	}
	return slots
}

func TestMeetingAnAvatarAgainLeavesItsMoveOwed(t *testing.T) {
	once, twice := newSquare(500, 1000, 1), newSquare(500, 1000, 1)
	once.run(2 * time.Second)
	twice.run(2 * time.Second)
	for _, a := range twice.crowd.All() {
		twice.viewers[0].Meet(a)
	}
	if want, got := once.catchUp(once.viewers[0]), twice.catchUp(twice.viewers[0]); len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("it was sent %d poses, and not %d", len(got), len(want))
	}
}

func TestANewcomerIsNotOwedTheMoveOfTheLastInItsSlot(t *testing.T) {
	s := newSquare(500, 1000, 1)
	s.run(2 * time.Second)
	v := s.viewers[0]
	for range 2 * moveEvery / round {
		v.Budget.Spend(bandwidth)
		s.run(round)
	}
	leaver := s.crowd.At(v.interest.near.slots[0])
	s.crowd.Remove(leaver, s.now)
	v.Part(leaver)
	s.now = s.now.Add(slotRest)
	newcomer := s.crowd.Add(&protocol.PlayerJoin{Header: protocol.Header{User: "late"}}, s.now)
	if v.Meet(newcomer); newcomer.Slot != leaver.Slot || slices.Contains(s.catchUp(v), newcomer.Slot) {
		t.Errorf("the newcomer has slot %d after %d, and is sent though it has not moved", newcomer.Slot, leaver.Slot)
	}
}

func TestAnAvatarThatHasNotMovedIsNotPickedOnAnOldMap(t *testing.T) {
	s := newSquare(100, 1000, 1)
	s.lane.batch = 1<<31 + 1
	v := s.lane.NewViewer(s.crowd.At(1), bandwidth, s.now)
	v.Meet(s.crowd.At(2))
	v.TakesWhole(true, s.now)
	if slots := s.catchUp(v); len(slots) > 0 {
		t.Errorf("it was sent %v", slots)
	}
}

func TestTurnsAreNotLateOnceTheCrowdHasLeft(t *testing.T) {
	s := newSquare(mostWhole+1, 1000, 1)
	if s.lane.Turns(false, s.now); !s.lane.Late() {
		t.Fatal("the first turns are not late")
	}
	for _, v := range s.viewers[1:] {
		v.Close()
	}
	if s.lane.Turns(false, s.now); s.lane.Late() {
		t.Error("they are late for ever")
	}
}
