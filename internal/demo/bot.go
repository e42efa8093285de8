package demo

import (
	"context"
	"math"
	"math/rand/v2"
	"time"

	"github.com/mapweave/mapweave/client"
)

const (
	tick   = 50 * time.Millisecond
	stride = 0.16 // metres a tick
)

// bot strolls about. One that carries also takes crates to other places.
type bot struct {
	*client.Client
	user    string
	carries bool
	yard    *yard
	host    *client.Client // which sees parents and properties, as a text client cannot
	street  float64        // its direction from the square, in radians
	x, z    float64
}

// live ends with ctx, or when the bot is kicked.
func (b *bot) live(ctx context.Context) {
	for ctx.Err() == nil && b.Err() == nil {
		x, z := b.destination()
		if !b.carries || !b.carry(ctx, x, z) {
			b.walk(ctx, x, z, func(float64) bool { return true })
		}
		pause(ctx, rand.N(2*time.Second))
	}
}

// destination is somewhere on the bot's own street, which keeps the names apart.
func (b *bot) destination() (x, z float64) {
	sin, cos := math.Sincos(b.street)
	along, across := 4+12*rand.Float64(), 2*rand.Float64()-1
	return along*sin + across*cos, along*cos - across*sin
}

// carry reports whether there was a crate to take. Visitors may get in its way at any step, and then it lets go.
func (b *bot) carry(ctx context.Context, x, z float64) bool {
	scene := b.host.Scene()
	id, crate, found := b.yard.take(&scene)
	if !found {
		return false
	}
	defer func() { b.yard.put(id, crate.Transform) }()
	b.walk(ctx, float64(crate.Position.X), float64(crate.Position.Z), func(float64) bool { return true })
	if scene = b.host.Scene(); !isUntouched(&scene, id, crate.Transform) || b.Select(ctx, id) != nil || b.Wait(ctx) != nil {
		return false
	}
	b.walk(ctx, x, z, func(heading float64) (holds bool) {
		b.View(func(s *client.Scene) { holds = s.Locks[id] == b.user })
		crate.Position = ground(b.x+1.1*math.Sin(heading), b.z+1.1*math.Cos(heading))
		crate.Rotation.Y = degrees(heading)
		return holds && b.MoveObject(ctx, id, crate.Transform) == nil
	})
	if b.Deselect(ctx, id) == nil {
		_ = b.Wait(ctx) // forgets the refusals of a lost lock
	}
	return true
}

// walk goes in a straight line, for as long as each step says so.
func (b *bot) walk(ctx context.Context, x, z float64, step func(heading float64) bool) {
	heading := math.Atan2(x-b.x, z-b.z)
	for math.Hypot(x-b.x, z-b.z) > 1.1 && pause(ctx, tick) {
		b.x, b.z = b.x+stride*math.Sin(heading), b.z+stride*math.Cos(heading)
		if b.Move(ground(b.x, b.z), client.Vector{Y: degrees(heading)}) != nil || !step(heading) {
			return
		}
	}
}

func degrees(radians float64) float32 {
	return float32(math.Mod(math.Round(radians*180/math.Pi)+360, 360))
}

func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
