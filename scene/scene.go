// Package scene holds a map's objects as a fold of its log, and works out what a joiner lacks.
package scene

import (
	"maps"
	"slices"
)

// slack is how many outdated entries a scene keeps, beyond one per object, before it compacts.
const slack = 256

// Scene is the objects since the last MapInit, deleted ones included.
type Scene struct {
	// entries is in the order of change, and is only appended to or replaced
	// whole. So a Replay needs no copy: it holds a prefix.
	entries []entry
	index   map[string]int
	live    int
	cleared Stamp
}

type entry struct {
	object     *Object
	outdatedAt uint64 // the log position of the object's next change; zero while it is current
}

// New returns an empty scene.
func New() *Scene { return &Scene{index: map[string]int{}} }

// Get returns the object, or nil if the id is unknown.
func (s *Scene) Get(id string) *Object {
	if at, ok := s.index[id]; ok {
		return s.entries[at].object
	}
	return nil
}

// Put records a change. Changes come in log order.
func (s *Scene) Put(object *Object) {
	if at, ok := s.index[object.ID]; ok {
		s.entries[at].outdatedAt = object.LastChange().Seq
		if s.entries[at].object.Live() {
			s.live--
		}
	}
	if object.Live() {
		s.live++
	}
	s.index[object.ID] = len(s.entries)
	s.entries = append(s.entries, entry{object: object})
	if len(s.entries) > len(s.index)+len(s.index)/2+slack {
		s.compact()
	}
}

func (s *Scene) compact() {
	current := make([]entry, 0, len(s.entries))
	for _, e := range s.entries {
		if e.outdatedAt == 0 {
			s.index[e.object.ID] = len(current)
			current = append(current, e)
		}
	}
	s.entries = current
}

// Clear forgets every object.
func (s *Scene) Clear(by Stamp) { *s = Scene{index: map[string]int{}, cleared: by} }

// Cleared returns the stamp of the last MapInit.
func (s *Scene) Cleared() Stamp { return s.cleared }

// Live counts the objects that are not deleted.
func (s *Scene) Live() int { return s.live }

// Known counts the ids, deleted ones included.
func (s *Scene) Known() int { return len(s.index) }

// Objects returns every known object, the oldest last change first.
func (s *Scene) Objects() []*Object {
	objects := make([]*Object, 0, len(s.index))
	for _, e := range s.entries {
		if e.outdatedAt == 0 {
			objects = append(objects, e.object)
		}
	}
	return objects
}

// Clone returns an independent copy, which shares the objects.
func (s *Scene) Clone() *Scene {
	return &Scene{entries: slices.Clone(s.entries), index: maps.Clone(s.index), live: s.live, cleared: s.cleared}
}
