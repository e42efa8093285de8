package load

import (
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

func FuzzMarks(f *testing.F) {
	f.Add(uint32(79), uint32(markLimit), uint32(1000000), []byte("PlayerMove$a;1;0/0/0;1/2.5/3"))
	f.Fuzz(func(t *testing.T, mover, at, count uint32, noise []byte) {
		mark := Mark{mover & markLimit, at & markLimit, count & markLimit}
		move := protocol.PlayerMove{Rotation: mark.rotation()}
		if text, binary := TextMark(move.AppendText(nil)), BinaryMark(move.AppendFrame(nil)); text != mark || binary != mark {
			t.Fatalf("%v came back as %v and %v", mark, text, binary)
		}
		b := countingBot(8)
		b.skimText(noise)
		b.skimBinary(noise)
	})
}

func countingBot(players int) *bot {
	b := &bot{Seat: &Seat{run: &run{Options: Options{Players: players}}}}
	b.startCounting()
	return b
}

func poses(movers int, count uint32) []byte {
	var frames []byte
	for mover := range uint32(movers) {
		frames = (&protocol.Pose{Rotation: Mark{mover, 0, count}.rotation()}).AppendFrame(frames)
	}
	return frames
}

func TestCountsEachMoveOfAnotherOnceWithoutAllocating(t *testing.T) {
	b, binary, text := countingBot(8), poses(10, 2), []byte("PlayerMove$a;1;0/0/0;3/0/3;s")
	overtaken, uncounted := []byte("PlayerMove$a;1;0/0/0;4/0/1;s"), []byte("PlayerMove$a;1;0/0/0;5/0/9.5;s")
	allocations := testing.AllocsPerRun(10, func() {
		b.skimBinary(binary)
		b.skimText(text)
		b.skimText(overtaken)
		b.skimText(uncounted)
	})
	if got := b.run.avatarMoves.Count(); got != 7+1 || allocations != 0 {
		t.Errorf("counted %d moves with %v allocations, want 8 with none", got, allocations)
	}
}

func BenchmarkSkim37Poses(b *testing.B) {
	bot, frames := countingBot(1000), poses(37, 1)
	for b.Loop() {
		clear(bot.newest[:37])
		bot.skimBinary(frames)
	}
}
