package admin

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// Edit is a protocol.Change as JSON. Batches bring these, and webhooks send them. What is absent stays as it is.
type Edit struct {
	Op           string         `json:"op"`
	ID           string         `json:"id,omitempty"`
	Asset        string         `json:"asset,omitempty"`
	Type         string         `json:"type,omitempty"`
	MeshCollider *bool          `json:"meshCollider,omitempty"`
	Rigidbody    *bool          `json:"rigidbody,omitempty"`
	Parent       *string        `json:"parent,omitempty"`
	Position     []*float32     `json:"position,omitempty"`
	Rotation     []*float32     `json:"rotation,omitempty"`
	Scale        []*float32     `json:"scale,omitempty"`
	World        bool           `json:"world,omitempty"`
	Properties   fileProperties `json:"properties,omitempty"`
	Unset        []string       `json:"unset,omitempty"`
}

var ops = []string{protocol.ChangeUpdate: "update", protocol.ChangeCreate: "create", protocol.ChangeDelete: "delete"}

// EditOf returns a resolved change as JSON.
func EditOf(c protocol.Change) Edit {
	e := Edit{Op: ops[c.Kind], ID: c.Object}
	if c.Kind == protocol.ChangeCreate {
		e.Asset, e.Type, e.MeshCollider, e.Rigidbody = c.Model.Asset, c.Model.Type, &c.Model.MeshCollider, &c.Model.Rigidbody
	}
	if c.HasParent {
		e.Parent = &c.Parent
	}
	if c.HasPosition {
		e.Position = numbers(&c.Position)
	}
	if c.HasRotation {
		e.Rotation = numbers(&c.Rotation)
	}
	if c.HasScale {
		e.Scale = numbers(&c.Scale)
	}
	var set scene.Properties
	for _, p := range c.Properties {
		if p.Value == "" {
			e.Unset = append(e.Unset, p.Key)
		} else {
			set = append(set, p)
		}
	}
	e.Properties = set.JSON()
	return e
}

// change refuses members that would have no effect. The rules check ids, keys and sizes.
func (e *Edit) change() (protocol.Change, error) {
	kind := slices.Index(ops, e.Op)
	if kind < 0 {
		return protocol.Change{}, errors.New(`"op" must be "create", "update" or "delete"`)
	}
	c := protocol.Change{
		Kind: protocol.ChangeKind(kind), Object: e.ID, World: e.World, Properties: e.Properties.read(),
		HasParent: e.Parent != nil, HasPosition: e.Position != nil, HasRotation: e.Rotation != nil, HasScale: e.Scale != nil,
	}
	if c.HasParent {
		c.Parent = *e.Parent
	}
	for _, key := range e.Unset {
		if e.Properties[key] != nil {
			return c, fmt.Errorf(`%.40q is in both "properties" and "unset"`, key)
		}
		c.Properties = append(c.Properties, protocol.Property{Key: key})
	}
	switch {
	case c.Kind == protocol.ChangeCreate:
		c.Model = modelOf(e.Asset, e.Type, e.MeshCollider, e.Rigidbody)
	case e.Asset != "" || e.Type != "" || e.MeshCollider != nil || e.Rigidbody != nil:
		return c, errors.New(`only a "create" has "asset", "type", "meshCollider" or "rigidbody"`)
	case c.Kind == protocol.ChangeDelete && (c.HasParent || c.HasPosition || c.HasRotation || c.HasScale || len(c.Properties) > 0):
		return c, errors.New(`a "delete" has only an "id"`)
	}
	err := cmp.Or(
		readVector("position", e.Position, &c.Position),
		readVector("rotation", e.Rotation, &c.Rotation),
		readVector("scale", e.Scale, &c.Scale))
	return c, err
}
