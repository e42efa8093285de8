package hooks

import (
	"maps"

	"github.com/mapweave/mapweave/hook"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// Proposed returns what the events of a decision would do to the view.
func Proposed(view *state.State, events []*state.Event) []hook.Change {
	s := newSides(view.Scene)
	for _, e := range events {
		switch command := e.Resolved().(type) {
		case *protocol.Batch:
			for i := range command.Changes {
				s.apply(&command.Changes[i])
			}
		case *protocol.Drag:
			// It starts from where the events before it, which end an earlier drag, leave the objects.
			earlier := s.lookup(maps.Clone(s.after))
			dragged := scene.NewPicture(earlier, func(id string) *protocol.Drag {
				if view.Locks.Holds(command.User, id) {
					return command
				}
				return nil
			})
			for _, id := range view.Locks.Selection(command.User) {
				s.put(id, view.Scene.Get(id), dragged.Get(id))
			}
		case *protocol.MapInit:
			for _, o := range view.Scene.Tree() {
				s.put(o.ID, o, nil)
			}
			s.put("", view.Scene.Get(""), &scene.Object{})
		default:
			if change, ok := scene.ChangeOf(command); ok {
				s.apply(&change)
			}
		}
	}
	return s.changes()
}

// Made returns what an event that the view has just taken did to it.
func Made(view *state.State, e *state.Event) []hook.Change {
	s := newSides(view.Scene)
	for _, edit := range e.Edits() {
		s.put(edit.After.ID, edit.Before, edit.After)
	}
	return s.changes()
}

// sides is a scene before and after an edit: the objects that differ, over a scene that is like one of the two.
type sides struct {
	scene         *scene.Scene
	ids           []string
	before, after map[string]*scene.Object
}

func newSides(s *scene.Scene) *sides {
	return &sides{scene: s, before: map[string]*scene.Object{}, after: map[string]*scene.Object{}}
}

func (s *sides) put(id string, before, after *scene.Object) {
	if _, known := s.before[id]; !known {
		s.ids, s.before[id] = append(s.ids, id), before
	}
	s.after[id] = after
}

func (s *sides) apply(change *protocol.Change) {
	before := s.lookup(s.after)(change.Object)
	s.put(change.Object, before, scene.After(before, change, &scene.Stamp{}))
}

func (s *sides) lookup(side map[string]*scene.Object) scene.Lookup {
	return func(id string) *scene.Object {
		if o, differs := side[id]; differs {
			return o
		}
		return s.scene.Get(id)
	}
}

func (s *sides) changes() (changes []hook.Change) {
	describe := func(side map[string]*scene.Object) func(string) *hook.Object {
		get := s.lookup(side)
		worlds := scene.NewWorlds(get)
		return func(id string) *hook.Object {
			o := get(id)
			if o == nil || o.Deleted {
				return nil
			}
			return &hook.Object{Asset: o.Asset, Type: o.Type, Parent: o.Parent, Local: o.Transform, World: worlds.Of(o), Properties: o.Properties}
		}
	}
	before, after := describe(s.before), describe(s.after)
	for _, id := range s.scene.WithDescendants(s.ids) {
		change := hook.Change{ID: id, Before: before(id), After: after(id)}
		if _, named := s.after[id]; named && !scene.Same(s.before[id], s.after[id]) || change.Before != nil && change.After != nil && change.Before.World != change.After.World {
			changes = append(changes, change)
		}
	}
	return changes
}
