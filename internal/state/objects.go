package state

import (
	"github.com/mapweave/mapweave/scene"
)

// AppendObject appends the object's stored form.
func AppendObject(data []byte, o *scene.Object) []byte {
	stored := storedObject{
		Object: o.ID, Asset: o.Asset, Type: o.Type, MeshCollider: o.MeshCollider, Rigidbody: o.Rigidbody, Deleted: o.Deleted,
		Position: o.Position, Rotation: o.Rotation, Scale: o.Scale,
		Displaced: o.Placed != o.Transform, PlacedPosition: o.Placed.Position, PlacedRotation: o.Placed.Rotation, PlacedScale: o.Placed.Scale,
		HasCreated: o.Created.Seq != 0, HasMoved: o.Moved.Seq != 0, HasRemoved: o.Removed != nil,
	}
	data = stored.AppendFrame(data)
	if stored.HasCreated {
		data = appendStamp(data, o.Created)
	}
	if stored.HasMoved {
		data = appendStamp(data, o.Moved)
	}
	if stored.HasRemoved {
		data = appendStamp(data, *o.Removed)
	}
	return data
}

func appendStamp(data []byte, stamp scene.Stamp) []byte {
	return (*storedStamp)(&stamp).AppendFrame(data)
}

// ReadObjects reads what calls of AppendObject wrote.
func ReadObjects(data []byte) ([]*scene.Object, error) {
	r := objectReader{frameReader: frameReader{rest: data}}
	var objects []*scene.Object
	for len(r.rest) > 0 && r.err == nil {
		objects = append(objects, r.object())
	}
	return objects, r.err
}

// objectReader keeps one copy of the few users, assets and types that a map's many objects name.
type objectReader struct {
	frameReader
	names map[string]string
}

func (r *objectReader) shared(name string) string {
	if known, ok := r.names[name]; ok {
		return known
	}
	if r.names == nil {
		r.names = map[string]string{}
	}
	r.names[name] = name
	return name
}

func (r *objectReader) stamp() scene.Stamp {
	var stored storedStamp
	r.check(stored.Decode(r.body(stored.ID())))
	stored.User = r.shared(stored.User)
	return scene.Stamp(stored)
}

func (r *objectReader) object() *scene.Object {
	var s storedObject
	r.check(s.Decode(r.body(s.ID())))
	o := &scene.Object{
		ID: s.Object, Deleted: s.Deleted && s.HasRemoved,
		Model:     scene.Model{Asset: r.shared(s.Asset), Type: r.shared(s.Type), MeshCollider: s.MeshCollider, Rigidbody: s.Rigidbody},
		Transform: scene.Transform{Position: s.Position, Rotation: s.Rotation, Scale: s.Scale},
	}
	o.Placed = o.Transform
	if s.Displaced {
		o.Placed = scene.Transform{Position: s.PlacedPosition, Rotation: s.PlacedRotation, Scale: s.PlacedScale}
	}
	if s.HasCreated {
		o.Created = r.stamp()
	}
	if s.HasMoved {
		o.Moved = r.stamp()
	}
	if s.HasRemoved {
		o.Removed = new(r.stamp())
	}
	return o
}
