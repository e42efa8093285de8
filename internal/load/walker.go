package load

import (
	"math"
	"math/rand/v2"

	"github.com/mapweave/mapweave/protocol"
)

const (
	walkSpeed = 3   // metres a second
	turnSpeed = 1.5 // the most radians a second
	// leastStep keeps two moves apart by more than a server may round them, whatever the rate.
	leastStep = 0.05
	// trailSeconds is how late a move may arrive and still be recognised.
	trailSeconds = 20

	positionError, yawError = 0.0101, 0.5
)

// walker strolls over a square around the origin, and remembers its moves. Receivers know a move
// by its position, so nothing has to travel with it, and every server gets the same walks.
type walker struct {
	random                 *rand.Rand
	half, step, seconds    float64
	x, z, heading, turning float64

	trail  []move // a ring
	newest int32  // the number of its last move, from 1
}

type move struct {
	x, z, yaw float32
	sentAt    int64 // Unix microseconds
}

func (m *move) position() protocol.Vector { return protocol.Vector{X: m.x, Z: m.z} }
func (m *move) rotation() protocol.Vector { return protocol.Vector{Y: m.yaw} }

func newWalker(seed int, o *Options) walker {
	random, hz := rand.New(rand.NewPCG(uint64(seed), 0)), max(o.Hz, 1)
	return walker{
		random: random, half: o.Area / 2, step: max(walkSpeed/hz, leastStep), seconds: 1 / hz,
		x: (random.Float64() - 0.5) * o.Area, z: (random.Float64() - 0.5) * o.Area, heading: random.Float64() * 2 * math.Pi,
		trail: make([]move, 2+int(hz*min(trailSeconds, (o.Warmup+o.Duration).Seconds()))),
	}
}

// walk takes a step, along a curve that changes slowly and bends back at the edge.
func (w *walker) walk(now int64) *move {
	w.turning = min(max(w.turning+w.random.NormFloat64()*math.Sqrt(w.seconds), -turnSpeed), turnSpeed)
	turn := w.turning
	if math.Abs(w.x) > w.half || math.Abs(w.z) > w.half {
		turn = math.Copysign(2*turnSpeed, math.Sin(math.Atan2(-w.x, -w.z)-w.heading))
	}
	w.heading = math.Mod(w.heading+turn*w.seconds+2*math.Pi, 2*math.Pi)
	sin, cos := math.Sincos(w.heading)
	w.x, w.z, w.newest = w.x+w.step*sin, w.z+w.step*cos, w.newest+1
	m := w.move(w.newest)
	*m = move{x: float32(w.x), z: float32(w.z), yaw: float32(w.heading * 180 / math.Pi), sentAt: now}
	return m
}

// move returns one that is still remembered, or else the oldest that is.
func (w *walker) move(number int32) *move {
	return &w.trail[int(max(number, w.newest-int32(len(w.trail))+1))%len(w.trail)]
}

// find returns the number of the move that a pose stands for, or zero.
func (w *walker) find(position, rotation protocol.Vector) int32 {
	for number := w.newest; number > max(0, w.newest-int32(len(w.trail))); number-- {
		m := w.move(number)
		if dx, dz := m.x-position.X, m.z-position.Z; dx*dx+dz*dz+position.Y*position.Y <= positionError*positionError &&
			math.Abs(math.Remainder(float64(m.yaw-rotation.Y), 360)) <= yawError {
			return number
		}
	}
	return 0
}

func (w *walker) distance(other *walker) float64 {
	dx, dz := w.x-other.x, w.z-other.z
	return math.Sqrt(dx*dx + dz*dz)
}
