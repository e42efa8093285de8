package state

import (
	"unique"

	"github.com/mapweave/mapweave/scene"
)

// AppendObject appends the object's stored form.
func AppendObject(data []byte, o *scene.Object) []byte {
	stored := storedObject{
		Object: o.ID, Model: o.Model, Transform: storedTransform(o.Transform), Parent: o.Parent, Properties: o.Properties, Deleted: o.Deleted,
		Displaced: o.Placed != nil, Placed: storedTransform(o.FirstPlace()), Created: storedStamp(o.Created.Get()), Moved: storedStamp(o.Moved.Get()),
		Edited: storedStamp(o.Edited.Get()), Removed: storedStamp(o.Removed.Get()),
	}
	return stored.AppendFrame(data)
}

// ReadObjects reads what calls of AppendObject wrote.
func ReadObjects(data []byte) (objects []*scene.Object, err error) {
	var stored storedObject
	for len(data) > 0 {
		if data, err = readFrame(data, &stored); err != nil {
			return nil, err
		}
		objects = append(objects, stored.object(&scene.Object{}))
	}
	return objects, nil
}

// object shares the stamps that it has in common with the object before it, as those of one batch do.
func (s *storedObject) object(previous *scene.Object) *scene.Object {
	o := &scene.Object{
		ID: s.Object, Model: s.Model, Transform: scene.Transform(s.Transform), Parent: s.Parent, Properties: s.Properties, Deleted: s.Deleted,
		Created: s.Created.like(previous.Created), Moved: s.Moved.like(previous.Moved), Edited: s.Edited.like(previous.Edited),
	}
	o.Asset, o.Type = shared(o.Asset), shared(o.Type)
	if s.Displaced {
		o.Placed = new(scene.Transform(s.Placed))
	}
	if s.Removed.Seq != 0 || s.Deleted {
		o.Removed = new(s.Removed.stamp())
	}
	return o
}

// like returns nil for "never", and the other stamp if that is equal.
func (s storedStamp) like(other *scene.Stamp) *scene.Stamp {
	switch scene.Stamp(s) {
	case scene.Stamp{}:
		return nil
	case other.Get():
		return other
	}
	return new(s.stamp())
}

func (s storedStamp) stamp() scene.Stamp {
	s.User = shared(s.User)
	return scene.Stamp(s)
}

// shared keeps few copies of the few users, assets and types that a map's many objects name.
func shared(name string) string {
	if name == "" {
		return ""
	}
	return unique.Make(name).Value()
}
