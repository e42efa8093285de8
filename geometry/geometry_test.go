package geometry

import (
	"encoding/json"
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/mapweave/mapweave/protocol"
)

var update = flag.Bool("update", false, "rewrite testdata/vectors.json")

func v(x, y, z float32) protocol.Vector { return protocol.Vector{X: x, Y: y, Z: z} }

// carry takes a point out of a transform's space, one axis at a time as the conventions state it.
func carry(t Transform, p [3]float64) [3]float64 {
	p = [3]float64{p[0] * float64(t.Scale.X), p[1] * float64(t.Scale.Y), p[2] * float64(t.Scale.Z)}
	turn := func(degrees float32, a, b int) {
		sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
		p[a], p[b] = p[a]*cos-p[b]*sin, p[a]*sin+p[b]*cos
	}
	turn(t.Rotation.Z, 0, 1)
	turn(t.Rotation.X, 1, 2)
	turn(t.Rotation.Y, 2, 0)
	return [3]float64{p[0] + float64(t.Position.X), p[1] + float64(t.Position.Y), p[2] + float64(t.Position.Z)}
}

func near(a, b [3]float64) bool {
	return math.Hypot(math.Hypot(a[0]-b[0], a[1]-b[1]), a[2]-b[2]) < 2e-3
}

func random(r *rand.Rand, rightAngles, evenScale bool) Transform {
	n := func(low, high float32) float32 { return float32(math.Round(float64(low+r.Float32()*(high-low))*8) / 8) }
	angle := func() float32 {
		if rightAngles || r.IntN(3) == 0 {
			return float32(90 * (r.IntN(9) - 4))
		}
		return n(-400, 400)
	}
	even := n(0.25, 3)
	size := func() float32 {
		sign := float32(1 - r.IntN(4)/3*2)
		if evenScale {
			return sign * even
		}
		return sign * n(0.25, 3)
	}
	return Transform{v(n(-50, 50), n(-50, 50), n(-50, 50)), v(angle(), angle(), angle()), v(size(), size(), size())}
}

func TestUnitysAxes(t *testing.T) {
	forward, right := Transform{Position: v(0, 0, 1)}, Transform{Position: v(1, 0, 0)}
	for _, c := range []struct {
		rotation protocol.Vector
		child    Transform
		want     protocol.Vector
	}{
		{v(0, 90, 0), forward, v(1, 0, 0)},  // a turn to the right
		{v(90, 0, 0), forward, v(0, -1, 0)}, // looking down
		{v(0, 0, 90), right, v(0, 1, 0)},
		{v(90, 0, 90), right, v(0, 0, 1)}, // Z comes before X
		{v(90, 90, 0), forward, v(0, -1, 0)},
	} {
		if got := Compose(Transform{Rotation: c.rotation, Scale: Identity.Scale}, c.child).Position; got != c.want {
			t.Errorf("%v takes %v to %v, not %v", c.rotation, c.child.Position, got, c.want)
		}
	}
}

func TestWithoutShearAPointGoesWhereTheParentAndThenTheChildTakeIt(t *testing.T) {
	r, point := rand.New(rand.NewPCG(1, 0)), [3]float64{1, 2, 3}
	for i := range 5000 {
		parent, child := random(r, false, i%2 == 0), random(r, i%2 == 1, false)
		if got, want := carry(Compose(parent, child), point), carry(parent, carry(child, point)); !near(got, want) {
			t.Fatalf("%v in %v: %v, not %v", child, parent, got, want)
		}
		drag := &protocol.Drag{Pivot: v(3, -4, 5), Translation: parent.Position, Rotation: parent.Rotation, HasScale: true, Scale: parent.Scale}
		at := carry(child, point)
		at = carry(parent, [3]float64{at[0] - 3, at[1] + 4, at[2] - 5})
		if got := carry(Dragged(child, drag), point); !near(got, [3]float64{at[0] + 3, at[1] - 4, at[2] + 5}) {
			t.Fatalf("%v dragged by %v: %v", child, drag, got)
		}
	}
}

func TestLocalKeepsThePlaceUnderAnyParent(t *testing.T) {
	r, point := rand.New(rand.NewPCG(2, 0)), [3]float64{1, 2, 3}
	for range 5000 {
		parent, world := random(r, false, false), random(r, false, false)
		local, ok := Local(parent, world)
		if back := Compose(parent, local); !ok || !near(carry(back, point), carry(world, point)) {
			t.Fatalf("%v under %v comes back as %v", world, parent, back)
		}
		shifted := Dragged(Compose(parent, world), &protocol.Drag{Pivot: v(1e9, 0, 0), Translation: v(1, 0, 0)})
		if moved, _ := Moved(parent, world, shifted); moved.Rotation != world.Rotation || moved.Scale != world.Scale || moved.Position == world.Position {
			t.Fatalf("shifting %v under %v gives %v", world, parent, moved)
		}
	}
}

func TestExtremes(t *testing.T) {
	if _, ok := Local(Transform{Scale: v(1, 0, 1)}, Identity); ok {
		t.Error("a zero scale was inverted")
	}
	huge := Transform{v(3e38, -3e38, 0), v(3e38, 1, 2), v(3e38, -3e38, 1e-45)}
	local, _ := Local(huge, Identity)
	for _, got := range []Transform{Compose(huge, huge), local} {
		if _, err := json.Marshal(got); err != nil {
			t.Errorf("%v is not finite", got)
		}
	}
}

// The other clients' tests read these vectors. Angles near a pole may differ, so compare where a point goes.
func TestVectors(t *testing.T) {
	type vector struct{ Parent, Child, Compose, Local, Dragged Transform }
	const path = "testdata/vectors.json"
	var vectors []vector
	if *update {
		r := rand.New(rand.NewPCG(3, 0))
		for i := range 24 {
			vectors = append(vectors, vector{Parent: random(r, i%3 == 0, i%2 == 0), Child: random(r, i%4 == 1, false)})
		}
	} else if data, err := os.ReadFile(path); err != nil || json.Unmarshal(data, &vectors) != nil || len(vectors) == 0 {
		t.Fatal("no vectors", err)
	}
	text := []byte("[")
	for _, want := range vectors {
		got, p := want, want.Parent
		got.Compose = Compose(p, want.Child)
		got.Local, _ = Local(p, want.Child)
		got.Dragged = Dragged(want.Child, &protocol.Drag{Pivot: v(1, 2, 3), Translation: p.Position, Rotation: p.Rotation, HasScale: true, Scale: p.Scale})
		for _, pair := range [][2]Transform{{got.Compose, want.Compose}, {got.Local, want.Local}, {got.Dragged, want.Dragged}} {
			if point := [3]float64{1, 2, 3}; !*update && !near(carry(pair[0], point), carry(pair[1], point)) {
				t.Errorf("%v, not %v", pair[0], pair[1])
			}
		}
		line, _ := json.Marshal(got)
		text = append(append(append(text, '\n'), line...), ',')
	}
	if *update {
		if err := os.WriteFile(path, append(text[:len(text)-1], "\n]\n"...), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}
