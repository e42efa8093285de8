package commands

import (
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

func (t *turn) Undo(m *protocol.Undo) error {
	step, ok := t.state.NextStep(m.User, state.Back)
	if !ok {
		return ErrNothingToUndo
	}
	return t.retrace(step.After, step.Before, state.ByUndo)
}

func (t *turn) Redo(m *protocol.Redo) error {
	step, ok := t.state.NextStep(m.User, state.Forward)
	if !ok {
		return ErrNothingToRedo
	}
	return t.retrace(step.Before, step.After, state.ByRedo)
}

// retrace changes an object that is as the user left it.
func (t *turn) retrace(from, to *scene.Object, cause state.Cause) error {
	if from == nil || to == nil {
		return t.skipStep(ErrOnlySaved)
	}
	held, locked := t.state.Locks.On(to.ID)
	if locked && held.User != t.user() {
		return ErrLocked
	}
	current := t.state.Scene.Get(to.ID)
	if !scene.Same(current, from) {
		return t.skipStep(ErrChangedSince)
	}
	steps, possible := scene.Steps(current, to, t.as(protocol.ServerUser))
	if !possible {
		return t.skipStep(ErrOnlySaved)
	}
	if to.Live() {
		if err := t.roomFor(to.ID); err != nil {
			return err
		}
	} else if locked {
		t.release(held)
	}
	t.logSteps(steps, cause, t.user())
	return t.accept()
}

// skipStep drops a step that can never be taken, which would otherwise block all older ones.
func (t *turn) skipStep(why *Refusal) error {
	t.log(t.Command).Silent = true
	return why
}

func (t *turn) logSteps(steps []protocol.Command, cause state.Cause, causer string) {
	for _, step := range steps {
		e := t.log(step)
		e.Audience, e.Cause, e.Causer = protocol.ToEveryone, cause, causer
	}
}
