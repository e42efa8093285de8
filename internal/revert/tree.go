package revert

import (
	"cmp"
	"slices"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// tree is the scene as the revert would leave it.
type tree struct {
	now     map[string]*scene.Object
	courses map[string]*course
}

func (t *tree) course(id string) *course {
	c := t.courses[id]
	if c == nil {
		now := cmp.Or(t.now[id], scene.Gone(id))
		c = &course{now: now, wanted: now}
		t.courses[id] = c
	}
	return c
}

func (t *tree) get(id string) *scene.Object {
	if c := t.courses[id]; c != nil {
		return c.wanted
	}
	return t.now[id]
}

// mend gives up as little of the revert as it takes for every object to hang from a live parent.
func (t *tree) mend() {
	var children []string
	for id, o := range t.now {
		if o.Parent != "" && t.courses[id] == nil {
			children = append(children, id)
		}
	}
	for id, c := range t.courses {
		if c.now.Parent != "" || c.wanted.Parent != "" || c.lastLive != nil && c.lastLive.Parent != "" {
			children = append(children, id)
		}
	}
	slices.Sort(children)
	// In this order, nothing is kept for the sake of an object that then cannot come back.
	for t.each(children, t.dropOrphan) || t.each(children, t.keepParent) || t.each(children, t.untangle) {
	}
}

// each reports whether mending changed anything.
func (t *tree) each(ids []string, mend func(*scene.Object) bool) (changed bool) {
	for _, id := range ids {
		if o := t.get(id); o.Live() && o.Parent != "" && mend(o) {
			changed = true
		}
	}
	return changed
}

func (t *tree) dropOrphan(o *scene.Object) bool {
	if parent := t.get(o.Parent); parent.Live() && !parent.External() || t.canKeep(o.Parent) {
		return false
	}
	return t.stay(o.ID, ParentGone)
}

func (t *tree) canKeep(id string) bool {
	c := t.courses[id]
	return c != nil && c.wanted.Deleted && c.lastLive != nil
}

func (t *tree) keepParent(o *scene.Object) bool {
	if !t.canKeep(o.Parent) {
		return false
	}
	c := t.courses[o.Parent]
	c.hinder(BuiltOn)
	c.wanted, c.lastLive = c.lastLive, nil
	return true
}

func (t *tree) untangle(o *scene.Object) bool {
	above := scene.Ancestors(t.get, o.ID)
	if len(above) < protocol.MaxDepth {
		return false
	}
	slices.Reverse(above)
	return slices.ContainsFunc(append(above, o.ID), func(id string) bool { return t.stay(id, TooDeep) })
}

// stay leaves an object with its present parent, or deleted. It reports whether that changes the plan.
func (t *tree) stay(id string, why Reason) bool {
	c := t.courses[id]
	if c == nil || c.wanted.Deleted || c.now.Live() && c.now.Parent == c.wanted.Parent {
		return false
	}
	c.hinder(why)
	if c.now.Live() {
		c.wanted = c.wanted.At(c.now.Parent, c.now.Transform)
	} else {
		c.wanted, c.lastLive = c.now, nil
	}
	return true
}
