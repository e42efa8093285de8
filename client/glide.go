package client

import (
	"math"
	"time"
)

const (
	usualGap, maxGap = 100, 1000 // milliseconds between two samples
	// Further than these, a glide jumps.
	maxMetres, maxDegrees = 20, 90
)

// Glide smooths samples of a transform. It ends exactly on the newest, and never goes beyond it.
// The zero value is ready, and jumps to its first sample.
type Glide struct {
	from, to Transform
	start    time.Time
	duration time.Duration
	sampled  int64
	begun    bool
}

// Add takes a sample that has arrived now. Its time is in milliseconds by its sender's clock, of which the low 16 bits are enough.
func (g *Glide) Add(now time.Time, sampled int64, sample Transform) {
	gap := uint16(sampled - g.sampled)
	if gap == 0 || gap > maxGap {
		gap = usualGap
	}
	// It outlasts the gap, so that a sample which is a little late causes no stop.
	g.from, g.to, g.start, g.duration = g.At(now), sample, now, time.Duration(gap)*time.Millisecond*3/2
	way, turn := offsets(g.from.Position, sample.Position, false), offsets(g.from.Rotation, sample.Rotation, true)
	if !g.begun || math.Hypot(math.Hypot(way[0], way[1]), way[2]) > maxMetres || max(math.Abs(turn[0]), math.Abs(turn[1]), math.Abs(turn[2])) > maxDegrees {
		g.duration = 0
	}
	g.sampled, g.begun = sampled, true
}

// At returns what to show.
func (g *Glide) At(now time.Time) Transform {
	if g.duration == 0 || now.Sub(g.start) >= g.duration {
		return g.to
	}
	part := max(0, float64(now.Sub(g.start))/float64(g.duration))
	between := func(from, to Vector, angles bool) Vector {
		way := offsets(from, to, angles)
		return Vector{X: from.X + float32(way[0]*part), Y: from.Y + float32(way[1]*part), Z: from.Z + float32(way[2]*part)}
	}
	return Transform{between(g.from.Position, g.to.Position, false), between(g.from.Rotation, g.to.Rotation, true), between(g.from.Scale, g.to.Scale, false)}
}

// offsets takes angles the short way round.
func offsets(from, to Vector, angles bool) [3]float64 {
	way := [3]float64{float64(to.X) - float64(from.X), float64(to.Y) - float64(from.Y), float64(to.Z) - float64(from.Z)}
	for i := 0; angles && i < len(way); i++ {
		way[i] = math.Remainder(way[i], 360)
	}
	return way
}
