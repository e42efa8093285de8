package mapmodel

import (
	"math"

	"github.com/mapweave/mapweave/geometry"
	"github.com/mapweave/mapweave/protocol"
)

// Matrix is an affine transform, by rows.
type Matrix [4][4]float64

func diagonal(x, y, z float32) Matrix {
	return Matrix{{0: float64(x)}, {1: float64(y)}, {2: float64(z)}, {3: 1}}
}

func (m Matrix) at(position protocol.Vector) Matrix {
	m[0][3], m[1][3], m[2][3] = float64(position.X), float64(position.Y), float64(position.Z)
	return m
}

func shift(by protocol.Vector) Matrix { return diagonal(1, 1, 1).at(by) }

// turn takes axis a towards axis b.
func turn(degrees float32, a, b int) Matrix {
	m := diagonal(1, 1, 1)
	sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
	m[a][a], m[a][b], m[b][a], m[b][b] = cos, -sin, sin, cos
	return m
}

// MatrixOf scales, turns about Z, X and Y, and then moves.
func MatrixOf(t geometry.Transform) Matrix {
	r := t.Rotation
	return turn(r.Y, 2, 0).times(turn(r.X, 1, 2)).times(turn(r.Z, 0, 1)).times(diagonal(t.Scale.X, t.Scale.Y, t.Scale.Z)).at(t.Position)
}

func (m Matrix) times(other Matrix) (product Matrix) {
	for i := range 4 {
		for j := range 4 {
			for k := range 4 {
				product[i][j] += m[i][k] * other[k][j]
			}
		}
	}
	return product
}

// inverse relies on the axes being at right angles.
func (m Matrix) inverse() Matrix {
	inverse, back := diagonal(1, 1, 1), diagonal(1, 1, 1)
	for i := range 3 {
		for j := range 3 {
			inverse[i][j] = m[j][i] / (m[0][i]*m[0][i] + m[1][i]*m[1][i] + m[2][i]*m[2][i])
		}
		back[i][3] = -m[i][3]
	}
	return inverse.times(back)
}

func (m Matrix) near(other Matrix) bool {
	for i := range 3 {
		for j := range 4 {
			if !(math.Abs(m[i][j]-other[i][j]) <= 1e-3*max(1, math.Abs(m[i][j]))) {
				return false
			}
		}
	}
	return true
}
