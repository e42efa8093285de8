package state

import (
	"unique"

	"github.com/mapweave/mapweave/scene"
)

// AppendObject appends the object's stored form.
func AppendObject(data []byte, o *scene.Object) []byte {
	stored := storedObject{
		Object: o.ID, Model: o.Model, Transform: storedTransform(o.Transform), Parent: o.Parent, Properties: o.Properties, Deleted: o.Deleted,
		Displaced: o.Placed != nil, Placed: storedTransform(o.FirstPlace()), Created: storedStamp(o.Created), Moved: storedStamp(o.Moved),
	}
	if o.Edited != nil {
		stored.Edited = storedStamp(*o.Edited)
	}
	if o.Removed != nil {
		stored.Removed = storedStamp(*o.Removed)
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
		objects = append(objects, stored.object())
	}
	return objects, nil
}

func (s *storedObject) object() *scene.Object {
	o := &scene.Object{
		ID: s.Object, Model: s.Model, Transform: scene.Transform(s.Transform), Parent: s.Parent, Properties: s.Properties, Deleted: s.Deleted,
		Created: s.Created.stamp(), Moved: s.Moved.stamp(),
	}
	o.Asset, o.Type = shared(o.Asset), shared(o.Type)
	if s.Displaced {
		o.Placed = new(scene.Transform(s.Placed))
	}
	if s.Edited.Seq != 0 {
		o.Edited = new(s.Edited.stamp())
	}
	if s.Removed.Seq != 0 || s.Deleted {
		o.Removed = new(s.Removed.stamp())
	}
	return o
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
