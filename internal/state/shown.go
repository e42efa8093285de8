package state

import (
	"slices"

	"github.com/mapweave/mapweave/geometry"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// Picture is the scene as players see it, with the open drags applied. It is good until the state changes.
type Picture struct {
	state         *State
	stored, shown *scene.Worlds
}

// Picture costs the same whatever the size of the scene.
func (s *State) Picture() *Picture {
	p := &Picture{state: s, stored: scene.NewWorlds(s.Scene.Get)}
	p.shown = scene.NewWorlds(p.Get)
	return p
}

// Get is Scene.Get, but gives a dragged object where its drag has it.
func (p *Picture) Get(id string) *scene.Object {
	s := p.state
	o, holder := s.Scene.Get(id), s.Locks.Holder(id)
	frame := s.Drag(holder)
	if frame == nil || !o.Live() {
		return o
	}
	if slices.ContainsFunc(scene.Ancestors(s.Scene.Get, id), func(above string) bool { return s.Locks.Holds(holder, above) }) {
		return o
	}
	local, _ := geometry.Moved(p.stored.Parent(o.Parent), o.Transform, geometry.Dragged(p.stored.Of(o), frame))
	return o.At(o.Parent, local)
}

// Flat is Get in world space.
func (p *Picture) Flat(id string) *scene.Object {
	if o := p.Get(id); o != nil {
		return p.shown.Flat(o)
	}
	return nil
}

// Shown is Scene.Objects with the open drags applied.
func (s *State) Shown() []*scene.Object {
	objects := s.Scene.Objects()
	if len(s.drags.open) > 0 {
		picture := s.Picture()
		for i, o := range objects {
			objects[i] = picture.Get(o.ID)
		}
	}
	return objects
}

// Flat returns what the event that was applied last has changed for a client without a tree: each
// object that came, went or may have moved in the world. After is in world space, and Before as stored.
func (s *State) Flat(e *Event) []scene.Edit {
	var edits []scene.Edit
	picture, listed := s.Picture(), map[string]bool{}
	list := func(id string, before *scene.Object) {
		if after := picture.Flat(id); after != nil && !listed[id] {
			listed[id], edits = true, append(edits, scene.Edit{Before: before, After: after})
		}
	}
	for _, changed := range e.edits {
		if changed.Before == nil && changed.After.ID != "" || !scene.SamePlace(changed.Before, changed.After) {
			list(changed.After.ID, changed.Before)
		}
	}
	// A drag that was cancelled changes nothing that is stored, but its objects have been seen elsewhere.
	if batch, ok := e.Command.(*protocol.Batch); ok && batch.Drop || e.Command.ID() == protocol.IDDrag {
		for _, id := range s.Locks.Selection(e.User()) {
			list(id, s.Scene.Get(id))
		}
	}
	for i := 0; i < len(edits); i++ {
		for _, child := range s.Scene.Children(edits[i].After.ID) {
			list(child, s.Scene.Get(child))
		}
	}
	return edits
}
