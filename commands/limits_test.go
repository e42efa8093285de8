package commands

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

func creates(first, count int, alter func(i int, c *protocol.Change)) *protocol.Batch {
	batch := &protocol.Batch{}
	for i := first; i < first+count; i++ {
		c := protocol.Change{Kind: protocol.ChangeCreate, Object: fmt.Sprint(i), Model: protocol.Model{Asset: "chair", Type: "prop"}}
		if alter != nil {
			alter(i, &c)
		}
		batch.Changes = append(batch.Changes, c)
	}
	return batch
}

func ids(first, count int) (all []string) {
	for i := range count {
		all = append(all, fmt.Sprint(first+i))
	}
	return all
}

func text(bytes int) []protocol.Property {
	return []protocol.Property{{Key: "k", Value: `"` + strings.Repeat("x", bytes-3) + `"`}}
}

func chain(first int) func(int, *protocol.Change) {
	return func(i int, c *protocol.Change) {
		if i > first {
			c.HasParent, c.Parent = true, fmt.Sprint(i-1)
		}
	}
}

func TestLimitsAreExact(t *testing.T) {
	table := newTable().join("ann")
	update := func(c protocol.Change) *protocol.Batch { return &protocol.Batch{Changes: []protocol.Change{c}} }
	value := func(json string) *protocol.Batch {
		return update(protocol.Change{Properties: []protocol.Property{{Key: "v", Value: json}}})
	}
	for i, c := range []struct {
		command protocol.Command
		code    string
	}{
		{creates(0, protocol.MaxChanges+1, nil), "too_large"},
		{creates(0, protocol.MaxChanges, nil), ""},
		{creates(30_000, protocol.MaxDepth+1, chain(30_000)), "too_deep"},
		{creates(30_000, protocol.MaxDepth, chain(30_000)), ""},
		{update(protocol.Change{Object: "30000", HasParent: true, Parent: "1"}), "too_deep"},
		{update(protocol.Change{Object: "30000", HasParent: true, Parent: "30063"}), "cycle"},
		{update(protocol.Change{Object: "30001", HasParent: true, Parent: "1"}), ""},
		{&protocol.Select{Objects: ids(0, protocol.MaxSelection)}, ""},
		{&protocol.Select{Objects: []string{"30000"}, Add: true}, "too_large"},
		{&protocol.Duplicate{}, "too_large"},
		{update(protocol.Change{Object: "1", Properties: text(protocol.MaxPropertyBytes)}), ""},
		{update(protocol.Change{Object: "1", Properties: []protocol.Property{{Key: "b", Value: "1"}}}), "too_large"},
		{creates(40_000, 70, func(_ int, c *protocol.Change) { c.Properties = text(60_000) }), "too_large"},
		{value(strings.Repeat("[", 32) + `"[[\"["` + strings.Repeat("]", 32)), ""},
		{value(strings.Repeat("[", 33) + strings.Repeat("]", 33)), "too_large"},
		{value("\"\xff\""), "malformed"},
		{update(protocol.Change{Object: "1", HasScale: true, Scale: protocol.Vector{X: float32(math.NaN())}}), "malformed"},
		{creates(50_000, 1, func(_ int, c *protocol.Change) { c.Object = "a;b" }), "malformed"},
		{&protocol.PlayerMessage{Topic: "chat ;)", Body: make([]byte, protocol.MaxMessageBytes)}, ""},
		{&protocol.PlayerMessage{Body: make([]byte, protocol.MaxUnreliableBytes+1), Unreliable: true}, "too_large"},
		{&protocol.PlayerState{Values: text(protocol.MaxStateBytes)}, ""},
		{&protocol.PlayerState{Values: text(protocol.MaxStateBytes + 1)}, "too_large"},
	} {
		got := ""
		if why := table.ask("ann", c.command).Refusal; why != nil {
			got = why.Code
		}
		if got != c.code {
			t.Errorf("case %d gives %q, not %q", i, got, c.code)
		}
	}
}

func TestAFullMapCanOnlyShrink(t *testing.T) {
	table := newTable().join("ann")
	table.rules.MaxMapBytes = 100_000
	heavy := func(_ int, c *protocol.Change) { c.Properties = text(40_000) }
	table.ask("ann", creates(0, 2, heavy))
	grow := protocol.Change{Object: "1", Properties: text(65_000)}
	for _, command := range []protocol.Command{creates(2, 1, heavy), &protocol.Duplicate{Objects: ids(0, 1)}, &protocol.Batch{Changes: []protocol.Change{grow}}} {
		if why := table.ask("ann", command).Refusal; !errors.Is(why, ErrMapTooLarge) {
			t.Errorf("%v gives %v", command.ID(), why)
		}
	}
	table.rules.MaxMapBytes = 1
	if why := table.ask("ann", parseCommand("Batch", strings.Fields("update 0 x=1 | delete 1"))).Refusal; why != nil {
		t.Error(why)
	}
}

