package commands

import (
	"errors"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// Drag costs the same for any selection: the objects are first touched when it ends.
func (t *turn) Drag(m *protocol.Drag) error {
	switch open := t.state.Drag(m.User); {
	case m.Number == 0:
		return errors.New("a drag's Number is zero")
	case m.Number == t.state.EndedDrag(m.User):
		// Its motion so far is in the objects, and would count twice.
		return ErrDragOver
	case open != nil && open.Number != m.Number:
		t.drop(m.User)
	}
	return t.accept()
}

func (t *turn) Drop(m *protocol.Drop) error {
	if !m.Cancel {
		t.drop(m.User)
	} else if t.state.Drag(m.User) != nil {
		t.logBatch(protocol.Batch{Header: t.asSender(), Drop: true}, state.ByPlayer, "")
	}
	return t.done()
}

// drop ends the user's drag, if there is one, with a batch of the exact transforms.
func (t *turn) drop(user string) {
	frame := t.state.Drag(user)
	if _, ended := t.dropped[user]; frame == nil || ended {
		return
	}
	var edits []scene.Edit
	batch, picture := protocol.Batch{Header: protocol.Header{User: user, Time: frame.Time}, Drop: true}, t.state.Picture()
	for _, id := range t.state.Locks.Selection(user) {
		edit := scene.Edit{Before: t.state.Scene.Get(id), After: picture.Get(id)}
		if edit.Before == edit.After {
			continue
		}
		if change, differs := scene.Diff(edit.Before, edit.After); differs {
			edits, batch.Changes = append(edits, edit), append(batch.Changes, change)
			t.draft().set(edit.After)
		}
	}
	if t.dropped == nil {
		t.dropped = map[string][]scene.Edit{}
	}
	t.dropped[user] = edits
	t.logBatch(batch, state.ByPlayer, "")
}
