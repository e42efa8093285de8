package commands

import (
	"errors"
	"fmt"
	"testing"

	"github.com/mapweave/mapweave/geometry"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

func TestALargeImportOverASceneIsOneResultWithParentsFirst(t *testing.T) {
	const count = protocol.MaxChanges + 10
	m := &table{state: state.New(), judge: NewJudge(&Rules{MaxObjects: count + 1})}
	importing := func(first, last int, parent string) Decision {
		var objects []*scene.Object
		for id := first; id <= last; id++ {
			objects = append(objects, &scene.Object{ID: fmt.Sprint(id), Model: scene.Model{Asset: "crate", Type: "prop"}, Transform: geometry.Identity, Parent: parent})
		}
		root := objects[0].At("", geometry.Identity)
		root.ID = parent
		checked, err := CheckImport("7", append(objects, root), nil)
		if err != nil {
			t.Fatal(err)
		}
		return m.decide(Request{Operator: true, Replacement: checked})
	}
	importing(-2, 3, "old")
	if why := importing(1, count+1, "new").Refusal; !errors.Is(why, ErrTooManyObjects) {
		t.Fatalf("one object too many gives %v", why)
	}
	done := importing(1, count, "new")
	if r := done.Report; r == nil || r.Created != count-2 || r.Moved != 3 || r.Deleted != 4 || len(m.state.Scene.Children("new")) != count {
		t.Fatalf("it did %+v, %v", r, done.Refusal)
	}
	seen, deleting := map[string]bool{"": true}, false
	for _, e := range done.Events {
		if e.More == e.Last() {
			t.Errorf("More is %v on event %d of %d", e.More, e.Part, e.Parts)
		}
		for _, edit := range e.Edits() {
			if o := edit.After; !seen[o.Parent] || deleting && o.Live() {
				t.Fatalf("%s is out of order", o.ID)
			}
			seen[edit.After.ID], deleting = true, edit.After.Deleted
		}
	}
}