func TestAResultBeyondOneRecordIsStillOneStep(t *testing.T) {
	table := newTable().join("ann")
	table.ask("ann", creates(0, 1, nil))
	for i := range 3 {
		table.ask("ann", creates(1+60*i, 60, func(_ int, c *protocol.Change) { c.Parent, c.Properties = "0", text(60_000) }))
	}
	built := byID(table.state)
	table.ask("ann", parseCommand("Batch", []string{"delete", "0"}))
	events := table.ask("ann", &protocol.Undo{}).Events
	if len(events) != 4 || !events[1].More || events[2].More || !maps.EqualFunc(byID(table.state), built, scene.Same) {
		t.Fatalf("the undo has %d events, and brings back %d objects", len(events), table.state.Scene.Live())
	}
	table.state = must(state.ReadSnapshot(table.state.Capture()()))
	if table.ask("ann", &protocol.Redo{}); table.state.Scene.Live() != 0 {
		t.Errorf("the redo leaves %d objects", table.state.Scene.Live())
	}
}

func TestAFrameCostsTheSameForAnySelection(t *testing.T) {
	cost := func(objects int) (allocations float64, bytes int) {
		table := newTable().join("ann")
		table.ask("ann", creates(0, objects, nil))
		table.ask("ann", &protocol.Select{Objects: ids(0, objects)})
		allocations = testing.AllocsPerRun(50, func() {
			frame := &protocol.Drag{Number: 1, Translation: protocol.Vector{X: 1}}
			bytes = len(table.ask("ann", frame).Events[0].Record().Data)
		})
		return allocations, bytes
	}
	oneAllocations, oneBytes := cost(1)
	if allocations, bytes := cost(1000); allocations > oneAllocations || bytes != oneBytes {
		t.Errorf("a frame takes %v allocations and %d bytes for 1,000 objects, and %v and %d for one", allocations, bytes, oneAllocations, oneBytes)
	}
}

func TestAJoinerGetsAnObjectInUnder48Bytes(t *testing.T) {
	const count = 10_000
	table, random, bytes := newTable().join("ann", "bo"), rand.New(rand.NewPCG(1, 0)), 0
	for i := range count {
		batch := creates(100_000+i, 1, func(_ int, c *protocol.Change) {
			c.Model.Asset, c.HasPosition, c.HasRotation = fmt.Sprint("furniture/", random.IntN(30)), true, true
			c.Position, c.Rotation.Y = protocol.Vector{X: random.Float32(), Y: random.Float32(), Z: random.Float32()}, random.Float32()
		})
		table.ask([]string{"ann", "bo"}[i%2], batch)
	}
	transfer := table.state.Scene.Transfer(scene.Baseline{}, table.state.Seq)
	for frame := transfer.Next(); frame != nil; frame = transfer.Next() {
		bytes += len(frame.AppendFrame(nil))
	}
	if t.Log(bytes/count, "bytes an object"); bytes > 48*count || bytes < 24*count {
		t.Fail()
	}
}

func TestImportsMustBeSoundTrees(t *testing.T) {
	object := func(id, parent string) *scene.Object {
		return &scene.Object{ID: id, Parent: parent, Model: scene.Model{Asset: "chair", Type: "prop"}}
	}
	var deep []*scene.Object
	for i := range protocol.MaxDepth + 1 {
		deep = append(deep, object(fmt.Sprint(i), fmt.Sprint(i+1)))
	}
	deep[protocol.MaxDepth].Parent = ""
	for code, objects := range map[string][]*scene.Object{
		"cycle":          {object("0", "1"), object("1", "2"), object("2", "1")},
		"unknown_object": {object("1", "2")},
		"deleted":        {object("1", "2"), scene.Gone("2")},
		"only_saved":     {object("1", "2"), {ID: "2"}},
		"malformed":      {object("1", ""), object("1", "")},
		"too_deep":       deep,
	} {
		if _, err := CheckImport("7", objects, nil); err == nil || AsRefusal(err).Code != code {
			t.Errorf("%s gives %v", code, err)
		}
	}
	if _, err := CheckImport("7", deep[1:], nil); err != nil {
		t.Error(err)
	}
}

// stack is a command that is declared as an edit, but that the state knows nothing of.
type stack struct{ protocol.MapInit }

func (*stack) ID() protocol.ID { return 99 }

func TestAnEditCannotBeAcknowledgedAndThenMissing(t *testing.T) {
	unknown := turn{Request: Request{Command: &stack{}}}
	if err := unknown.accept(); !errors.Is(err, ErrUnhandled) || len(unknown.Events) > 0 {
		t.Errorf("accepting it gives %v", err)
	}
}
