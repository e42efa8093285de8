package history

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/protocol"
)

// shown writes the scene as "id<parent@x{properties}".
func (m *table) shown() string {
	var all []string
	objects := m.plain()
	for _, id := range slices.Sorted(maps.Keys(objects)) {
		text := id
		for _, field := range slices.Sorted(maps.Keys(objects[id])) {
			if field != "asset" {
				text += " " + objects[id][field]
			}
		}
		all = append(all, text)
	}
	return strings.Join(all, ", ")
}

func TestRevert(t *testing.T) {
	type act struct {
		user    string
		command protocol.Command
	}
	wipe := func() protocol.Command { return &protocol.MapInit{} }
	s := openStore(t)
	for name, c := range map[string]struct {
		acts        []act
		scene, left string
	}{
		"a wipe, with later work": {
			[]act{{"eve", wipe()}, {"bo", batch(made("c", "tree", ""))}}, "a @0, b a@0, c @0", ""},
		"two wipes":        {[]act{{"eve", wipe()}, {"eve", wipe()}}, "a @0, b a@0", ""},
		"another's wipe":   {[]act{{"eve", batch(deleted("b"))}, {"bo", wipe()}, {"eve", wipe()}}, "", "b changed_since"},
		"a reused id":      {[]act{{"eve", wipe()}, {"bo", batch(made("b", "tree", ""), moved("b", 5))}}, "a @0, b @5", "b changed_since"},
		"between two":      {[]act{{"eve", batch(moved("a", 1))}, {"bo", batch(moved("a", 2))}, {"eve", batch(moved("a", 3))}}, "a @2, b a@0", "a changed_since"},
		"another key":      {[]act{{"eve", batch(valued("a", "k", "1"), moved("a", 1))}, {"bo", batch(valued("a", "j", "2"))}}, "a 2 @0, b a@0", ""},
		"another's undo":   {[]act{{"eve", batch(moved("a", 1))}, {"bo", batch(moved("a", 2))}, {"bo", &protocol.Undo{}}}, "a @0, b a@0", ""},
		"deleted again":    {[]act{{"eve", batch(deleted("b"))}, {"eve", &protocol.Undo{}}, {"bo", batch(deleted("b"))}}, "a @0", "b changed_since"},
		"built on":         {[]act{{"eve", batch(made("c", "wall", ""))}, {"bo", batch(made("d", "lamp", "c"))}, {"eve", wipe()}}, "a @0, b a@0, c @0, d c@0", "c built_on"},
		"a parent is gone": {[]act{{"eve", batch(deleted("b"))}, {"bo", batch(deleted("a"))}}, "", "b parent_gone"},
		"a cycle":          {[]act{{"eve", batch(hung("b", "", 1))}, {"bo", batch(hung("a", "b", 2))}}, "a b@2, b @1", "b too_deep"},
		"in mid-drag":      {[]act{{"eve", selecting("a")}, {"eve", drag(1, 5)}, {"eve", drag(2, 3)}}, "a @0, b a@0", ""},
		"a saved object":   {[]act{{"eve", &protocol.AssetSelect{Object: "x"}}, {"eve", frame("x", 4)}}, "a @0, b a@0, x @4", "x only_saved"},
		"full properties": {[]act{
			{"bo", batch(valued("", "k", long))}, {"eve", batch(valued("", "k", ""))}, {"bo", batch(valued("", "j", long))},
		}, " " + long + ", a @0, b a@0", " too_large"},
	} {
		m := newTable(t, s, name)
		m.head.Imported = true // so that it has a saved map
		m.do("ann", batch(made("a", "table", ""), made("b", "lamp", "a")))
		for _, act := range c.acts {
			m.do(act.user, act.command)
		}
		before := m.shown()
		if left := strings.Join(m.revert("eve", 0), ", "); m.shown() != c.scene || left != c.left {
			t.Errorf("%s: it gives %.80q and leaves %q", name, m.shown(), left)
		}
		if m.revert("eve", 0); m.shown() != c.scene {
			t.Errorf("%s: a second revert gives %.80q", name, m.shown())
		}
		if m.revert(protocol.ServerUser, 0); m.shown() != before {
			t.Errorf("%s: reverting the revert gives %.80q, not %.80q", name, m.shown(), before)
		}
	}
}

var long = fmt.Sprintf("%q", strings.Repeat("x", 40_000))

func TestADragThatWasUnderWayCountsWhole(t *testing.T) {
	shortStretches(t, 2)
	m := newTable(t, openStore(t), "7")
	m.do("eve", batch(made("a", "table", ""), moved("a", 9)), selecting("a"), frame("a", 1), frame("a", 2), frame("a", 3), frame("a", 4), frame("a", 5))
	if m.revert("eve", m.head.Seq-1); m.shown() != "a @9" {
		t.Error(m.shown())
	}
}
