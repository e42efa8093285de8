package commands

import (
	"iter"
	"slices"
	"unique"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// leafRunBytes is about the most that one run of Leaves holds.
const leafRunBytes = 1 << 20

// Leaves is objects, none of them a parent, as Batch frames of the changes that create them.
// A request is kept until it is answered, and packed like this it takes a sixth of the memory.
type Leaves [][]byte

// splitLeaves moves a checked tree's childless objects from Objects to Leaves.
func (r *Replacement) splitLeaves(tree *draft) {
	var others []*scene.Object
	var run protocol.Batch
	var frame []byte
	bytes := 0
	for i, o := range r.Objects {
		if o.Live() && !o.External() && len(tree.children[o.ID]) == 0 {
			create, _ := scene.Diff(nil, o)
			run.Changes, bytes = append(run.Changes, create), bytes+scene.ChangeSize(&create)
		} else {
			others = append(others, o)
		}
		if bytes >= leafRunBytes || bytes > 0 && i == len(r.Objects)-1 {
			frame = run.AppendFrame(frame[:0])
			r.Leaves, run.Changes, bytes = append(r.Leaves, slices.Clone(frame)), run.Changes[:0], 0
		}
	}
	r.Objects = others
}

// unpack gives each run memory of its own, which can go as soon as the run has been applied.
func (l Leaves) unpack() (runs [][]protocol.Change, err error) {
	for _, frame := range l {
		var run protocol.Batch
		_, body, _, err := protocol.NextFrame(frame)
		if err == nil {
			err = run.Decode(body)
		}
		if err != nil {
			return nil, err
		}
		for i := range run.Changes {
			run.Changes[i].Model = unique.Make(run.Changes[i].Model).Value()
		}
		runs = append(runs, run.Changes)
	}
	return runs, nil
}

// replaceLeaves drafts the leaves whose ids are in use. It leaves the others in their runs, which can be logged as they are.
func (t *turn) replaceLeaves(runs [][]protocol.Change) {
	for i, run := range runs {
		runs[i] = slices.DeleteFunc(run, func(leaf protocol.Change) bool {
			inUse := t.state.Scene.Get(leaf.Object).Live()
			if inUse {
				t.replaceObject(scene.After(nil, &leaf, nil))
			}
			return inUse
		})
	}
}

func (t *turn) withCreates(edits []scene.Edit, runs [][]protocol.Change) iter.Seq[scene.Edit] {
	return func(yield func(scene.Edit) bool) {
		for _, edit := range edits {
			if !yield(edit) {
				return
			}
		}
		for _, creates := range runs {
			for i := range creates {
				before := t.state.Scene.Get(creates[i].Object)
				if !yield(scene.Edit{Before: before, After: scene.After(before, &creates[i], &t.draft().by)}) {
					return
				}
			}
		}
	}
}
