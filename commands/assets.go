package commands

import (
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/lock"
	"github.com/mapweave/mapweave/protocol"
)

// idsPerObject bounds the deleted ids that a map remembers, as a multiple of MaxObjects.
const idsPerObject = 4

func (t *turn) AssetCreate(m *protocol.AssetCreate) error {
	if old := t.state.Scene.Get(m.Object); old.Live() {
		if !old.Repeats(m) {
			return ErrExists
		}
		t.Echo = true
		return nil
	}
	if err := t.roomFor(m.Object); err != nil {
		return err
	}
	return t.accept()
}

func (t *turn) AssetSelect(m *protocol.AssetSelect) error {
	if object := t.state.Scene.Get(m.Object); object != nil && object.Deleted {
		return ErrDeleted
	}
	// An unknown id may be in the saved map, and enters the scene once it is moved or deleted.
	if err := t.roomFor(m.Object); err != nil {
		return err
	}
	if held, ok := t.state.Locks.On(m.Object); ok && held.User != m.User {
		if t.Now-held.Touched < t.rules.LockIdle.Milliseconds() {
			return ErrLocked
		}
		t.release(held)
	}
	if own, ok := t.state.Locks.HeldBy(m.User); ok && own.Object != m.Object {
		t.release(own)
	}
	return t.accept()
}

func (t *turn) AssetDeselect(m *protocol.AssetDeselect) error { return t.acceptFromHolder(m.Object) }

func (t *turn) AssetMove(m *protocol.AssetMove) error { return t.acceptFromHolder(m.Object) }

func (t *turn) AssetDelete(m *protocol.AssetDelete) error { return t.acceptFromHolder(m.Object) }

func (t *turn) MapInit(*protocol.MapInit) error {
	for _, held := range t.state.Locks.All() {
		t.release(held)
	}
	return t.accept()
}

func (t *turn) acceptFromHolder(object string) error {
	if !t.state.Locks.Holds(t.user(), object) {
		return ErrNotHolder
	}
	return t.accept()
}

func (t *turn) release(held lock.Lock) *state.Event {
	return t.log(&protocol.AssetDeselect{Header: t.as(held.User), Object: held.Object})
}

func (t *turn) roomFor(id string) error {
	objects := t.state.Scene
	switch object := objects.Get(id); {
	case object.Live():
		return nil
	case objects.Live() >= t.rules.MaxObjects, object == nil && objects.Known() >= idsPerObject*t.rules.MaxObjects:
		return ErrTooManyObjects
	}
	return nil
}
