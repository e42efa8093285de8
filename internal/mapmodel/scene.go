// Package mapmodel is for tests: a second, naive account of what editing does, which shares no
// logic with the rules. It works with matrices and whole copies, and is exact only without shear.
package mapmodel

import (
	"fmt"
	"maps"
	"slices"

	"github.com/mapweave/mapweave/geometry"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// Object is a live object.
type Object struct {
	Model      protocol.Model
	Parent     string
	Local      Matrix
	Properties map[string]string
}

// NewObject takes an object as the product has it.
func NewObject(model protocol.Model, parent string, local geometry.Transform, properties []protocol.Property) Object {
	return Object{Model: model, Parent: parent, Local: MatrixOf(local)}.with(properties)
}

func (o Object) with(changes []protocol.Property) Object {
	properties := map[string]string{}
	maps.Copy(properties, o.Properties)
	for _, p := range changes {
		if properties[p.Key] = p.Value; p.Value == "" {
			delete(properties, p.Key)
		}
	}
	o.Properties = properties
	return o
}

// Scene is objects by id. The empty id has the map's properties.
type Scene map[string]Object

// SceneOf takes a scene as the product has it.
func SceneOf(objects []*scene.Object, properties scene.Properties) Scene {
	m := Scene{"": NewObject(protocol.Model{}, "", scene.Transform{}, properties)}
	for _, o := range objects {
		if o.Live() {
			m[o.ID] = NewObject(o.Model, o.Parent, o.Transform, o.Properties)
		}
	}
	return m
}

// World returns an object's matrix.
func (s Scene) World(id string) Matrix {
	if id == "" {
		return MatrixOf(geometry.Identity)
	}
	return s.World(s[id].Parent).times(s[id].Local)
}

func (s Scene) setWorld(id string, world Matrix) {
	o := s[id]
	o.Local = s.World(o.Parent).inverse().times(world)
	s[id] = o
}

// within reports whether the object is the other one or inside it.
func (s Scene) within(id, other string) bool {
	return id != "" && (id == other || s.within(s[id].Parent, other))
}

// Compare names a difference between the scenes, if there is one beyond rounding.
func (s Scene) Compare(got Scene) error {
	if a, b := slices.Sorted(maps.Keys(s)), slices.Sorted(maps.Keys(got)); !slices.Equal(a, b) {
		return fmt.Errorf("the objects are %q, not %q", b, a)
	}
	for id, want := range s {
		o := got[id]
		if o.Model != want.Model || o.Parent != want.Parent || !maps.Equal(o.Properties, want.Properties) || !got.World(id).near(s.World(id)) {
			return fmt.Errorf("object %q is %v, not %v", id, o, want)
		}
	}
	return nil
}

// CompareScreen is Compare for a client without a tree.
func (s Scene) CompareScreen(got Screen) error {
	if len(got) != len(s)-1 {
		return fmt.Errorf("the screen has %d objects, not %d", len(got), len(s)-1)
	}
	for id, o := range got {
		if want, ok := s[id]; !ok || o.Model != want.Model || !o.Local.near(s.World(id)) {
			return fmt.Errorf("the screen has object %q as %v, not %v at %v", id, o, want.Model, s.World(id))
		}
	}
	return nil
}

// Screen follows Asset messages as a plain game client does.
type Screen map[string]Object

// Hear ignores a creation of what it has, and a move of what it lacks.
func (s Screen) Hear(command protocol.Command) {
	switch m := command.(type) {
	case *protocol.MapInit:
		clear(s)
	case *protocol.AssetDelete:
		delete(s, m.Object)
	case *protocol.AssetCreate:
		if _, has := s[m.Object]; !has {
			s[m.Object] = created(m)
		}
	case *protocol.AssetMove:
		if o, has := s[m.Object]; has {
			o.Local = MatrixOf(geometry.Transform{Position: m.Position, Rotation: m.Rotation, Scale: m.Scale})
			s[m.Object] = o
		}
	}
}

func created(m *protocol.AssetCreate) Object {
	model := protocol.Model{Asset: m.Asset, Type: m.Type, MeshCollider: m.MeshCollider, Rigidbody: m.Rigidbody}
	return NewObject(model, "", geometry.Transform{Position: m.Position, Rotation: m.Rotation, Scale: m.Scale}, nil)
}
