package commands

import (
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// The commands for one object are logged as they came, since text clients must hear them so.

func (t *turn) AssetCreate(m *protocol.AssetCreate) error {
	if old := t.get(m.Object); old.Live() {
		if !old.Repeats(m) {
			return ErrExists
		}
		t.Echo = true
		return nil
	}
	t.drop(t.state.Locks.Holder(m.Object)) // or that drag would carry off what the message places
	change, _ := scene.ChangeOf(m)
	t.draft().apply(&change)
	if _, _, err := t.finish(); err != nil {
		return err
	}
	return t.accept()
}

func (t *turn) AssetMove(m *protocol.AssetMove) error {
	object := t.get(m.Object)
	switch {
	case !t.state.Locks.Holds(m.User, m.Object):
		return ErrNotHolder
	case object.Live() && object.Parent == "":
		return t.accept()
	}
	change, _ := scene.ChangeOf(m)
	change.World = true
	if err := resolve(t.draft(), change, t.rules.HasSavedMap(t.state)); err != nil {
		return err
	}
	if _, _, err := t.finish(); err != nil {
		return err
	}
	if e := t.log(m); object != nil {
		e.Changes = []protocol.Change{{Object: m.Object}}
		scene.SetTransform(&e.Changes[0], t.get(m.Object).Transform)
	}
	return t.done()
}

func (t *turn) AssetDelete(m *protocol.AssetDelete) error {
	if !t.state.Locks.Holds(m.User, m.Object) {
		return ErrNotHolder
	}
	change, _ := scene.ChangeOf(m)
	if err := resolve(t.draft(), change, true); err != nil {
		return err
	}
	changes, err := t.finishStep()
	if err != nil {
		return err
	}
	if len(changes) == 1 {
		return t.accept()
	}
	last := t.logBatch(protocol.Batch{Header: t.asSender(), Changes: changes}, state.ByPlayer, "")
	last.Command, last.Changes = m, last.Command.(*protocol.Batch).Changes
	return t.done()
}

func (t *turn) MapInit(*protocol.MapInit) error {
	for _, holder := range t.state.Locks.Holders() {
		t.releaseAll(holder)
	}
	return t.accept()
}
