package commands

import (
	"slices"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

var errSelectionTooLarge = tooLarge("a selection", protocol.MaxSelection, "objects")

func (t *turn) AssetSelect(m *protocol.AssetSelect) error {
	// The contract lets an unknown id be selected on any map. Moving it is what a map without a saved one refuses.
	if err := t.prepareSelect([]string{m.Object}, false, true); err != nil {
		return err
	}
	return t.accept()
}

func (t *turn) Select(m *protocol.Select) error {
	if len(m.Objects) > protocol.MaxSelection {
		return errSelectionTooLarge
	}
	return t.selectThese(m.Objects, m.Add)
}

func (t *turn) selectThese(objects []string, add bool) error {
	objects = slices.Compact(slices.Sorted(slices.Values(objects)))
	added := slices.DeleteFunc(slices.Clone(objects), func(id string) bool { return t.state.Locks.Holds(t.user(), id) })
	if add && t.state.Locks.Count(t.user())+len(added) > protocol.MaxSelection {
		return errSelectionTooLarge
	}
	if err := t.prepareSelect(objects, add, t.rules.HasSavedMap(t.state)); err != nil {
		return err
	}
	// With nothing new it still renews the selection.
	t.log(&protocol.Select{Header: t.asSender(), Objects: added, Add: true}).Silent = len(added) == 0
	return nil
}

// prepareSelect frees the objects, which are sorted, and unless they are added, releases the rest of the selection.
func (t *turn) prepareSelect(objects []string, add, allowUnknown bool) error {
	for _, id := range objects {
		if err := t.checkSelectable(id, allowUnknown); err != nil {
			return err
		}
		if err := t.claim(id, true); err != nil {
			return err
		}
	}
	if !add {
		t.release(t.user(), slices.DeleteFunc(t.state.Locks.Selection(t.user()), func(id string) bool {
			_, stays := slices.BinarySearch(objects, id)
			return stays
		}))
	}
	return nil
}

func (t *turn) checkSelectable(id string, allowUnknown bool) error {
	if err := checkID("an object's id", id); err != nil {
		return err
	}
	switch object := t.get(id); {
	case object.Live():
		return nil
	case object != nil:
		return ErrDeleted.about(id)
	case !allowUnknown:
		return ErrUnknownObject.about(id)
	}
	// It may be in the saved map, and enters the scene once it is moved or deleted.
	return t.checkRoom(slices.Values([]scene.Edit{{After: &scene.Object{ID: id}}}))
}

func (t *turn) AssetDeselect(m *protocol.AssetDeselect) error {
	if !t.state.Locks.Holds(m.User, m.Object) {
		return ErrNotHolder
	}
	return t.accept()
}

func (t *turn) Deselect(m *protocol.Deselect) error {
	if len(m.Objects) > protocol.MaxSelection {
		return errSelectionTooLarge
	}
	held := t.state.Locks.Selection(m.User)
	if len(m.Objects) > 0 {
		held = slices.Compact(slices.Sorted(slices.Values(m.Objects)))
		held = slices.DeleteFunc(held, func(id string) bool { return !t.state.Locks.Holds(m.User, id) })
	}
	t.release(m.User, held)
	return t.done()
}
