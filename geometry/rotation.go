package geometry

import (
	"math"

	"github.com/mapweave/mapweave/protocol"
)

// rotation is a matrix, by rows. Unlike a quaternion it holds right angles exactly.
type rotation [3]triple

// rotationOf returns Ry * Rx * Rz.
func rotationOf(degrees protocol.Vector) rotation {
	sx, cx := sincos(degrees.X)
	sy, cy := sincos(degrees.Y)
	sz, cz := sincos(degrees.Z)
	return rotation{
		{cy*cz + sy*sx*sz, sy*sx*cz - cy*sz, sy * cx},
		{cx * sz, cx * cz, -sx},
		{cy*sx*sz - sy*cz, sy*sz + cy*sx*cz, cy * cx},
	}
}

func sincos(degrees float32) (sin, cos float64) {
	if degrees == 0 {
		return 0, 1
	}
	angle := math.Mod(float64(degrees), 360)
	sin, cos = math.Sincos(angle * math.Pi / 180)
	if math.Mod(angle, 90) == 0 {
		return math.Round(sin), math.Round(cos)
	}
	return sin, cos
}

// angles is the inverse of rotationOf. Looking straight up or down, Y and Z are one axis, and Y takes the turn.
func (r rotation) angles() protocol.Vector {
	level := math.Hypot(r[1][0], r[1][1])
	x := math.Atan2(-r[1][2], level)
	if level < 1e-9 {
		return protocol.Vector{X: degrees(x), Y: degrees(math.Atan2(-r[2][0], r[0][0]))}
	}
	return protocol.Vector{X: degrees(x), Y: degrees(math.Atan2(r[0][2], r[2][2])), Z: degrees(math.Atan2(r[1][0], r[1][1]))}
}

// degrees lies in [0, 360), and takes the last rounding errors of a zero for zero.
func degrees(radians float64) float32 {
	angle := math.Round(radians*180/math.Pi*1e9) / 1e9
	if angle < 0 {
		angle += 360
	}
	if rounded := finite(angle); rounded < 360 {
		return rounded
	}
	return 0
}

func (r rotation) apply(v triple) triple { return triple{r[0].dot(v), r[1].dot(v), r[2].dot(v)} }

func (r rotation) inverse() rotation {
	return rotation{{r[0][0], r[1][0], r[2][0]}, {r[0][1], r[1][1], r[2][1]}, {r[0][2], r[1][2], r[2][2]}}
}

// after returns the rotation that does first and then r.
func (r rotation) after(first rotation) rotation {
	columns := first.inverse()
	return rotation{columns.apply(r[0]), columns.apply(r[1]), columns.apply(r[2])}
}

// mirrored returns the rotation as it looks with the negative axes flipped.
func (r rotation) mirrored(signs triple) rotation {
	for i, sign := range signs {
		r[i] = r[i].times(signs).times(triple{sign, sign, sign})
	}
	return r
}

// stretch returns what a parent's scale does to the length of each axis of a child that is turned by r.
func (r rotation) stretch(scale triple) triple {
	if scale[0] == scale[1] && scale[1] == scale[2] {
		return scale
	}
	var lengths triple
	for i, axis := range r.inverse() {
		scaled := axis.times(scale)
		lengths[i] = math.Sqrt(scaled.dot(scaled))
	}
	return lengths.times(scale.signs())
}
