package server_test

import (
	"context"
	"fmt"
	"math"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/protocol"
)

const stepTime = 100 * time.Millisecond

// walkers stand in a row along x, so many metres apart, and walk along z.
type walkers struct {
	*world
	all     []*client.Client
	spacing float32
	steps   int
}

func (w *world) line(count int, spacing float32, adjust ...func(*client.Options)) *walkers {
	row := &walkers{world: w, spacing: spacing}
	for i := range count {
		row.all = append(row.all, w.binary(fmt.Sprint(i), append(adjust, func(o *client.Options) { o.NoScene = true })...))
	}
	return row
}

func (r *walkers) pose(i int) (position, rotation protocol.Vector) {
	return protocol.Vector{X: float32(i) * r.spacing, Z: 0.1371 * float32(r.steps)}, protocol.Vector{Y: math.Float32frombits(0x42000001) + float32(r.steps%300)}
}

func (r *walkers) walk(d time.Duration) {
	for range d / stepTime {
		r.steps++
		for i, walker := range r.all {
			r.must(walker.Move(r.pose(i)))
			r.pass(stepTime / time.Duration(len(r.all)))
		}
	}
}

// watcher counts what one client is sent.
type watcher struct {
	*client.Client
	net.Conn

	mu    sync.Mutex
	bytes int
	moves map[string]int
}

func (w *world) watch(user string) *watcher {
	v := &watcher{moves: map[string]int{}}
	v.Client = w.binary(user, func(o *client.Options) {
		dial := o.Dial
		o.OnEvent, o.Dial = v.note, func(ctx context.Context, address string) (_ net.Conn, err error) {
			v.Conn, err = dial(ctx, address)
			return counting{v.Conn, v}, err
		}
	})
	return v
}

type counting struct {
	net.Conn
	watcher *watcher
}

func (c counting) Read(buffer []byte) (int, error) {
	n, err := c.Conn.Read(buffer)
	c.watcher.mu.Lock()
	defer c.watcher.mu.Unlock()
	if err == nil {
		c.watcher.bytes += n + 28
	}
	return n, err
}

func (v *watcher) note(e client.Event) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if e.Command == nil || e.Derived {
		return
	}
	if e.Command.ID() == protocol.IDPlayerMove || e.Command.ID() == protocol.IDDrag {
		v.moves[e.Command.Head().User]++
	}
}

// take returns the counts since the last call.
func (v *watcher) take() (moves map[string]int, bytes int) {
	v.mu.Lock()
	defer v.mu.Unlock()
	moves, bytes, v.moves, v.bytes = v.moves, v.bytes, map[string]int{}, 0
	return moves, bytes
}

func (r *walkers) areExactFor(v *watcher) {
	r.Helper()
	avatars := v.Scene().Avatars
	for i := range r.all {
		if position, rotation := r.pose(i); avatars[fmt.Sprint(i)].Position != position || avatars[fmt.Sprint(i)].Rotation != rotation {
			r.Fatalf("%d stands at %v, %v, but is seen as %+v", i, position, rotation, avatars[fmt.Sprint(i)])
		}
	}
}

func smallBudget(c *config.Config) { c.PlayerBandwidth = 8000 }

func TestOnASmallMapEveryMoveComesInAFewBytes(t *testing.T) {
	simulate(t, nil, func(w *world) {
		row, ann := w.line(80, 0.5), w.watch("ann")
		row.walk(time.Second)
		w.pass(moment)
		ann.take()
		row.walk(2 * time.Second)
		w.pass(moment)
		moves, bytes := ann.take()
		for i := range row.all {
			if moves[fmt.Sprint(i)] != 20 {
				w.Fatalf("%d of 20 moves of %d came", moves[fmt.Sprint(i)], i)
			}
		}
		if position, _ := row.pose(5); math.Abs(float64(ann.Scene().Avatars["5"].Position.Z-position.Z)) > 0.01 {
			w.Errorf("5 is at %v, but is seen as %v", position, ann.Scene().Avatars["5"])
		}
		w.Logf("%.1f bytes a move", float64(bytes)/1600)
	})
}

