package commands

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mapweave/mapweave/internal/mapmodel"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

var seeds = flag.Uint64("seeds", 60, "how many runs each property test makes")

// playRandomly passes each request and its decision to see, which may be nil.
func (t *table) playRandomly(random *rand.Rand, steps int, users []string, see func(user string, command protocol.Command, idle []string, d Decision)) {
	editors := map[string]*mapmodel.Editor{}
	for _, user := range users {
		editors[user] = &mapmodel.Editor{Random: random, IDs: 10}
	}
	for range steps {
		t.moment.Now += random.Int64N(10_000)
		user := users[random.IntN(len(users))]
		command := editors[user].Next(t.state.Locks.Selection(user))
		if random.IntN(60) == 0 {
			command = &protocol.PlayerLeave{}
		}
		if m, ok := command.(*protocol.AssetDelete); ok && len(users) == 1 && t.state.Scene.Get(m.Object) == nil {
			continue // which cannot be undone
		}
		idle := slices.DeleteFunc(t.state.Locks.Holders(), func(holder string) bool { return t.moment.Now-t.state.Locks.Touched(holder) < 60_000 })
		if decision := t.ask(user, command); see != nil {
			see(user, command, idle, decision)
		}
		if command.ID() == protocol.IDPlayerLeave {
			t.join(user)
		}
	}
}

func shown(s *state.State) mapmodel.Scene { return mapmodel.SceneOf(s.Shown(), s.Scene.Properties()) }

func TestRulesAgreeWithAnIndependentModel(t *testing.T) {
	outcomes := map[string]int{}
	for seed := range *seeds {
		table := newTable().join("ann", "bo")
		model, screen := mapmodel.NewMap(), mapmodel.Screen{}
		table.applied = func(s *state.State, e *state.Event) {
			for _, edit := range s.Flat(e) {
				for _, m := range edit.Messages(protocol.Header{}) {
					screen.Hear(m)
				}
			}
		}
		table.playRandomly(rand.New(rand.NewPCG(seed, 0)), 200, []string{"ann", "bo"}, func(user string, command protocol.Command, idle []string, d Decision) {
			code := ""
			if d.Refusal != nil {
				code = d.Refusal.Code
			}
			outcomes[code]++
			outcomes[command.Spec().Name+code]++
			accepts, known := model.Do(user, command, idle)
			if !known {
				model.Adopt(mapmodel.SceneOf(table.state.Scene.Objects(), table.state.Scene.Properties()), table.state.Locks.All(), table.state.Drags())
			} else if accepts != (d.Refusal == nil) {
				t.Fatalf("seed %d: %+v gives %v, but the model's acceptance is %v", seed, command, d.Refusal, accepts)
			}
			want := model.Shown()
			if err := errors.Join(want.Compare(shown(table.state)), want.CompareScreen(screen), model.CompareLocks(table.state.Locks.All())); err != nil {
				t.Fatalf("seed %d: after %+v: %v", seed, command, err)
			}
		})
	}
	for _, outcome := range []string{"locked", "cycle", "changed_since", "Batch", "Drag", "Undo", "Redo", "Duplicate", "AssetMove", "AssetDelete"} {
		if outcomes[outcome] < 10 {
			t.Errorf("%s came up only %d times", outcome, outcomes[outcome])
		}
	}
}

func byID(s *state.State) map[string]*scene.Object {
	objects := map[string]*scene.Object{"": s.Scene.Get("")}
	for _, o := range s.Shown() {
		if o.Live() {
			objects[o.ID] = o
		}
	}
	return objects
}

func TestUndoingEveryStepReturnsTheStartAndRedoingThemTheEnd(t *testing.T) {
	for seed := range *seeds {
		table, random := newTable().join("ann", "bo"), rand.New(rand.NewPCG(seed, 0))
		table.playRandomly(random, 60, []string{"bo"}, nil)
		table.ask("bo", &protocol.PlayerLeave{})
		start := byID(table.state)
		table.playRandomly(random, 100, []string{"ann"}, nil)
		end, undone := byID(table.state), 0
		var why *Refusal
		for why = table.ask("ann", &protocol.Undo{}).Refusal; why == nil; why = table.ask("ann", &protocol.Undo{}).Refusal {
			undone++
		}
		if !errors.Is(why, ErrNothingToUndo) || !maps.EqualFunc(byID(table.state), start, scene.Same) {
			t.Fatalf("seed %d: undo ends with %q, at another scene than the start", seed, why)
		}
		for range undone {
			table.ask("ann", &protocol.Redo{})
		}
		if !maps.EqualFunc(byID(table.state), end, scene.Same) {
			t.Fatalf("seed %d: %d redos do not lead back", seed, undone)
		}
	}
}

