package fanout

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

func TestTheAtlasFindsTheNearest(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		side := func() float32 { return []float32{0, 1, 50, 1000, 100_000}[random.IntN(5)] }
		box, places := protocol.Vector{X: side(), Y: side(), Z: side()}, make([]protocol.Vector, 1+random.IntN(400))
		for i := range places {
			places[i] = protocol.Vector{X: box.X * random.Float32(), Y: box.Y * random.Float32(), Z: box.Z * random.Float32()}
		}
		from, wanted := protocol.Vector{X: side(), Z: -side()}, 1+random.IntN(60)
		var distances []float32
		for _, place := range places {
			distances = append(distances, squaredDistance(from, place))
		}
		slices.Sort(distances)

		var a atlas
		a.refresh(slices.Concat(places, []protocol.Vector{nowhere}), time.Unix(1e9, 0))
		found, _ := a.nearest(from, wanted, side())
		if len(found) != min(wanted, len(places)) {
			t.Fatalf("found %d of %d among %d", len(found), wanted, len(places))
		}
		for _, n := range found {
			// A ring is an eighth wide.
			if d, last := squaredDistance(from, places[n.slot]), distances[len(found)-1]; d > last*1.126 {
				t.Fatalf("in %v, one at %v is taken, where the last of %d is at %v", box, d, wanted, last)
			}
		}
	}
}
