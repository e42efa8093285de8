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
	// No avatar waits much longer than usualWait, whatever the budget, unless that would take more than starvingRate poses a second in all.
	usualWait, starvingRate = 10 * time.Second, 1_250_000
	// These bound how many pairs of viewer and avatar a lane looks at in a second: in passes, and to find the near ones.
	scanRate, focusRate = 4_000_000, 12_000_000
	// leastFocusWork is what a search for the near ones costs anyway, in such pairs.
	leastFocusWork = 1500

	// refocusAt, squared, is how far a viewer may go before those near it are found afresh at once.
	refocusAt = 10 * 10
	// lateFocus is how long that is put off while turns are late.
	lateFocus      = time.Second
	leastFocusTime = 250 * time.Millisecond
)

func timeFor(pairs, perSecond int) time.Duration {
	return time.Duration(pairs * (int(time.Second) / perSecond))
}

// interest is what one thinned viewer is owed.
type interest struct {
	near      nearList
	reach     float32 // the square of the distance of the farthest of them
	focus     protocol.Vector
	nearUntil time.Time // when they are to be found afresh
	served    uint32    // the last batch whose near moves it has had

	others []otherWord
	word   int     // where the pass has got to
	words  float64 // how many more it may take
	passes uint16
	stride uint16 // the most passes that an avatar may sit out
	// Of this pass: its start, the lane's batch by then, and whether it has left anything owed.
	passAt    time.Time
	passBatch uint32
	leftOwed  bool
	paidUpTo  uint32 // nothing is owed while this is the lane's batch
	pickedAt  time.Time
}

// otherWord is about the slots in one word of a set.
type otherWord struct {
	owed, near uint64
	visited    uint32 // the lane's batch when a pass last came by
}

func newInterest(l *Lane, served uint32, now time.Time) *interest {
	return &interest{reach: fullTier * fullTier / 4, served: served, others: slices.Repeat([]otherWord{{visited: served}}, len(l.crowd.present)), stride: 2, passAt: now, pickedAt: now}
}

// part forgets the avatar in a slot, so that nothing is owed of the next one there.
func (i *interest) part(slot uint16) {
	if w := int(slot / wordBits); w < len(i.others) {
		i.others[w].owed &^= 1 << (slot % wordBits)
	}
	i.near.part(slot)
}

// isBehind reports whether the pass must go on whatever the budget, to end in time.
func (i *interest) isBehind(longestWait time.Duration, now time.Time) bool {
	return float64(i.word) < float64(len(i.others))*now.Sub(i.passAt).Seconds()/longestWait.Seconds()-1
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

// take picks some of one word.
func (p *picking) take(w int, word uint64) {
	p.others[w].owed &^= word
	slots := p.slots
	for slot := range slotsIn(w, word) {
		slots = append(slots, slot)
	}
	p.slots = slots
}

// visit owes the viewer those of one word that have moved since the last time, and returns all that it is owed of them.
// It leaves out the near ones, and strangers, as an introduction brings the pose.
func (p *picking) visit(w int) uint64 {
	var moved uint64
	o, batches := &p.others[w], (*[wordBits]uint32)(p.lane.batches[w*wordBits:])
	for bit := wordBits - 1; bit >= 0; bit-- {
		moved = moved<<1 | (uint64(o.visited)-uint64(batches[bit]))>>63
	}
	if w == int(p.own/wordBits) {
		moved &^= 1 << (p.own % wordBits)
	}
	o.owed, o.visited = (o.owed|moved&^o.near)&p.met.word(w), p.lane.batch
	return o.owed
}

// all picks every move that the viewer lacks, and reports whether there was room.
func (p *picking) all() bool {
	p.pickNear()
	owed := p.near.owed
	for w := range p.others {
		left := p.visit(w)
		for ; left != 0 && len(p.slots) < p.most; left &= left - 1 {
			p.take(w, left&-left)
		}
		owed |= left
	}
	return owed == 0
}

// byDistance picks the near avatars' moves, and goes on with the pass through the others.
func (p *picking) byDistance(movesPerSecond int, now time.Time) {
	l, elapsed := p.lane, now.Sub(p.pickedAt)
	passTime, longestWait := max(shortestPass, timeFor(l.pairs(), scanRate)), l.longestWait()
	if overdue := now.Sub(p.nearUntil); overdue >= 0 && !l.Late() || overdue >= lateFocus || squaredDistance(p.from, p.focus) > max(refocusAt, p.reach/16) {
		p.findNear(min(mostNear, movesPerSecond/usualRate/2), now)
	}
	if p.pickedAt = now; p.paidUpTo == l.batch {
		p.passAt = now
		return
	}
	p.pickNear()
	words := float64(len(p.others))
	p.words = min(p.words+words*elapsed.Seconds()/passTime.Seconds(), max(1, words*savings.Seconds()/passTime.Seconds()))
	for ; p.words >= 1 && (len(p.slots) < p.most && !l.Late() || p.isBehind(longestWait, now)); p.words-- {
		p.pickFar(p.word)
		if p.word++; p.word >= len(p.others) {
			p.endPass(longestWait, now)
		}
	}
}

func (p *picking) pickNear() {
	p.slots, p.served = p.near.pick(p.slots, p.lane.batches, p.served, p.mostNear), p.lane.batch
}

func (p *picking) pickFar(w int) {
	places, from, passes, stride := (*[wordBits]protocol.Vector)(p.lane.crowd.places[w*wordBits:]), p.from, p.passes, p.stride
	var due uint64
	for bit := range slotsIn(0, p.visit(w)) {
		// Its turn comes in one of every 2^n passes. So it is due if it is near enough for the n that this pass ends.
		turn := (passes + bit) | stride
		turn &= -turn
		reach := fullTier * float32(turn)
		due |= uint64(oneIf(turn == stride)|oneIf(squaredDistance(from, places[bit%wordBits]) <= reach*reach)) << (bit % wordBits)
	}
	p.take(w, due)
	p.leftOwed = p.leftOwed || p.others[w].owed|p.near.owed != 0
}

func (p *picking) endPass(longestWait time.Duration, now time.Time) {
	// A pass leaves the near ones out, so they would starve while edits take the whole budget.
	p.slots = p.near.pick(p.slots, p.lane.batches, p.served, math.MaxInt)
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
	p.nearUntil = now.Add(max(leastFocusTime, timeFor(l.Receivers*(leastFocusWork+looked), focusRate)))
	was := p.near
	p.near, p.reach, p.focus = nearList{}, 0, p.from
	for i, slot := range was.all() {
		p.others[slot/wordBits].owed |= was.owed >> i & 1 << (slot % wordBits)
	}
	for _, n := range found {
		o, bit := &p.others[n.slot/wordBits], uint64(1)<<(n.slot%wordBits)
		if p.reach = max(p.reach, n.squaredDistance); n.slot != p.own {
			p.near.add(n.slot, o.owed&bit != 0 || o.near&bit == 0 && l.batches[n.slot] > o.visited, !p.met.has(n.slot))
			o.owed &^= bit
		}
	}
	for _, slot := range was.all() {
		p.others[slot/wordBits].near = 0
	}
	for _, slot := range p.near.all() {
		p.others[slot/wordBits].near |= 1 << (slot % wordBits)
	}
}
