package admin

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// SceneVersion is the version of the scene file that this program writes and reads.
const SceneVersion = 1

// SceneHead is what a scene file says about itself. An import needs only the version.
type SceneHead struct {
	Version int    `json:"version"`
	Map     string `json:"map"`
	Seq     uint64 `json:"seq"`
	At      int64  `json:"at"`
}

// sceneObject is an object in a scene file. Pointers tell an absent member from a zero.
type sceneObject struct {
	ID           string     `json:"id"`
	Deleted      bool       `json:"deleted,omitempty"`
	External     bool       `json:"external,omitempty"`
	Asset        string     `json:"asset,omitempty"`
	Type         string     `json:"type,omitempty"`
	Position     []*float32 `json:"position,omitempty"`
	Rotation     []*float32 `json:"rotation,omitempty"`
	Scale        []*float32 `json:"scale,omitempty"`
	MeshCollider *bool      `json:"meshCollider,omitempty"`
	Rigidbody    *bool      `json:"rigidbody,omitempty"`
}

// WriteScene writes a scene file, an object a line and sorted by id, so that two of them diff well.
func WriteScene(w io.Writer, head SceneHead, objects []*scene.Object) error {
	head.Version = SceneVersion
	opening, err := json.Marshal(head)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(w, 64<<10)
	_, _ = fmt.Fprintf(out, `%s,"objects":[`, opening[:len(opening)-1]) // Flush reports any error
	separator := "\n"
	for _, object := range slices.SortedFunc(slices.Values(objects), byID) {
		line, err := json.Marshal(fileObject(object))
		if err != nil {
			return err
		}
		_, _ = out.WriteString(separator)
		_, _ = out.Write(line)
		separator = ",\n"
	}
	_, _ = out.WriteString("\n]}\n")
	return out.Flush()
}

func byID(a, b *scene.Object) int {
	return cmp.Or(cmp.Compare(len(a.ID), len(b.ID)), cmp.Compare(a.ID, b.ID))
}

func fileObject(o *scene.Object) sceneObject {
	if o.Deleted {
		return sceneObject{ID: o.ID, Deleted: true}
	}
	numbers := func(v *protocol.Vector) []*float32 { return []*float32{&v.X, &v.Y, &v.Z} }
	written := sceneObject{
		ID: o.ID, External: o.Asset == "", Asset: o.Asset, Type: o.Type,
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
	o.Scale = protocol.Vector{X: 1, Y: 1, Z: 1}
	err := cmp.Or(
		readVector("position", f.Position, &o.Position),
		readVector("rotation", f.Rotation, &o.Rotation),
		readVector("scale", f.Scale, &o.Scale))
	if f.External {
		if f.Asset != "" {
			return nil, errors.New(`an "external" object has no "asset"`)
		}
		return o, err
	}
	o.Model = scene.Model{
		Asset: f.Asset, Type: f.Type,
		MeshCollider: f.MeshCollider == nil || *f.MeshCollider,
		Rigidbody:    f.Rigidbody == nil || *f.Rigidbody,
	}
	return o, cmp.Or(checkMember("asset", f.Asset), checkMember("type", f.Type), err)
}

func checkMember(name, id string) error {
	if err := protocol.CheckID(id); err != nil {
		return fmt.Errorf("%q: %w", name, err)
	}
	return nil
}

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