func TestRestoreAndImportReachAnyEarlierScene(t *testing.T) {
	for seed := range *seeds {
		table, random := newTable().join("ann", "bo"), rand.New(rand.NewPCG(seed, 0))
		table.playRandomly(random, 80, []string{"ann", "bo"}, nil)
		then, objects := byID(table.state), table.state.Shown()
		random.Shuffle(len(objects), func(i, j int) { objects[i], objects[j] = objects[j], objects[i] })
		replacement := must(CheckImport("7", objects, table.state.Scene.Properties()))
		if seed%4 == 0 {
			table.ask("ann", &protocol.MapInit{})
		}
		table.playRandomly(random, 80, []string{"ann", "bo"}, nil)
		report := table.decide(Request{Replacement: replacement}).Report
		if !maps.EqualFunc(byID(table.state), then, scene.Same) || report.LostCount != 0 || report.Seq != table.state.Seq {
			t.Fatalf("seed %d: another scene was restored: %+v", seed, report)
		}
	}
}

func TestJoinersCatchUpFromAnyMoment(t *testing.T) {
	for seed := range *seeds {
		table, random := newTable().join("ann", "bo"), rand.New(rand.NewPCG(seed, 0))
		table.playRandomly(random, random.IntN(80), []string{"ann", "bo"}, nil)
		screen, tree, since := mapmodel.Screen{}, shown(table.state), scene.Since(scene.Mark{Seq: table.state.Seq})
		replayTo(screen, table.state.Scene.Replay(scene.Baseline{}))
		for _, frame := range table.state.Drags() {
			for _, edit := range table.state.Flat(&state.Event{Command: frame}) {
				screen.Hear(new(edit.After.MoveMessage(protocol.Header{})))
			}
			table.ask(frame.User, &protocol.Drop{Cancel: seed%3 == 0})
		}
		if seed%10 == 0 {
			table.ask("ann", &protocol.MapInit{})
		}
		table.playRandomly(random, random.IntN(80)*int(seed%4), []string{"ann", "bo"}, nil)
		table.ask("ann", &protocol.Drop{})
		table.ask("bo", &protocol.Drop{})
		want, replay, transfer := shown(table.state), table.state.Scene.Replay(since), table.state.Scene.Transfer(since, table.state.Seq)
		table.playRandomly(random, int(seed%2)*400, []string{"ann"}, nil) // which must disturb neither
		replayTo(screen, replay)
		var errs []error
		for frame := transfer.Next(); frame != nil; frame = transfer.Next() {
			errs = append(errs, receive(tree, frame))
		}
		if err := errors.Join(errors.Join(errs...), want.CompareScreen(screen), want.Compare(tree)); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}

func replayTo(screen mapmodel.Screen, replay *scene.Replay) {
	for m := replay.Next(); m != nil; m = replay.Next() {
		screen.Hear(m)
	}
}

func receive(tree mapmodel.Scene, frame protocol.Packet) error {
	switch f := frame.(type) {
	case *protocol.SceneBegin:
		if f.Reset {
			clear(tree)
		}
		tree[""] = mapmodel.NewObject(protocol.Model{}, "", scene.Transform{}, f.Properties)
	case *protocol.SceneObjects:
		for _, o := range f.Objects {
			if _, arrived := tree[o.Parent]; !arrived {
				return fmt.Errorf("%s comes before its parent", o.Object)
			}
			at := scene.Transform{Position: o.Position, Rotation: o.Rotation, Scale: protocol.Vector{X: 1, Y: 1, Z: 1}}
			if o.HasScale {
				at.Scale = o.Scale
			}
			tree[o.Object] = mapmodel.NewObject(f.Models[o.Model], o.Parent, at, o.Properties)
		}
		for _, id := range f.Deleted {
			delete(tree, id)
		}
	}
	return nil
}