func TestACrowdIsThinnedByDistanceWithinTheBudget(t *testing.T) {
	simulate(t, smallBudget, func(w *world) {
		row, ann := w.line(200, 5), w.watch("ann")
		w.must(ann.Move(protocol.Vector{}, protocol.Vector{}))
		check := func(near, far int) {
			row.walk(2 * time.Second)
			ann.take()
			row.walk(5 * time.Second)
			moves, bytes := ann.take()
			if bytes > 5*8000 || moves[fmt.Sprint(near)] < 49 || moves[fmt.Sprint(far)] > 25 || len(moves) != len(row.all) {
				w.Errorf("in 5 s: %d bytes, %d near moves, %d far ones, and %d avatars", bytes, moves[fmt.Sprint(near)], moves[fmt.Sprint(far)], len(moves))
			}
		}
		check(10, 190)
		ann.LookAt(&protocol.Vector{X: 1000})
		check(190, 10)
		w.pass(15 * time.Second)
		row.areExactFor(ann)
	})
}

func TestAnAvatarThatStopsEndsAtItsExactPoseDespiteLoss(t *testing.T) {
	simulate(t, nil, func(w *world) {
		row, ann := w.line(30, 3000), w.watch("ann")
		w.network.SetFaults(testenv.Faults{Loss: 0.3})
		row.walk(time.Second)
		w.pass(10 * time.Second)
		row.areExactFor(ann)
		w.network.SetFaults(testenv.Faults{})
	})
}

func TestTheBudgetShrinksOnALossyLinkAndGrowsBack(t *testing.T) {
	simulate(t, smallBudget, func(w *world) {
		row, ann := w.line(100, 1), w.watch("ann")
		perSecond := func(loss float64, after time.Duration) float64 {
			w.network.SetFaults(testenv.Faults{Loss: loss})
			row.walk(after)
			ann.take()
			row.walk(2 * time.Second)
			_, bytes := ann.take()
			return float64(bytes) / 2 / (1 - loss)
		}
		if before, lossy, after := perSecond(0, time.Second), perSecond(0.3, 8*time.Second), perSecond(0, 25*time.Second); lossy > 0.6*before || after < 0.9*before {
			w.Errorf("it was sent %.0f, %.0f and %.0f bytes a second", before, lossy, after)
		}
	})
}

func TestAFarDragComesLessOftenAndEndsExactly(t *testing.T) {
	simulate(t, func(c *config.Config) { c.PlayerBandwidth = 12_000 }, func(w *world) {
		dragger := w.binary("bo")
		row, near, far := w.line(150, 5), w.watch("near"), w.watch("far")
		far.LookAt(&protocol.Vector{X: 750})
		w.must(dragger.Create(w.Context(), "1", client.Object{Asset: "a", Type: "t"}), dragger.SetSelection(w.Context(), "1"), dragger.Wait(w.Context()))
		row.walk(2 * time.Second)
		var walking sync.WaitGroup
		walking.Go(func() {
			drag := dragger.BeginDrag(protocol.Vector{})
			for i := range 60 {
				time.Sleep(2 * time.Second / 60)
				if err := drag.To(w.Context(), client.Transform{Position: protocol.Vector{Y: float32(i + 1)}}); err != nil {
					w.Error(err)
				}
			}
		})
		for range 25 {
			for i, walker := range row.all {
				w.must(walker.Move(row.pose(i)))
			}
			row.steps++
			time.Sleep(stepTime)
		}
		walking.Wait()
		nearMoves, _ := near.take()
		farMoves, _ := far.take()
		if at := far.Scene().Objects["1"].Position.Y; nearMoves["bo"] < 55 || farMoves["bo"] > 20 || at != 60 {
			w.Errorf("of 60 frames, %d came near and %d far, where the object is at %v", nearMoves["bo"], farMoves["bo"], at)
		}
	})
}

func TestInACrowdTheSceneDoesNotWaitForTheRoster(t *testing.T) {
	simulate(t, nil, func(w *world) {
		row := w.line(300, 1)
		row.walk(stepTime)
		w.must(row.all[7].SetState(w.Context(), "hat", "red"))
		ann := w.watch("ann")
		if met := len(ann.Scene().Avatars); met != 0 {
			w.Errorf("%d were named before the scene", met)
		}
		w.must(row.all[299].Close())
		row.all = row.all[:299]
		w.pass(5 * time.Second)
		row.areExactFor(ann)
		if scene := ann.Scene(); len(scene.Avatars) != 299 || len(scene.States["7"]) != 1 {
			w.Errorf("%d avatars, and 7 has the state %v", len(scene.Avatars), scene.States["7"])
		}
	})
}

