package load

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

func TestScheduleSpreadsTurnsEvenly(t *testing.T) {
	start := time.Unix(100, 0)
	s, turns := NewSchedule(start, 4, 10, time.Second), 0
	for ; !s.Finished(); turns++ {
		due := s.Due().Sub(start)
		if sender, round := s.Take(); due != time.Duration(turns)*25*time.Millisecond || sender != turns%4 || round != turns/4+1 {
			t.Fatalf("turn %d is round %d of sender %d, at %v", turns, round, sender, due)
		}
	}
	if turns != 40 || !NewSchedule(start, 4, 0, time.Second).Finished() || !NewSchedule(start, 0, 10, time.Second).Finished() {
		t.Errorf("%d turns, or turns without a rate or a sender", turns)
	}
}

func TestQuantilesAreAtMostOnePercentHigh(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var h Histogram
	values := []uint32{0, math.MaxUint32}
	for range 9998 {
		values = append(values, random.Uint32()>>random.IntN(32))
	}
	for _, value := range values {
		h.Add(value)
	}
	slices.Sort(values)
	for _, share := range []float64{0.125, 0.25, 0.5, 0.99, 1} {
		want := values[int(share*10000)-1]
		if got := h.Quantile(share); got < want || float64(got) > float64(want)*1.01 {
			t.Errorf("quantile %v is %d, want %d", share, got, want)
		}
	}
}

func FuzzTextMoves(f *testing.F) {
	f.Add(uint32(79), uint32(1000000), []byte("PlayerMove$bot900000-1;1;0/0/0;1/2.5/3;s"))
	f.Fuzz(func(t *testing.T, mover, count uint32, noise []byte) {
		mark := Mark{mover & markLimit, count & markLimit}
		if text := textMark((&protocol.PlayerMove{Rotation: mark.rotation()}).AppendText(nil)); text != mark {
			t.Fatalf("%v came back as %v", mark, text)
		}
		seat := idleRun(4).seats[0]
		(&bot{Seat: seat}).skimText(noise)
		(&WebSocket{Open: true, seat: seat}).Receive(noise, func([]byte) {})
	})
}

func idleRun(players int) *run {
	r := &run{Options: Defaults()}
	r.Players = players
	_ = r.prepare(context.Background())
	r.seen = sightings{counting: true, from: make([]int32, players)}
	return r
}

func TestWalkersStayInTheirAreaAndTurn(t *testing.T) {
	for _, seat := range idleRun(20).seats {
		yaws, last := map[int]bool{}, *seat.walker.walk(0)
		for range 3000 {
			m := *seat.walker.walk(0)
			if step := math.Hypot(float64(m.x-last.x), float64(m.z-last.z)); max(m.x, -m.x, m.z, -m.z) > 23 || math.Abs(step-0.3) > 1e-3 {
				t.Fatalf("%v follows %v", m, last)
			}
			yaws[int(m.yaw/45)], last = true, m
		}
		if len(yaws) != 8 {
			t.Fatalf("it has faced only %v", yaws)
		}
	}
}

func TestAnObserverTellsRoundedLateRepeatedAndWrongPosesApart(t *testing.T) {
	r := idleRun(2)
	watcher, mover := r.seats[0], &r.seats[1].walker
	var moves []move
	for i := range int64(4) {
		moves = append(moves, *mover.walk(100_000 * i))
	}
	hear := func(i int, off float32, at int64) {
		r.arrival = at
		watcher.Heard(1, protocol.Vector{X: moves[i].x + off, Z: moves[i].z}, moves[i].rotation())
	}
	hear(1, 0.005, 100_100)
	hear(1, 0, 900_000)
	hear(0, 0, 900_000)
	hear(2, 0.02, 900_000)
	watcher.observer.look(200_120)
	r.summarize()
	if got := r.report; got.AvatarMoves.Delivered != 1 || got.Latency.Max != 100 || got.WrongPoses != 1 || got.Stalest() != 120 || got.LastPoses.Delivered != 0 {
		t.Errorf("%v", &got)
	}
	for i, off := range []float32{0.005, 0} {
		hear(3, off, 900_000)
		if r.summarize(); r.report.LastPoses != (Delivery{1, uint64(i)}) {
			t.Errorf("off by %v: %v", off, r.report.LastPoses)
		}
	}
}
