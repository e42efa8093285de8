package scene

import (
	"github.com/mapweave/mapweave/geometry"
	"github.com/mapweave/mapweave/protocol"
)

// Lookup returns the object with an id, or nil.
type Lookup func(id string) *Object

// Ancestors returns the ids above an object, its parent first. Where there are too many,
// as in a cycle, it stops at MaxDepth of them.
func Ancestors(get Lookup, id string) (ids []string) {
	for o := get(id); o != nil && o.Parent != "" && len(ids) < protocol.MaxDepth; o = get(o.Parent) {
		ids = append(ids, o.Parent)
	}
	return ids
}

// Worlds works out world transforms, and remembers those of parents for their other children.
type Worlds struct {
	get     Lookup
	parents map[string]parentWorld
}

type parentWorld struct {
	Transform
	moved Stamp // the last change to its place or an ancestor's
}

// NewWorlds reads a tree that must not change, unless Forget is told.
func NewWorlds(get Lookup) *Worlds { return &Worlds{get: get} }

// Of returns the object's world transform.
func (w *Worlds) Of(o *Object) Transform {
	if o.Parent == "" {
		return o.Transform
	}
	return geometry.Compose(w.Parent(o.Parent), o.Transform)
}

// Flat returns the object as a client without a hierarchy sees it.
func (w *Worlds) Flat(o *Object) *Object {
	if o.Parent == "" {
		return o
	}
	return o.At("", w.Of(o))
}

// Parent returns the space of the children of an id, which for the empty id is the world.
func (w *Worlds) Parent(id string) Transform { return w.parent(id).Transform }

func (w *Worlds) parent(id string) parentWorld {
	world, known := w.parents[id]
	if known {
		return world
	}
	if world.Transform = geometry.Identity; id == "" {
		return world
	}
	if w.parents == nil {
		w.parents = map[string]parentWorld{}
	}
	w.parents[id] = world // which ends a cycle
	if o := w.get(id); o != nil {
		world = parentWorld{Transform: w.Of(o), moved: later(o.LastPlaced(), w.parent(o.Parent).moved)}
		w.parents[id] = world
	}
	return world
}

// Forget says that the object has changed.
func (w *Worlds) Forget(id string) {
	if _, used := w.parents[id]; used {
		w.parents = nil
	}
}

// parentsFirst walks a view in the order of change, but brings forward any parent that would follow its child.
type parentsFirst struct {
	view
	met     map[string]bool // the parents so far; true if brought forward
	waiting []*Object       // a child, and then its ancestors
}

func (p *parentsFirst) pop() *Object {
	for len(p.waiting) == 0 {
		o := p.view.pop()
		if o == nil {
			return nil
		}
		if !p.met[o.ID] {
			p.hold(o)
		}
	}
	last := len(p.waiting) - 1
	o := p.waiting[last]
	p.waiting = p.waiting[:last]
	return o
}

func (p *parentsFirst) hold(o *Object) {
	p.waiting = append(p.waiting, o)
	if _, met := p.met[o.Parent]; met || o.Parent == "" {
		return
	}
	if p.met == nil {
		p.met = map[string]bool{}
	}
	at := p.find(o.Parent)
	if p.met[o.Parent] = at >= p.next; at >= p.next {
		p.hold(p.versions.list[at].object)
	}
}
