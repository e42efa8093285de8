package state

import (
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// Picture returns the scene as players see it. It is good until the state changes.
func (s *State) Picture() *scene.Picture {
	return s.Scene.Picture(func(id string) *protocol.Drag { return s.Drag(s.Locks.Holder(id)) })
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
	var ids []string
	stored := map[string]*scene.Object{}
	for _, changed := range e.edits {
		if changed.Before == nil || e.drops() || !scene.SamePlace(changed.Before, changed.After) {
			ids, stored[changed.After.ID] = append(ids, changed.After.ID), changed.Before
		}
	}
	if e.Command.ID() == protocol.IDDrag {
		ids = append(ids, s.Locks.Selection(e.User())...)
	}
	edits, picture := make([]scene.Edit, 0, len(ids)), s.Picture()
	for _, id := range s.Scene.WithDescendants(ids) {
		before, changed := stored[id]
		if !changed {
			before = s.Scene.Get(id)
		}
		if after := picture.Flat(id); after != nil {
			edits = append(edits, scene.Edit{Before: before, After: after})
		}
	}
	return edits
}
