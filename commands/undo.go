package commands

import (
	"errors"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/internal/state/undo"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

func (t *turn) GestureBegin(m *protocol.GestureBegin) error {
	if err := checkName("the label", m.Label); err != nil {
		return err
	}
	return t.accept()
}

func (t *turn) GestureEnd(*protocol.GestureEnd) error { return t.accept() }

func (t *turn) Undo(m *protocol.Undo) error {
	step, ok := t.state.Undo.Next(m.User, undo.Back, t.dropped[m.User])
	if !ok {
		return ErrNothingToUndo
	}
	return t.retrace(step.Label, step.Forth, step.Back, state.ByUndo)
}

func (t *turn) Redo(m *protocol.Redo) error {
	step, ok := t.state.Undo.Next(m.User, undo.Forward, t.dropped[m.User])
	if !ok {
		return ErrNothingToRedo
	}
	return t.retrace(step.Label, step.Back, step.Forth, state.ByRedo)
}

// retrace makes the wanted changes, if the objects are as the last ones left them.
func (t *turn) retrace(label string, last, wanted []protocol.Change, cause state.Cause) error {
	if len(wanted) == 0 {
		return t.skipStep(ErrOnlySaved)
	}
	if err := t.claimFor(wanted); err != nil {
		return err
	}
	for i := range wanted {
		id := wanted[i].Object
		now := t.get(id)
		if now.Live() == (last[i].Kind == protocol.ChangeDelete) || !scene.Same(now, scene.After(now, &last[i], &scene.Stamp{})) {
			return t.skipStep(ErrChangedSince.about(id))
		}
		t.draft().apply(&wanted[i])
		if checkPropertySizes(id, t.get(id).Properties) != nil {
			return t.skipStep(ErrChangedSince.about(id))
		}
	}
	edits, changes, err := t.finish()
	switch {
	case errors.Is(err, ErrTooManyObjects), errors.Is(err, ErrMapTooLarge):
		return err
	case err != nil:
		// Others have built on the step, or taken away what it stood on.
		return t.skipStep(ErrChangedSince.about(AsRefusal(err).Object))
	}
	var doomed []string
	for _, edit := range edits {
		if edit.After.Deleted && t.state.Locks.Holds(t.user(), edit.After.ID) {
			doomed = append(doomed, edit.After.ID)
		}
	}
	t.release(t.user(), doomed)
	t.logBatch(protocol.Batch{Header: t.as(protocol.ServerUser), Label: label, Changes: changes}, cause, t.user())
	return t.accept()
}

// skipStep drops a step that can never be taken, which would otherwise block all older ones.
func (t *turn) skipStep(why *Refusal) error {
	t.log(t.Command).Silent = true
	t.standing = len(t.Events)
	return why
}
