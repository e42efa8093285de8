package fanout

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

// atlasLife is how old an atlas may be.
const atlasLife = 200 * time.Millisecond

// atlas finds the avatars nearest to a place. It sorts them along one line, so that a search looks only at a slab of the map.
type atlas struct {
	entries []atlasEntry
	madeAt  time.Time
	found   []neighbour
}

type atlasEntry struct {
	along float32
	place protocol.Vector
	slot  uint16
}

// neighbour is an avatar that a search has found.
type neighbour struct {
	squaredDistance float32
	slot            uint16
}

// along is a place on the line. That is askew, as streets, floors and towers run along the axes.
func along(p protocol.Vector) float32 { return 0.72*p.X + 0.34*p.Y + 0.6*p.Z }

func squaredDistance(a, b protocol.Vector) float32 {
	x, y, z := a.X-b.X, a.Y-b.Y, a.Z-b.Z
	return x*x + y*y + z*z
}

// refresh takes the places by slot, unless it has lately.
func (a *atlas) refresh(places []protocol.Vector, now time.Time) {
	if now.Sub(a.madeAt) < atlasLife {
		return
	}
	a.entries, a.madeAt = a.entries[:0], now
	for slot, place := range places {
		if place != nowhere {
			a.entries = append(a.entries, atlasEntry{along(place), place, uint16(slot)})
		}
	}
	slices.SortFunc(a.entries, func(a, b atlasEntry) int { return cmp.Compare(a.along, b.along) })
}

// within finds those inside a squared distance, and returns how many it has looked at.
func (a *atlas) within(from protocol.Vector, squared float32) int {
	middle, reach := along(from), float32(math.Sqrt(float64(squared)))
	slab := a.entries[sort.Search(len(a.entries), func(i int) bool { return a.entries[i].along >= middle-reach }):]
	slab = slab[:sort.Search(len(slab), func(i int) bool { return slab[i].along > middle+reach })]
	found, count := grown(a.found[:cap(a.found)], len(slab)), 0
	for i := range slab {
		d := squaredDistance(from, slab[i].place)
		found[count] = neighbour{d, slab[i].slot}
		count += oneIf(d < squared)
	}
	a.found = found[:count]
	return len(slab)
}

// nearest returns about so many, valid until the next search, and how many it has looked at. It starts a little beyond a squared distance.
func (a *atlas) nearest(from protocol.Vector, wanted int, guess float32) (found []neighbour, looked int) {
	for squared := max(0.01, 1.4*guess); ; squared = max(4*squared, squared*squared/(fullTier*fullTier)) {
		if looked += a.within(from, squared); len(a.found) >= min(wanted, len(a.entries)) || squared > math.MaxFloat32 {
			return keepNearest(a.found, wanted), looked
		}
	}
}

// keepNearest drops all but so many, by counting how many lie in each ring. Of those in the last ring, any will do.
func keepNearest(found []neighbour, wanted int) []neighbour {
	const shift = 20 // leaves a float's exponent and three bits more, so eight rings to an octave
	var counts [1 << (31 - shift)]uint16
	last := uint32(len(counts))
	for _, n := range found {
		ring := math.Float32bits(n.squaredDistance) >> shift
		counts[ring]++
		last = min(last, ring)
	}
	room := min(wanted, len(found))
	for ; room > 0 && int(counts[last]) < room; last++ {
		room -= int(counts[last])
	}
	kept := found[:0]
	for _, n := range found {
		if ring := math.Float32bits(n.squaredDistance) >> shift; ring < last || ring == last && room > 0 {
			kept, room = append(kept, n), room-oneIf(ring == last)
		}
	}
	return kept
}

// oneIf compiles to no branch, which counts where the answer is a toss-up.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
