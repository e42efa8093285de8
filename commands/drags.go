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
	t.endDrag(m.User, m.Cancel)
	return t.done()
}

// drop ends the user's drag, if there is one, with a batch of the exact transforms.
func (t *turn) drop(user string) { t.endDrag(user, false) }

// endDrag also names the objects that end where they began. Players have seen them elsewhere,
// so whoever misses this event must find them among what has changed.
func (t *turn) endDrag(user string, cancel bool) {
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
		if cancel {
			edit.After = edit.Before
		}
		change, differs := scene.Diff(edit.Before, edit.After)
		if batch.Changes = append(batch.Changes, change); differs {
			edits = append(edits, edit)
			t.draft().set(edit.After)
		}
	}
	if t.dropped == nil {
		t.dropped = map[string][]scene.Edit{}
	}
	t.dropped[user] = edits
	t.logBatch(batch, state.ByPlayer, "")
}
