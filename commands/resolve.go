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
	case before == nil && !givesWhole(&change):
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
	parent, local, ok := before.Parent, before.Transform, true
	if change.HasParent && change.Parent != parent {
		if parent = change.Parent; parent != "" {
			if _, err := ancestorsUnder(d, change.Object, parent); err != nil {
				return err
			}
		}
		if keepsPlace := change.Kind == protocol.ChangeUpdate && !givesWhole(change); keepsPlace || change.World {
			local, ok = geometry.Local(d.worlds.Parent(parent), d.worlds.Of(before))
		}
	}
	if !change.World || parent == "" {
		local = scene.Overlaid(local, change)
	} else if space := d.worlds.Parent(parent); ok {
		local, ok = geometry.Moved(space, local, scene.Overlaid(geometry.Compose(space, local), change))
	}
	if !ok {
		return ErrFlatParent.about(change.Object)
	}
	scene.SetTransform(change, local)
	return nil
}

func givesWhole(c *protocol.Change) bool { return c.HasPosition && c.HasRotation && c.HasScale }
