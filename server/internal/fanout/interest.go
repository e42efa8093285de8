package fanout

import (
	"math"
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
	scanRate, focusRate = 4_000_000, 16_000_000

	// refocusAt, squared, is how far a viewer may go before those near it are found afresh at once.
	refocusAt      = 10 * 10
	leastFocusTime = 250 * time.Millisecond
)

// interest is what one thinned viewer is owed.
type interest struct {
	near   slotSet
	nearby []uint16 // the same, in order
	reach  float32  // the square of the distance of the farthest of them
	focus  protocol.Vector
	nearAt time.Time // when they were found
	served uint32    // the last batch whose near moves it has had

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

func squaredDistance(a, b protocol.Vector) float32 {
	x, y, z := a.X-b.X, a.Y-b.Y, a.Z-b.Z
	return x*x + y*y + z*z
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

// take picks the avatar, if there is room, and otherwise owes it.
func (p *picking) take(slot uint16, hasRoom bool) {
	if !hasRoom {
		p.owed.add(slot)
		return
	}
	if p.owed.remove(slot); slot != p.own && p.lane.batches[slot] != 0 && p.met.has(slot) {
		p.slots = append(p.slots, slot)
	}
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
		for slot := range slotsIn(w, p.owed[w]) {
			p.take(slot, len(p.slots) < p.most)
		}
	}
	return !slices.ContainsFunc(p.owed, func(word uint64) bool { return word != 0 })
}

// byDistance picks the near avatars' moves, and goes on with the pass through the others.
func (p *picking) byDistance(movesPerSecond int, now time.Time) {
	p.begin()
	l, elapsed := p.lane, now.Sub(p.pickedAt)
	everyPair := time.Duration(l.Receivers*len(l.batches)) * time.Second // at one a second
	passTime := min(max(shortestPass, everyPair/scanRate), longestWait)
	if now.Sub(p.nearAt) >= max(leastFocusTime, everyPair/focusRate) || squaredDistance(p.from, p.focus) > max(refocusAt, p.reach/16) {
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
	batches := p.lane.batches
	for _, slot := range p.nearby {
		if batches[slot] > p.served || p.owed[slot/wordBits]>>(slot%wordBits)&1 == 1 {
			p.take(slot, len(p.slots) < p.mostNear)
		}
	}
	p.served = p.lane.batch
}

func (p *picking) pickFar(w int) {
	p.visit(w)
	places := p.lane.crowd.places
	p.owed[w] &= p.met.word(w) // An introduction brings the pose.
	for slot := range slotsIn(w, p.owed[w]) {
		// Its turn comes in one of every 2^n passes. So it is due if it is near enough for the n that this pass ends.
		turn := (p.passes + slot) | p.stride
		turn &= -turn
		if reach := fullTier * float32(turn); turn == p.stride || squaredDistance(p.from, places[slot]) <= reach*reach {
			p.take(slot, true)
		}
	}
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

// candidate is an avatar that may be near.
type candidate struct {
	squaredDistance float32
	slot            uint16
}

// gather returns the avatars within a squared distance that more than so many are in, if there is one. It starts a little beyond the last.
func (p *picking) gather(wanted int) (found []candidate) {
	for within := max(0.01, 1.4*p.reach); ; within = max(4*within, within*within/(fullTier*fullTier)) {
		found = p.lane.candidates[:0]
		for slot, place := range p.lane.crowd.places {
			if d := squaredDistance(p.from, place); d < within {
				found = append(found, candidate{d, uint16(slot)})
			}
		}
		if p.lane.candidates = found; len(found) > wanted || within > math.MaxFloat32 {
			return found
		}
	}
}

// findNear finds about so many of the nearest avatars, by counting how many lie at each distance.
func (p *picking) findNear(wanted int, now time.Time) {
	const shift = 20 // leaves a float's exponent and three bits more, so eight rings to an octave
	found := p.gather(wanted)
	var counts [1 << (31 - shift)]uint16
	last := uint32(len(counts))
	for _, c := range found {
		ring := math.Float32bits(c.squaredDistance) >> shift
		counts[ring]++
		last = min(last, ring)
	}
	// Of those in the last ring, any will do. One of all may be the viewer.
	room := min(wanted+1, len(found))
	for ; room > 0 && int(counts[last]) < room; last++ {
		room -= int(counts[last])
	}
	p.nearby, p.reach, p.focus, p.nearAt = p.nearby[:0], 0, p.from, now
	for _, c := range found {
		if ring := math.Float32bits(c.squaredDistance) >> shift; ring > last || ring == last && room == 0 {
			continue
		} else if ring == last {
			room--
		}
		if !p.near.has(c.slot) && p.lane.batches[c.slot] > p.visited[c.slot/wordBits] {
			p.owed.add(c.slot)
		}
		p.nearby, p.reach = append(p.nearby, c.slot), max(p.reach, c.squaredDistance)
	}
	clear(p.near)
	for _, slot := range p.nearby {
		p.near.add(slot)
	}
}
