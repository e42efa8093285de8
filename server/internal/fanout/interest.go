package fanout

import (
	"slices"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

const (
	// mostNear is how many avatars come at full rate, if half the budget pays for them at usualRate moves a second.
	mostNear  = 48
	usualRate = 10

	// The others come in passes through the crowd. Those within fullTier metres are in each pass,
	// and with each doubling of the distance they are in half as many.
	fullTier     = 64
	fewestPasses = 8
	shortestPass = 100 * time.Millisecond
	// No avatar waits much longer than this, whatever the budget.
	longestWait = 10 * time.Second
	// These bound how many pairs of viewer and avatar a lane looks at in a second: in passes, and to find the near ones.
	scanRate, focusRate = 4_000_000, 12_000_000
	// leastFocusWork is what a search for the near ones costs anyway, in such pairs.
	leastFocusWork = 1500

	// refocusAt, squared, is how far a viewer may go before those near it are found afresh at once.
	refocusAt      = 10 * 10
	leastFocusTime = 250 * time.Millisecond
)

// interest is what one thinned viewer is owed.
type interest struct {
	near      slotSet
	nearby    []uint16 // the same, as a list
	reach     float32  // the square of the distance of the farthest of them
	focus     protocol.Vector
	nearUntil time.Time // when they are to be found afresh
	served    uint32    // the last batch whose near moves it has had

	owed    slotSet
	visited []uint32 // by word of a set: the lane's batch when a pass last came by
	word    int      // where the pass has got to
	words   float64  // how many more it may take
	passes  uint16
	stride  uint16 // the most passes that an avatar may sit out
	// Of this pass: its start, the lane's batch by then, and whether it has left anything owed.
	passAt    time.Time
	passBatch uint32
	leftOwed  bool
	paidUpTo  uint32 // nothing is owed while this is the lane's batch
	pickedAt  time.Time
}

func newInterest(l *Lane, served uint32, now time.Time) *interest {
	return &interest{reach: fullTier * fullTier / 4, served: served, visited: slices.Repeat([]uint32{served}, len(l.crowd.present)), stride: 1, passAt: now, pickedAt: now}
}

// picking is one choice of poses for one viewer.
type picking struct {
	*interest
	lane *Lane
	met  slotSet
	own  uint16
	from protocol.Vector
	// How many slots the budget pays for, and how many it lends for near ones.
	most, mostNear int
	slots          []uint16
}

func (p *picking) begin() {
	words := len(p.lane.crowd.present)
	p.near, p.owed, p.visited = grown(p.near, words), grown(p.owed, words), grown(p.visited, words)
}

// take picks those of one word that the viewer has met.
func (p *picking) take(w int, word uint64) {
	p.owed[w] &^= word
	if word &= p.met.word(w); w == int(p.own/wordBits) {
		word &^= 1 << (p.own % wordBits)
	}
	slots := p.slots
	for slot := range slotsIn(w, word) {
		slots = append(slots, slot)
	}
	p.slots = slots
}

// visit owes the viewer those of one word that have moved since the last time, but for the near ones.
func (p *picking) visit(w int) {
	var moved uint64
	since := p.visited[w]
	for bit, batch := range p.lane.batches[w*wordBits:][:wordBits] {
		moved |= uint64(since-batch) >> 31 & 1 << bit
	}
	p.owed[w] |= moved &^ p.near[w]
	p.visited[w] = p.lane.batch
}

// all picks every move that the viewer lacks, and reports whether there was room.
func (p *picking) all() bool {
	p.begin()
	p.pickNear()
	for w := range p.owed {
		p.visit(w)
		for p.owed[w] != 0 && len(p.slots) < p.most {
			p.take(w, p.owed[w]&-p.owed[w])
		}
	}
	return !slices.ContainsFunc(p.owed, func(word uint64) bool { return word != 0 })
}

// byDistance picks the near avatars' moves, and goes on with the pass through the others.
func (p *picking) byDistance(movesPerSecond int, now time.Time) {
	p.begin()
	l, elapsed := p.lane, now.Sub(p.pickedAt)
	passTime := min(max(shortestPass, time.Duration(l.Receivers*len(l.batches))*(time.Second/scanRate)), longestWait)
	if !now.Before(p.nearUntil) || squaredDistance(p.from, p.focus) > max(refocusAt, p.reach/16) {
		p.findNear(min(mostNear, movesPerSecond/usualRate/2), now)
	}
	if p.pickedAt = now; p.paidUpTo == l.batch {
		p.passAt = now
		return
	}
	p.pickNear()
	words := float64(len(p.owed))
	p.words = min(p.words+words*elapsed.Seconds()/passTime.Seconds(), max(1, words*savings.Seconds()/passTime.Seconds()))
	overdue := func() bool { return float64(p.word) < words*now.Sub(p.passAt).Seconds()/longestWait.Seconds()-1 }
	for ; p.words >= 1 && (len(p.slots) < p.most || overdue()); p.words-- {
		p.pickFar(p.word)
		if p.word++; p.word >= len(p.owed) {
			p.endPass(now)
		}
	}
}

func (p *picking) pickNear() {
	batches, owed, met, served := p.lane.batches, p.owed, p.met, p.served
	slots, count := grown(p.slots[:cap(p.slots)], len(p.nearby)), 0
	for _, slot := range p.nearby {
		w, bit := int(slot/wordBits), slot%wordBits
		due := (uint64(oneIf(batches[slot] > served)) | owed[w]>>bit) & (met.word(w) >> bit) & 1
		taken := due & uint64(oneIf(count < p.mostNear))
		owed[w] = owed[w]&^(1<<bit) | (due^taken)<<bit
		slots[count] = slot
		count += int(taken)
	}
	p.slots, p.served = slots[:count], p.lane.batch
}

func (p *picking) pickFar(w int) {
	p.visit(w)
	places, from, passes, stride := (*[wordBits]protocol.Vector)(p.lane.crowd.places[w*wordBits:]), p.from, p.passes, p.stride
	p.owed[w] &= p.met.word(w) // An introduction brings the pose.
	var due uint64
	for bit := range slotsIn(0, p.owed[w]) {
		// Its turn comes in one of every 2^n passes. So it is due if it is near enough for the n that this pass ends.
		turn := (passes + bit) | stride
		turn &= -turn
		reach := fullTier * float32(turn)
		due |= uint64(oneIf(turn == stride)|oneIf(squaredDistance(from, places[bit%wordBits]) <= reach*reach)) << (bit % wordBits)
	}
	p.take(w, due)
	p.leftOwed = p.leftOwed || p.owed[w] != 0
}

func (p *picking) endPass(now time.Time) {
	if !p.leftOwed && p.passBatch == p.lane.batch {
		p.paidUpTo = p.passBatch
	}
	for p.stride = fewestPasses; p.stride > 1 && time.Duration(p.stride)*now.Sub(p.passAt) > longestWait; {
		p.stride /= 2
	}
	p.word, p.passes, p.passAt, p.passBatch, p.leftOwed = 0, p.passes+1, now, p.lane.batch, false
}

// findNear finds about so many of the nearest avatars. The more it had to look at, the longer they stay.
func (p *picking) findNear(wanted int, now time.Time) {
	l := p.lane
	found, looked := l.crowd.nearest(p.from, wanted+1, p.reach, now) // One may be the viewer.
	p.nearby, p.reach, p.focus = p.nearby[:0], 0, p.from
	p.nearUntil = now.Add(max(leastFocusTime, time.Duration(l.Receivers*(leastFocusWork+looked))*(time.Second/focusRate)))
	for _, n := range found {
		if !p.near.has(n.slot) && l.batches[n.slot] > p.visited[n.slot/wordBits] {
			p.owed.add(n.slot)
		}
		if p.reach = max(p.reach, n.squaredDistance); n.slot != p.own {
			p.nearby = append(p.nearby, n.slot)
		}
	}
	clear(p.near)
	for _, slot := range p.nearby {
		p.near.add(slot)
	}
}
