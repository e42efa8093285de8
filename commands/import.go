package commands

import (
	"errors"
	"fmt"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/scene"
)

// CheckImport returns the replacement for objects from outside, in any order, if a player could have built them.
func CheckImport(mapID string, objects []*scene.Object, properties scene.Properties) (*Replacement, error) {
	if err := checkID("the map id", mapID); err != nil {
		return nil, AsRefusal(err)
	}
	properties, err := checkedProperties("", properties)
	if err != nil {
		return nil, AsRefusal(fmt.Errorf("the map's properties: %w", err))
	}
	r := &Replacement{Objects: make([]*scene.Object, len(objects)), Properties: properties, Cause: state.ByImport}
	d := newDraft(scene.New(), scene.Stamp{})
	for i, object := range objects {
		if r.Objects[i], err = checkedObject(object); err == nil && d.get(object.ID) != nil {
			err = errors.New("its id is used twice")
		}
		if err != nil {
			return nil, numbered("object", i, object.ID, err)
		}
		d.set(r.Objects[i])
	}
	tree := newTreeCheck(d)
	for i, object := range r.Objects {
		if _, err := tree.check(scene.Edit{After: object}); err != nil {
			return nil, numbered("object", i, object.ID, err)
		}
	}
	r.splitLeaves(d)
	return r, nil
}

// checkedObject copies only an object that it has to alter, as an import may be large.
func checkedObject(o *scene.Object) (*scene.Object, error) {
	if err := checkID("its id", o.ID); err != nil {
		return nil, err
	}
	if o.Deleted {
		gone := scene.Gone(o.ID)
		gone.Model = o.Model
		return gone, nil
	}
	if o.External() && (o.Parent != "" || len(o.Properties) > 0) {
		return nil, errors.New("without an asset it can have no parent and no properties")
	}
	change, _ := scene.Diff(nil, o)
	change.Properties = nil
	if err := checkChange(&change); err != nil || len(o.Properties) == 0 {
		return o, err
	}
	checked := *o
	var err error
	checked.Properties, err = checkedProperties(o.ID, o.Properties)
	return &checked, err
}

func checkedProperties(id string, properties scene.Properties) (scene.Properties, error) {
	changes, err := checkProperties(properties)
	if err != nil {
		return nil, err
	}
	properties = scene.Properties(nil).With(changes)
	return properties, checkPropertySizes(id, properties)
}
