package client

import (
	"encoding/json"
	"maps"

	"github.com/mapweave/mapweave/lock"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// Vector is a position, a rotation in degrees, or a scale.
type Vector = protocol.Vector

// Transform places an object. In a command, a Scale that is left zero means one.
type Transform struct{ Position, Rotation, Scale Vector }

// Object is a thing on the map, where it stands in the world. An empty Asset means that only
// the map server's saved map says what it is, and that it has moved since.
type Object struct {
	Asset, Type             string
	MeshCollider, Rigidbody bool
	Transform
}

func (o Object) model() protocol.Model {
	return protocol.Model{Asset: o.Asset, Type: o.Type, MeshCollider: o.MeshCollider, Rigidbody: o.Rigidbody}
}

func objectOf(o *scene.Object) Object {
	return Object{o.Asset, o.Type, o.MeshCollider, o.Rigidbody, Transform(o.Transform)}
}

// Avatar is another player.
type Avatar struct {
	Nickname           string
	Position, Rotation Vector
}

// Properties is JSON values, sorted by key. It never changes, so it may be kept.
type Properties = scene.Properties

// Scene is the map as the server has told it, with the open drags applied.
// The text protocol tells no rights, parents, properties or states.
type Scene struct {
	Objects map[string]Object     // by id
	Avatars map[string]Avatar     // by user
	States  map[string]Properties // by user
	Locks   map[string]string     // the holder, by object
	Rights  protocol.Rights

	tree       *scene.Scene
	selections *lock.Table
	drags      map[string]*protocol.Drag // by user
}

func newScene() Scene {
	return Scene{
		Objects: map[string]Object{}, Avatars: map[string]Avatar{}, States: map[string]Properties{}, Locks: map[string]string{},
		tree: scene.New(), selections: lock.NewTable(), drags: map[string]*protocol.Drag{},
	}
}

// Clone returns a copy that later changes leave alone.
func (s *Scene) Clone() Scene {
	c := *s
	c.Objects, c.Avatars, c.States, c.Locks = maps.Clone(s.Objects), maps.Clone(s.Avatars), maps.Clone(s.States), maps.Clone(s.Locks)
	if s.tree != nil {
		c.tree, c.selections, c.drags = s.tree.Clone(), s.selections.Clone(), maps.Clone(s.drags)
	}
	return c
}

// Local returns an object's transform within its parent.
func (s *Scene) Local(id string) Transform {
	if o := s.picture().Get(id); o.Live() {
		return Transform(o.Transform)
	}
	return Transform{}
}

// Parent returns the id of an object's parent, or "".
func (s *Scene) Parent(id string) string {
	if o := s.tree.Get(id); o != nil {
		return o.Parent
	}
	return ""
}

// Children returns the ids of an object's children, sorted.
func (s *Scene) Children(id string) []string { return s.tree.Children(id) }

// Properties returns an object's, or for the empty id the map's own.
func (s *Scene) Properties(id string) Properties {
	if o := s.tree.Get(id); o != nil {
		return o.Properties
	}
	return nil
}

// Property decodes one of those into value, and reports whether the key is there.
func (s *Scene) Property(id, key string, value any) (found bool, err error) {
	text := s.Properties(id).Get(key)
	if text == "" {
		return false, nil
	}
	return true, json.Unmarshal([]byte(text), value)
}

// Selection returns the objects that the user holds, sorted.
func (s *Scene) Selection(user string) []string { return s.selections.Selection(user) }

func (s *Scene) picture() *scene.Picture {
	return s.tree.Picture(func(id string) *protocol.Drag { return s.drags[s.Locks[id]] })
}
