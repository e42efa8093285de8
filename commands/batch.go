package commands

import (
	"cmp"
	"iter"
	"slices"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/internal/state/undo"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// idsPerObject bounds the ids that a map remembers, deleted ones included, as a multiple of MaxObjects.
const idsPerObject = 4

func (t *turn) Batch(m *protocol.Batch) error { return t.change(m.Label, m.Changes) }

// change is how a handler edits the map. The changes mean what they do in a player's Batch, are checked
// in the same way, and are logged as one: that puts them in replays, exports, history and undo.
func (t *turn) change(label string, changes []protocol.Change) error {
	changes, err := checkBatch(label, changes)
	if err != nil {
		return err
	}
	if err := t.claimFor(changes); err != nil {
		return err
	}
	for _, change := range changes {
		if err := resolve(t.draft(), change, t.rules.HasSavedMap(t.state)); err != nil {
			return err
		}
	}
	if changes, err = t.finishStep(); err != nil {
		return err
	}
	t.logBatch(protocol.Batch{Header: t.asSender(), Label: label, Changes: changes}, state.ByPlayer, "")
	return t.done()
}

// finishStep is finish for an edit that its author must be able to undo.
func (t *turn) finishStep() ([]protocol.Change, error) {
	edits, changes, err := t.finish()
	if err == nil && undo.Size(edits) > undo.MaxStepBytes {
		return nil, tooLarge("one step", undo.MaxStepBytes, "bytes to undo")
	}
	return changes, err
}

// finish resolves the draft, if the map has room for it. Every edit that can make a map grow passes here.
func (t *turn) finish() ([]scene.Edit, []protocol.Change, error) {
	edits, changes, err := t.draft().finish()
	if err == nil {
		err = t.checkRoom(slices.Values(edits))
	}
	return edits, changes, err
}

// checkRoom lets a map that is over a limit, as after a change of settings, shrink or stay as it is.
func (t *turn) checkRoom(edits iter.Seq[scene.Edit]) error {
	var live, known, bytes int
	for edit := range edits {
		if edit.Before == nil {
			known++
		}
		if edit.Before.Live() {
			live--
		}
		if edit.After.Live() {
			live++
		}
		// Stamps are left out, so that a full map can still be rearranged and emptied.
		if edit.After.Live() && !edit.Before.Live() {
			bytes += edit.After.Size() - edit.Before.Size()
		} else if edit.Before != nil {
			bytes += edit.After.Properties.Size() - edit.Before.Properties.Size()
		}
	}
	objects, most := t.state.Scene, t.rules.MaxObjects
	switch {
	case live > 0 && objects.Live()+live > most, known > 0 && objects.Known()+known > idsPerObject*most:
		return ErrTooManyObjects
	case bytes > 0 && objects.Bytes()+bytes > cmp.Or(t.rules.MaxMapBytes, DefaultMaxMapBytes):
		return ErrMapTooLarge
	}
	return nil
}

// logBatch logs resolved changes, in several events if one record could not hold them.
// It returns the last, or nil if there was nothing to log.
func (t *turn) logBatch(whole protocol.Batch, cause state.Cause, causer string) (last *state.Event) {
	for rest := whole.Changes; len(rest) > 0 || whole.Drop && last == nil; {
		count := 0
		for bytes := 0; count < len(rest) && bytes < protocol.MaxBatchBytes; count++ {
			bytes += scene.ChangeSize(&rest[count])
		}
		part := whole
		part.Changes, rest = rest[:count:count], rest[count:]
		last = t.log(&part)
		last.Cause, last.Causer, last.More = cause, causer, len(rest) > 0
	}
	return last
}
