package fanout

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

const (
	bandwidth = 32_000
	round     = 4 * time.Millisecond
	moveEvery = 100 * time.Millisecond
)

var cost = Cost{PerMove: 7, PerBatch: 70}

// square is a crowd whose avatars all move, and all are viewers. It notes what the first few are sent.
type square struct {
	crowd   *Crowd
	lane    *Lane
	viewers []*Viewer
	places  []protocol.Vector
	now     time.Time
	moved   int

	bytes   []int
	heardAt [][]time.Time // by viewer and slot
	longest [][]time.Duration
}

func newSquare(players int, side float32, seed uint64) *square {
	const watched = 10
	random, now := rand.New(rand.NewPCG(seed, 0)), time.Unix(1e9, 0)
	s := &square{crowd: NewCrowd(NewPacer(now)), now: now, bytes: make([]int, watched)}
	s.lane = s.crowd.NewLane(cost)
	for i := range players {
		a := s.crowd.Add(&protocol.PlayerJoin{Header: protocol.Header{User: fmt.Sprint(i)}}, now)
		s.viewers = append(s.viewers, s.lane.NewViewer(a, bandwidth, now))
		s.places = append(s.places, protocol.Vector{X: side * random.Float32(), Z: side * random.Float32()})
	}
	for _, v := range s.viewers {
		for _, a := range s.crowd.All() {
			v.Meet(a)
		}
	}
	for range watched {
		s.heardAt, s.longest = append(s.heardAt, slices.Repeat([]time.Time{now}, players+1)), append(s.longest, make([]time.Duration, players+1))
	}
	return s
}

func (s *square) run(d time.Duration) {
	all := s.crowd.All()
	for range d / round {
		s.now = s.now.Add(round)
		for range len(all) * int(round) / int(moveEvery) {
			i := s.moved % len(all)
			s.moved++
			s.crowd.Note(all[i], &protocol.PlayerMove{Header: protocol.Header{Time: s.now.UnixMilli()}, Position: s.places[i]}, s.now)
			s.lane.Gather(all[i])
		}
		s.lane.Take(s.now, len(all))
		first, count, _ := s.lane.Turns(true, s.now)
		if !s.lane.Thins() {
			first, count = 0, len(all)
		}
		for i := range count {
			s.serve((first + i) % len(all))
		}
	}
}

func (s *square) serve(i int) {
	v := s.viewers[i]
	if v.TakesWhole(false, s.now) {
		return
	}
	slots := v.Pick(120, s.now)
	spent := min(len(slots), 1)*cost.PerBatch + len(slots)*cost.PerMove
	if v.Budget.Spend(spent); i >= len(s.bytes) {
		return
	}
	s.bytes[i] += spent
	for _, slot := range slots {
		s.longest[i][slot], s.heardAt[i][slot] = max(s.longest[i][slot], s.now.Sub(s.heardAt[i][slot])), s.now
	}
}

func TestNearAvatarsComeAtFullRateAndNoneStarves(t *testing.T) {
	for seed, c := range []struct {
		players int
		side    float32
		stalest time.Duration
	}{{1000, 30, 900 * time.Millisecond}, {500, 0, 900 * time.Millisecond}, {1600, 1000, 6 * time.Second}} {
		s := newSquare(c.players, c.side, uint64(seed))
		s.run(2 * time.Second)
		for i := range s.bytes {
			s.bytes[i] = 0
			clear(s.longest[i])
		}
		s.run(4 * time.Second)
		for i, bytes := range s.bytes {
			others := slices.Delete(slices.Clone(s.crowd.All()), i, i+1)
			slices.SortFunc(others, func(a, b *Avatar) int {
				return cmp.Compare(squaredDistance(s.places[i], a.Position), squaredDistance(s.places[i], b.Position))
			})
			for rank, a := range others {
				allowed := c.stalest
				if rank < 30 && c.side > 0 {
					allowed = moveEvery + 40*time.Millisecond
				}
				if wait := max(s.longest[i][a.Slot], s.now.Sub(s.heardAt[i][a.Slot])); wait > allowed {
					t.Fatalf("%+v: viewer %d waited %v for the avatar of rank %d", c, i, wait, rank)
				}
			}
			if bytes > 4*bandwidth {
				t.Errorf("%+v: viewer %d was sent %d bytes in 4 s", c, i, bytes)
			}
		}
	}
}

func TestStrangersAreMetOnceAndRingByRing(t *testing.T) {
	for _, c := range []struct{ players, most, calls int }{{256, 256, 1}, {2000, 20, 110}} {
		s := newSquare(c.players, 3000, 1)
		s.run(moveEvery + round)
		own := s.crowd.Add(&protocol.PlayerJoin{Header: protocol.Header{User: "late"}}, s.now)
		v, met, ring := s.lane.NewViewer(own, bandwidth, s.now), map[*Avatar]bool{own: true}, 0
		for range c.calls {
			for _, a := range v.MeetStrangers(c.most, true) {
				its := 0
				for reach := float32(firstRing); its < rings-1 && squaredDistance(own.Position, s.crowd.places[a.Slot]) > reach*reach; reach *= 2 {
					its++
				}
				if met[a] || its < ring {
					t.Fatalf("%+v: %s of ring %d is met again, or after ring %d", c, a.Join.User, its, ring)
				}
				met[a], ring = true, its
			}
		}
		if len(met) != c.players+1 || !v.HasMetAll() {
			t.Errorf("%+v: %d are met", c, len(met)-1)
		}
	}
}

func BenchmarkASecondOf5000(b *testing.B) {
	s := newSquare(5000, 1000, 1)
	s.run(time.Second)
	for b.Loop() {
		s.run(time.Second)
	}
}

func TestALaneBesideAStaggeredOneStillGathers(t *testing.T) {
	now := time.Unix(1e9, 0)
	crowd := NewCrowd(NewPacer(now))
	many, few := crowd.NewLane(cost), crowd.NewLane(cost)
	many.Receivers, few.Receivers = mostWhole+1, 1
	for i := range time.Second / round {
		a := crowd.Add(&protocol.PlayerJoin{Header: protocol.Header{User: fmt.Sprint(i)}}, now)
		many.Gather(a)
		few.Gather(a)
		if now = now.Add(round); crowd.Due(now) {
			many.Take(now, mostWhole)
			few.Take(now, mostWhole)
		}
	}
	if many.Batch() != uint32(time.Second/round) || few.Batch() != batchesPerSecond {
		t.Errorf("in a second they took %d and %d batches", many.Batch(), few.Batch())
	}
}
