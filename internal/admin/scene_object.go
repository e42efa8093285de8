package admin

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// sceneObject is an object in a scene file. Pointers tell an absent member from a zero.
type sceneObject struct {
	ID           string         `json:"id"`
	Deleted      bool           `json:"deleted,omitempty"`
	External     bool           `json:"external,omitempty"`
	Asset        string         `json:"asset,omitempty"`
	Type         string         `json:"type,omitempty"`
	Parent       string         `json:"parent,omitempty"`
	Position     []*float32     `json:"position,omitempty"`
	Rotation     []*float32     `json:"rotation,omitempty"`
	Scale        []*float32     `json:"scale,omitempty"`
	MeshCollider *bool          `json:"meshCollider,omitempty"`
	Rigidbody    *bool          `json:"rigidbody,omitempty"`
	Properties   fileProperties `json:"properties,omitempty"`
}

func fileObject(o *scene.Object) sceneObject {
	if o.Deleted {
		return sceneObject{ID: o.ID, Deleted: true}
	}
	written := sceneObject{
		ID: o.ID, External: o.Asset == "", Asset: o.Asset, Type: o.Type, Parent: o.Parent, Properties: o.Properties.JSON(),
		Position: numbers(&o.Position), Rotation: numbers(&o.Rotation), Scale: numbers(&o.Scale),
	}
	if !written.External {
		written.MeshCollider, written.Rigidbody = &o.MeshCollider, &o.Rigidbody
	}
	return written
}

// object checks what the file says, and fills in the defaults.
func (f *sceneObject) object() (*scene.Object, error) {
	if err := checkMember("id", f.ID); err != nil {
		return nil, err
	}
	o := &scene.Object{ID: f.ID, Deleted: f.Deleted}
	if f.Deleted {
		return o, nil
	}
	if f.Position == nil {
		return nil, errors.New(`"position" is missing`)
	}
	if f.Parent != "" {
		if err := checkMember("parent", f.Parent); err != nil {
			return nil, err
		}
	}
	o.Parent, o.Properties = f.Parent, f.Properties.read()
	o.Scale = protocol.Vector{X: 1, Y: 1, Z: 1}
	err := cmp.Or(
		readVector("position", f.Position, &o.Position),
		readVector("rotation", f.Rotation, &o.Rotation),
		readVector("scale", f.Scale, &o.Scale))
	if f.External {
		if f.Asset != "" || f.Parent != "" || len(f.Properties) > 0 {
			return nil, errors.New(`an "external" object has no "asset", "parent" or "properties"`)
		}
		return o, err
	}
	o.Model = modelOf(f.Asset, f.Type, f.MeshCollider, f.Rigidbody)
	return o, cmp.Or(checkMember("asset", f.Asset), checkMember("type", f.Type), err)
}

func modelOf(asset, kind string, meshCollider, rigidbody *bool) scene.Model {
	return scene.Model{Asset: asset, Type: kind, MeshCollider: meshCollider == nil || *meshCollider, Rigidbody: rigidbody == nil || *rigidbody}
}

func checkMember(name, id string) error {
	if id == "" {
		return fmt.Errorf("%q is missing or empty", name)
	}
	if err := protocol.CheckID(id); err != nil {
		return fmt.Errorf("%q: %w", name, err)
	}
	return nil
}

func numbers(v *protocol.Vector) []*float32 { return []*float32{&v.X, &v.Y, &v.Z} }

func readVector(name string, numbers []*float32, into *protocol.Vector) error {
	if numbers == nil {
		return nil
	}
	if len(numbers) != 3 || slices.Contains(numbers, nil) {
		return fmt.Errorf("%q must be three numbers, as in [1.5, 0, 2]", name)
	}
	*into = protocol.Vector{X: *numbers[0], Y: *numbers[1], Z: *numbers[2]}
	return nil
}

// fileProperties is properties as a JSON object.
type fileProperties map[string]json.RawMessage

// read leaves out the spaces that a formatter may have added. The rules check keys and sizes.
func (f fileProperties) read() scene.Properties {
	properties := make([]protocol.Property, 0, len(f))
	for key, value := range f {
		var compact bytes.Buffer
		_ = json.Compact(&compact, value) // the decoder has checked it
		properties = append(properties, protocol.Property{Key: key, Value: compact.String()})
	}
	return scene.Properties(nil).With(properties)
}
