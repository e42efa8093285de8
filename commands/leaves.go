package commands

import (
	"iter"
	"slices"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// splitLeaves moves a checked tree's childless objects from Objects to Leaves.
func (r *Replacement) splitLeaves(tree *draft) {
	isLeaf := func(o *scene.Object) bool { return o.Live() && !o.External() && len(tree.children[o.ID]) == 0 }
	var others []*scene.Object
	for _, o := range r.Objects {
		if !isLeaf(o) {
			others = append(others, o)
		}
	}
	r.Leaves = make([]protocol.Change, 0, len(r.Objects)-len(others))
	for _, o := range r.Objects {
		if isLeaf(o) {
			create, _ := scene.Diff(nil, o)
			r.Leaves = append(r.Leaves, create)
		}
	}
	r.Objects = others
}

// replaceLeaves drafts the leaves whose ids are in use, and returns the others, which can be logged as they are.
func (t *turn) replaceLeaves() (fresh []protocol.Change) {
	leaves := t.Replacement.Leaves
	inUse := func(leaf protocol.Change) bool { return t.state.Scene.Get(leaf.Object).Live() }
	if !slices.ContainsFunc(leaves, inUse) {
		return leaves
	}
	for i := range leaves {
		if inUse(leaves[i]) {
			t.replaceObject(scene.After(nil, &leaves[i], scene.Stamp{}))
		} else {
			fresh = append(fresh, leaves[i])
		}
	}
	return fresh
}

func (t *turn) withCreates(edits []scene.Edit, creates []protocol.Change) iter.Seq[scene.Edit] {
	return func(yield func(scene.Edit) bool) {
		for _, edit := range edits {
			if !yield(edit) {
				return
			}
		}
		for i := range creates {
			before := t.state.Scene.Get(creates[i].Object)
			if !yield(scene.Edit{Before: before, After: scene.After(before, &creates[i], t.draft().by)}) {
				return
			}
		}
	}
}
