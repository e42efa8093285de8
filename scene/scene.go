// Package scene holds a map's tree of objects as a fold of its log, and works out what a joiner lacks.
package scene

import (
	"maps"
	"slices"
)

// Scene is the objects since the last MapInit, deleted ones included.
type Scene struct {
	versions    *versions
	children    map[string]map[string]struct{}
	itself      *Object // the map's properties
	live, bytes int
	cleared     Stamp
}

// New returns an empty scene.
func New() *Scene {
	return &Scene{versions: newVersions(0), children: map[string]map[string]struct{}{}, itself: &Object{}}
}

// Get returns the object, or nil if the id is unknown. The empty id gives the map itself.
func (s *Scene) Get(id string) *Object {
	if id == "" {
		return s.itself
	}
	return s.versions.get(id)
}

// Put records a change. Changes come in log order, in which a child may precede its parent.
func (s *Scene) Put(object *Object) {
	if object.ID == "" {
		s.itself = object
		return
	}
	old := s.versions.add(object)
	s.versions = s.versions.compacted()
	s.bytes += object.Size() - old.Size()
	oldParent := ""
	if old.Live() {
		s.live--
		oldParent = old.Parent
	}
	if object.Live() {
		s.live++
	}
	if oldParent != object.Parent {
		s.rehang(object.ID, oldParent, object.Parent)
	}
}

func (s *Scene) rehang(id, from, to string) {
	if delete(s.children[from], id); len(s.children[from]) == 0 {
		delete(s.children, from)
	}
	if to == "" {
		return
	}
	if s.children[to] == nil {
		s.children[to] = map[string]struct{}{}
	}
	s.children[to][id] = struct{}{}
}

// Children returns the ids of the object's children, sorted.
func (s *Scene) Children(id string) []string {
	if s.children[id] == nil {
		return nil
	}
	return slices.Sorted(maps.Keys(s.children[id]))
}

// World returns the world transform of a live object.
func (s *Scene) World(id string) Transform { return NewWorlds(s.Get).Of(s.Get(id)) }

// Properties returns the map's own.
func (s *Scene) Properties() Properties { return s.itself.Properties }

// Clear forgets every object, and the map's properties.
func (s *Scene) Clear(by Stamp) {
	*s = *New()
	s.cleared = by
}

// Cleared returns the stamp of the last MapInit.
func (s *Scene) Cleared() Stamp { return s.cleared }

// Live counts the objects that are not deleted.
func (s *Scene) Live() int { return s.live }

// Known counts the ids, deleted ones included.
func (s *Scene) Known() int { return len(s.versions.newest) }

// Bytes is the sum of the Size of every known object, and of the map itself.
func (s *Scene) Bytes() int { return s.bytes + s.itself.Size() }

// Objects returns every known object, the oldest last change first.
func (s *Scene) Objects() []*Object {
	objects, all := make([]*Object, 0, s.Known()), s.versions.view()
	for object := all.pop(); object != nil; object = all.pop() {
		objects = append(objects, object)
	}
	return objects
}

// Tree returns the live objects, parents before their children.
func (s *Scene) Tree() []*Object {
	objects, all := make([]*Object, 0, s.live), parentsFirst{view: s.versions.view()}
	for object := all.pop(); object != nil; object = all.pop() {
		if object.Live() {
			objects = append(objects, object)
		}
	}
	return objects
}

// Clone returns an independent copy, which shares the objects.
func (s *Scene) Clone() *Scene {
	c := *s
	c.versions, c.children = s.versions.clone(), make(map[string]map[string]struct{}, len(s.children))
	for id, children := range s.children {
		c.children[id] = maps.Clone(children)
	}
	return &c
}
