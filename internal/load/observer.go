package load

import (
	"cmp"
	"math"
	"slices"

	"github.com/mapweave/mapweave/protocol"
)

// Nearest is how many of a player's neighbours are reported apart.
const Nearest = 30

// bands are the distances, in metres, up to which staleness is reported.
var bands = [...]float64{16, 64, 256, math.Inf(1)}

// sightings is what all observers together have seen while the run measures.
type sightings struct {
	counting bool
	from     []int32 // by seat number: its last move before that
	// until is set once everyone has stopped. A last move that comes later was passed over, and is now made up for.
	until int64

	latency, nearLatency Histogram
	near                 Delivery
	wrong                uint64
	stale                [len(bands)]Histogram
	nearStale            Histogram
}

// observer is what one bot knows of the others on its map. Decoding every pose at every bot would take more than a core in a crowd.
type observer struct {
	seat   *Seat
	others []known // by index on the map
	near   []neighbour
}

type known struct {
	number   int32 // of its newest move that has come
	nearFrom int32 // its last move before it came among the nearest, or zero while it is not
	exact    bool
}

type neighbour struct {
	index    int
	distance float64
}

// heard counts a move as delivered, unless it is a repeat or overtaken.
func (o *observer) heard(index int, position, rotation protocol.Vector) {
	r, k := o.seat.run, &o.others[index]
	mover, seen := o.seat.neighbour(index), &r.seen
	number := mover.walker.find(position, rotation)
	if number == 0 && seen.counting {
		seen.wrong++
	}
	if number == 0 || number < k.number {
		return
	}
	m := mover.walker.move(number)
	if k.exact = k.exact && number == k.number || position == m.position() && rotation == m.rotation(); number == k.number {
		return
	}
	if seen.counting && number > seen.from[mover.number] && (seen.until == 0 || r.arrival < seen.until || number < mover.walker.newest) {
		latency := micros(r.arrival - m.sentAt)
		if seen.latency.Add(latency); k.nearFrom != 0 && number > k.nearFrom {
			seen.nearLatency.Add(latency)
			seen.near.Delivered++
			seen.near.Expected += uint64(number - max(k.number, k.nearFrom))
		}
	}
	k.number = number
}

// look samples how stale each avatar that it has met is: for how long there has been a newer move than the one it has.
func (o *observer) look(now int64) {
	seen, was := &o.seat.run.seen, slices.Clone(o.near)
	o.near = o.near[:0]
	for index := range o.others {
		if index == o.seat.Index {
			continue
		}
		distance := o.seat.walker.distance(&o.seat.neighbour(index).walker)
		if o.others[index].number != 0 {
			band, _ := slices.BinarySearch(bands[:], distance)
			seen.stale[band].Add(o.staleness(index, now))
		}
		if len(o.near) < Nearest || distance < o.near[Nearest-1].distance {
			at, _ := slices.BinarySearchFunc(o.near, distance, func(n neighbour, d float64) int { return cmp.Compare(n.distance, d) })
			o.near = slices.Insert(o.near[:min(len(o.near), Nearest-1)], at, neighbour{index, distance})
		}
	}
	for _, n := range was {
		if !slices.ContainsFunc(o.near, func(still neighbour) bool { return still.index == n.index }) {
			o.others[n.index].nearFrom = 0
		}
	}
	for _, n := range o.near {
		k := &o.others[n.index]
		k.nearFrom = cmp.Or(k.nearFrom, o.seat.neighbour(n.index).walker.newest)
		seen.nearStale.Add(o.staleness(n.index, now))
	}
}

func (o *observer) staleness(index int, now int64) uint32 {
	w, has := &o.seat.neighbour(index).walker, o.others[index].number
	if has == w.newest {
		return 0
	}
	return micros(now - w.move(has+1).sentAt)
}

// tally adds how many of the others it has met, and how many of those it has at their exact last pose.
func (o *observer) tally(met, exact *Delivery) {
	met.Expected += uint64(len(o.others) - 1)
	for index, k := range o.others {
		if k.number == 0 {
			continue
		}
		met.Delivered++
		if exact.Expected++; k.exact && k.number == o.seat.neighbour(index).walker.newest {
			exact.Delivered++
		}
	}
}

func micros(n int64) uint32 { return uint32(min(max(n, 0), math.MaxUint32)) }
