package commands

import (
	"cmp"
	"slices"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// draft is a scene with changes laid over it that may yet be refused. Its cost follows the changes, not the scene.
type draft struct {
	scene  *scene.Scene
	by     scene.Stamp
	worlds *scene.Worlds

	objects  map[string]*scene.Object
	children map[string][]string      // of the parents that it has touched; some may have left again
	before   map[string]*scene.Object // what each pending object was
	pending  []string
}

func newDraft(objects *scene.Scene, by scene.Stamp) *draft {
	d := &draft{scene: objects, by: by, objects: map[string]*scene.Object{}, children: map[string][]string{}, before: map[string]*scene.Object{}}
	d.worlds = scene.NewWorlds(d.get)
	return d
}

func (d *draft) get(id string) *scene.Object {
	if o, changed := d.objects[id]; changed {
		return o
	}
	return d.scene.Get(id)
}

// set takes an object whose change is logged already.
func (d *draft) set(o *scene.Object) {
	if old := d.get(o.ID); o.Parent != "" && (old == nil || old.Parent != o.Parent) {
		d.children[o.Parent] = append(d.listedChildren(o.Parent), o.ID)
	}
	d.objects[o.ID] = o
	d.worlds.Forget(o.ID)
}

// put takes an object whose change is pending.
func (d *draft) put(o *scene.Object) {
	if _, listed := d.before[o.ID]; !listed {
		d.before[o.ID], d.pending = d.get(o.ID), append(d.pending, o.ID)
	}
	d.set(o)
}

// apply is put for a resolved change.
func (d *draft) apply(change *protocol.Change) {
	d.put(scene.After(d.get(change.Object), change, &d.by))
}

func (d *draft) listedChildren(id string) []string {
	if listed, touched := d.children[id]; touched {
		return listed
	}
	return d.scene.Children(id)
}

// childrenOf returns the object's children, sorted.
func (d *draft) childrenOf(id string) []string {
	listed := d.listedChildren(id)
	if len(listed) == 0 {
		return nil
	}
	children := slices.DeleteFunc(slices.Sorted(slices.Values(listed)), func(child string) bool { return d.get(child).Parent != id })
	d.children[id] = slices.Clip(slices.Compact(children))
	return d.children[id]
}

// subtree returns the object's id and those of its descendants, parents first.
func (d *draft) subtree(id string) []string {
	ids := []string{id}
	for i := 0; i < len(ids); i++ {
		ids = append(ids, d.childrenOf(ids[i])...)
	}
	return ids
}

// finish returns the pending edits that make a difference, and their changes, if they leave a sound tree.
// They are in an order that keeps it sound at every step: from the root down, and then deletions from the leaves up.
func (d *draft) finish() (edits []scene.Edit, changes []protocol.Change, err error) {
	type ranked struct {
		scene.Edit
		rank int
	}
	order, tree := make([]ranked, 0, len(d.pending)), newTreeCheck(d)
	for _, id := range d.pending {
		edit := scene.Edit{Before: d.before[id], After: d.objects[id]}
		rank, err := tree.check(edit)
		if err != nil {
			return nil, nil, err
		}
		if edit.After.Deleted {
			rank = 2*protocol.MaxDepth + 1 - len(scene.Ancestors(d.scene.Get, id))
		}
		order = append(order, ranked{edit, rank})
	}
	slices.SortStableFunc(order, func(a, b ranked) int { return cmp.Compare(a.rank, b.rank) })
	edits, changes = make([]scene.Edit, 0, len(order)), make([]protocol.Change, 0, len(order))
	for _, next := range order {
		if change, differs := scene.Diff(next.Before, next.After); differs {
			edits, changes = append(edits, next.Edit), append(changes, change)
		}
	}
	clear(d.before)
	d.pending = nil
	return edits, changes, nil
}
