package scene

import (
	"slices"

	"github.com/mapweave/mapweave/geometry"
	"github.com/mapweave/mapweave/protocol"
)

// Picture is a scene as players see it, with the open drags applied. It is good until either changes.
type Picture struct {
	get           Lookup
	dragOf        func(id string) *protocol.Drag
	stored, shown *Worlds
}

// Picture takes a function that gives the open drag, if any, of whoever has selected an object.
func (s *Scene) Picture(dragOf func(id string) *protocol.Drag) *Picture {
	return NewPicture(s.Get, dragOf)
}

// NewPicture is Scene.Picture for any objects.
func NewPicture(get Lookup, dragOf func(id string) *protocol.Drag) *Picture {
	p := &Picture{get: get, dragOf: dragOf, stored: NewWorlds(get)}
	p.shown = NewWorlds(p.Get)
	return p
}

// Get is Scene.Get, but gives a dragged object where its drag has it.
func (p *Picture) Get(id string) *Object {
	o, frame := p.get(id), p.dragOf(id)
	if frame == nil || !o.Live() || slices.ContainsFunc(Ancestors(p.get, id), func(above string) bool { return p.dragOf(above) == frame }) {
		return o
	}
	local, _ := geometry.Moved(p.stored.Parent(o.Parent), o.Transform, geometry.Dragged(p.stored.Of(o), frame))
	return o.At(o.Parent, local)
}

// Flat is Get in world space.
func (p *Picture) Flat(id string) *Object {
	if o := p.Get(id); o != nil {
		return p.shown.Flat(o)
	}
	return nil
}

// WithDescendants returns each of the ids once, in order, and then everything else that moves with them.
func (s *Scene) WithDescendants(ids []string) []string {
	all, listed := make([]string, 0, len(ids)), make(map[string]bool, len(ids))
	list := func(more []string) {
		for _, id := range more {
			if !listed[id] {
				listed[id], all = true, append(all, id)
			}
		}
	}
	list(ids)
	for i := 0; i < len(all) && len(s.children) > 0; i++ {
		list(s.Children(all[i]))
	}
	return all
}
