package demo

import (
	"math"
	"math/rand/v2"

	"github.com/mapweave/mapweave/client"
)

// piece is an object whose asset the console knows how to draw.
func piece(asset string, x, z, turn, width, depth float64) client.Object {
	return client.Object{
		Asset: asset, Type: "Object", MeshCollider: true, Rigidbody: true,
		Transform: client.Transform{
			Position: ground(x, z),
			Rotation: client.Vector{Y: float32(math.Round(turn))},
			Scale:    client.Vector{X: float32(width), Y: 1, Z: float32(depth)},
		},
	}
}

// ground is a place on the ground, to the centimetre.
func ground(x, z float64) client.Vector {
	return client.Vector{X: float32(math.Round(x*100) / 100), Z: float32(math.Round(z*100) / 100)}
}

// village is a square where two streets cross, with houses, a yard, a pond and woods around.
func village() []client.Object {
	pieces := []client.Object{
		piece("path", 0, 0, 0, 11, 11), piece("water", 0, 0, 45, 3, 3),
		piece("path", -14.5, 0, 0, 17.5, 2.6), piece("path", 14.5, 0, 0, 17.5, 2.6),
		piece("path", 0, 11.5, 0, 2.6, 11.5), piece("path", 0, -11.5, 0, 2.6, 11.5),
		piece("water", -14.5, -11.5, 12, 12, 7),
		piece("wall", 14, -14.5, 0, 11, 0.5), piece("wall", 19.75, -11.5, 90, 6.5, 0.5), piece("wall", 8.25, -12.5, 90, 4.5, 0.5),
	}
	for i, x := range []float64{-19.5, -14.5, -9.5, 9.5, 14.5, 19.5} {
		pieces = append(pieces, piece("house", x, 4.2, 0, 4, 3+0.4*float64(i%3)))
	}
	pieces = append(pieces,
		piece("house", -9.5, -4, 0, 4, 3), piece("house", 10, -4.2, 0, 5, 3.4), piece("house", 17, -4, 0, 6, 3),
		piece("house", -4.2, 9.5, 90, 4, 3), piece("house", 4.4, 10, 90, 5, 3.4), piece("house", -4.4, 14.5, 90, 4, 3.4),
		piece("house", 4.2, -10, 90, 4, 3))

	random := rand.New(rand.NewPCG(7, 7))
	for i := range 8 {
		pieces = append(pieces, piece("crate", 10+1.5*float64(i%4), -13+1.5*float64(i/4), 20*random.Float64(), 1.1, 1.1))
	}
	pieces = append(pieces, piece("crate", -13.5, -3.5, 10, 1.1, 1.1), piece("crate", -15, -3.2, 35, 1.1, 1.1))
	for _, angle := range []float64{0.2, 0.5, 1.9, 2.9, 3.2, 4.6} {
		size := 0.8 + 0.7*random.Float64()
		pieces = append(pieces, piece("rock", -14.5+6.8*math.Cos(angle), -11.5+4.6*math.Sin(angle), 90*angle, size, 0.8*size))
	}
	for range 900 {
		x, z, size := 52*random.Float64()-26, 38*random.Float64()-19, 1.6+1.2*random.Float64()
		if reach := math.Hypot(x/26, z/19); reach > 0.6 && reach < 1.12 && isClear(pieces, x, z, size) {
			pieces = append(pieces, piece("tree", x, z, 0, size, size))
		}
	}
	return pieces
}

func isClear(pieces []client.Object, x, z, size float64) bool {
	if x > 8 && x < 20 && z < -5 && z > -15 { // the yard
		return false
	}
	for _, p := range pieces {
		width, depth := float64(p.Scale.X), float64(p.Scale.Z)
		if p.Rotation.Y == 90 {
			width, depth = depth, width
		}
		if 2*math.Abs(x-float64(p.Position.X)) < width+size+0.4 && 2*math.Abs(z-float64(p.Position.Z)) < depth+size+0.4 {
			return false
		}
	}
	return true
}
