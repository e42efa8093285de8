package commands

import (
	"github.com/mapweave/mapweave/geometry"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// resolve drafts a change as it was asked for: a deletion with its subtree, and a transform in the parent's space.
// With savedMap, an id that the log has never named may be moved or deleted.
func resolve(d *draft, change protocol.Change, savedMap bool) error {
	id, before := change.Object, d.get(change.Object)
	switch {
	case change.Kind == protocol.ChangeCreate:
		if before.Live() {
			return ErrExists.about(id)
		}
		before = &scene.Object{Transform: geometry.Identity}
	case before == nil && !savedMap:
		return ErrUnknownObject.about(id)
	case before != nil && before.Deleted:
		return ErrDeleted.about(id)
	case change.Kind == protocol.ChangeDelete:
		for _, doomed := range d.subtree(id) {
			d.apply(&protocol.Change{Kind: protocol.ChangeDelete, Object: doomed})
		}
		return nil
	case before == nil && !scene.GivesWhole(&change):
		return ErrUnknownObject.about(id)
	case id != "" && (before == nil || before.External()):
		if change.Parent != "" || len(change.Properties) > 0 {
			return errSavedObject.about(id)
		}
		d.apply(&change)
		return nil
	}
	if scene.Places(&change) {
		if err := place(d, before, &change); err != nil {
			return err
		}
	}
	d.apply(&change)
	return checkPropertySizes(id, d.get(id).Properties)
}

// place turns the change's transform into a whole local one.
func place(d *draft, before *scene.Object, change *protocol.Change) error {
	if change.HasParent && change.Parent != before.Parent && change.Parent != "" {
		if _, err := ancestorsUnder(d, change.Object, change.Parent); err != nil {
			return err
		}
	}
	if !d.worlds.Place(before, change) {
		return ErrFlatParent.about(change.Object)
	}
	return nil
}
