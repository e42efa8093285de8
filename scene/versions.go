package scene

import (
	"maps"
	"slices"
	"sort"
)

// slack is how many outdated versions are kept, beyond half a version per object, before they are compacted.
const slack = 256

// versions is objects in the order of change. It is only appended to, so any prefix is the scene of an earlier moment.
type versions struct {
	list   []version
	newest map[string]int
}

type version struct {
	object       *Object
	older, newer int32 // the positions of the object's neighbouring versions, or none
}

const none = -1

func newVersions(room int) *versions {
	return &versions{list: make([]version, 0, room), newest: make(map[string]int, room)}
}

func (v *versions) get(id string) *Object {
	if at, ok := v.newest[id]; ok {
		return v.list[at].object
	}
	return nil
}

// add returns the object's previous version.
func (v *versions) add(object *Object) (old *Object) {
	added := version{object: object, older: none, newer: none}
	if at, ok := v.newest[object.ID]; ok {
		old, added.older, v.list[at].newer = v.list[at].object, int32(at), int32(len(v.list))
	}
	v.newest[object.ID] = len(v.list)
	v.list = append(v.list, added)
	return old
}

// compacted returns a copy without outdated versions once there are many. Views keep the original.
func (v *versions) compacted() *versions {
	if len(v.list) <= len(v.newest)+len(v.newest)/2+slack {
		return v
	}
	current := newVersions(len(v.newest))
	for _, kept := range v.list {
		if kept.newer == none {
			current.add(kept.object)
		}
	}
	return current
}

func (v *versions) clone() *versions {
	return &versions{list: slices.Clone(v.list), newest: maps.Clone(v.newest)}
}

// view is the scene as it was when the view was made, which costs nothing. It shares
// memory with the scene, so only the scene's goroutine may read it.
type view struct {
	versions  *versions
	next, end int // the positions that pop has yet to reach
}

func (v *versions) view() view { return view{versions: v, end: len(v.list)} }

// find returns the position of the object's version, or none.
func (v *view) find(id string) int {
	at, ok := v.versions.newest[id]
	if !ok {
		return none
	}
	for at >= v.end {
		at = int(v.versions.list[at].older)
	}
	return at
}

func (v *view) get(id string) *Object {
	if at := v.find(id); at != none {
		return v.versions.list[at].object
	}
	return nil
}

// skipTo passes over the objects that have not changed since the log position. Times will not do, as clocks go back.
func (v *view) skipTo(seq uint64) {
	v.next = sort.Search(v.end, func(i int) bool { return v.versions.list[i].object.LastChange().Seq > seq })
}

// pop returns the next object in the order of change, or nil.
func (v *view) pop() *Object {
	for v.next < v.end {
		at := v.versions.list[v.next]
		if v.next++; at.newer == none || int(at.newer) >= v.end {
			return at.object
		}
	}
	return nil
}
