package geometry

import (
	"math"

	"github.com/mapweave/mapweave/protocol"
)

// triple is a vector in float64, in which no product of a few float32s overflows.
type triple [3]float64

func wide(v protocol.Vector) triple { return triple{float64(v.X), float64(v.Y), float64(v.Z)} }

func (a triple) narrow() protocol.Vector {
	return protocol.Vector{X: finite(a[0]), Y: finite(a[1]), Z: finite(a[2])}
}

// finite rounds to a float32 that is neither infinite nor negative zero.
func finite(v float64) float32 {
	if rounded := float32(min(max(v, -math.MaxFloat32), math.MaxFloat32)); rounded != 0 {
		return rounded
	}
	return 0
}

func (a triple) plus(b triple) triple  { return triple{a[0] + b[0], a[1] + b[1], a[2] + b[2]} }
func (a triple) minus(b triple) triple { return triple{a[0] - b[0], a[1] - b[1], a[2] - b[2]} }
func (a triple) times(b triple) triple { return triple{a[0] * b[0], a[1] * b[1], a[2] * b[2]} }
func (a triple) over(b triple) triple  { return triple{a[0] / b[0], a[1] / b[1], a[2] / b[2]} }
func (a triple) dot(b triple) float64  { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }

// signs counts zero as positive.
func (a triple) signs() triple {
	signs := triple{1, 1, 1}
	for i, v := range a {
		if v < 0 {
			signs[i] = -1
		}
	}
	return signs
}