func TestTextClientsAreThinnedAndEndAtExactPoses(t *testing.T) {
	simulate(t, smallBudget, func(w *world) {
		row, ann := w.line(150, 5), w.join("ann")
		row.walk(2 * time.Second)
		ann.take()
		row.walk(3 * time.Second)
		heard := ann.take()
		if near, far := len(only("PlayerMove$3;", heard)), len(only("PlayerMove$149;", heard)); near < 29 || far == 0 || far > 15 {
			w.Errorf("of 30 moves, %d near ones came, and %d far ones", near, far)
		}
		w.pass(10 * time.Second)
		moves := only("PlayerMove$149;", slices.Concat(heard, ann.take()))
		position, _ := row.pose(149)
		if last := moves[len(moves)-1].fields()[3]; last != fmt.Sprintf("%v/0/%v", position.X, position.Z) {
			w.Errorf("149 stands at %v, but is seen at %s", position, last)
		}
	})
}

func TestAWebSocketMeetsAllOfAQuietCrowd(t *testing.T) {
	simulate(t, nil, func(w *world) {
		w.line(300, 1)
		ann := w.attachHolder(1)
		w.pass(10 * time.Second)
		counts := map[protocol.ID]int{}
		for rest := ann.received(); len(rest) > 0; {
			id, _, after, err := protocol.NextFrame(rest)
			w.must(err)
			counts[id], rest = counts[id]+1, after
		}
		if counts[protocol.IDAvatar] != 300 || counts[protocol.IDRosterEnd] != 1 {
			w.Errorf("it met %d, and got %d RosterEnd", counts[protocol.IDAvatar], counts[protocol.IDRosterEnd])
		}
	})
}

func TestACrowdThatTakesTurnsHearsEverythingInOrder(t *testing.T) {
	simulate(t, smallBudget, func(w *world) {
		bo := w.binary("bo")
		var mu sync.Mutex
		var heard []string
		w.binary("ann", func(o *client.Options) {
			o.OnEvent = func(e client.Event) {
				mu.Lock()
				defer mu.Unlock()
				if e.Command != nil && !e.Derived && e.Command.Head().User == "bo" && e.Command.ID() != protocol.IDPlayerJoin {
					heard = append(heard, e.Command.Spec().Name)
				}
			}
		})
		row, crate := w.line(420, 1), client.Object{Asset: "a", Type: "t"}
		row.walk(6 * stepTime)
		w.must(bo.SetState(w.Context(), "hat", "red"), bo.Create(w.Context(), "1", crate), bo.SetSelection(w.Context(), "1"), bo.Delete(w.Context(), "1"))
		w.must(bo.Wait(w.Context()))
		row.walk(stepTime)
		want := func(names ...string) {
			mu.Lock()
			defer mu.Unlock()
			if !slices.Equal(heard, names) {
				w.Fatalf("ann heard %v, and not %v", heard, names)
			}
			heard = nil
		}
		want("PlayerState", "AssetCreate", "Select", "AssetDelete")
		// As the crowd comes to rest the turns end, and no edit may be left waiting for one.
		for i := range 40 {
			w.must(bo.Create(w.Context(), fmt.Sprint(2+i), crate), bo.Wait(w.Context()))
			time.Sleep(stepTime / 2)
			want("AssetCreate")
		}
		w.must(bo.Close())
		time.Sleep(stepTime)
		want("PlayerLeave")
	})
}

func TestAStopEndsTheWaitForATurn(t *testing.T) {
	simulate(t, smallBudget, func(w *world) {
		var heard atomic.Int32
		bo := w.binary("bo")
		w.line(420, 1, func(o *client.Options) {
			o.OnEvent = func(e client.Event) {
				if e.Command != nil && e.Command.ID() == protocol.IDPlayerMessage {
					heard.Add(1)
				}
			}
		}).walk(6 * stepTime)
		w.must(bo.SendMessage(w.Context(), "chat", []byte("goodbye")))
		for i := 0; i < 100 && heard.Load() == 0; i++ {
			w.pass(time.Millisecond)
		}
		w.restart()
		if time.Sleep(stepTime); heard.Load() != 420 {
			w.Fatalf("%d of 420 heard the last message", heard.Load())
		}
	})
}
