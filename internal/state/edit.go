package state

import (
	"github.com/mapweave/mapweave/internal/state/undo"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// edit is the one way in which objects change.
func edit(s *State, e *Event) {
	if e.edits == nil {
		e.edits = resultsOf(e, s.Scene)
	}
	for _, changed := range e.edits {
		s.Scene.Put(changed.After)
	}
	keepLocks(s, e)
	step := undo.Edit{Objects: e.edits, More: e.More, Move: e.Command.ID() == protocol.IDAssetMove}
	if batch, ok := e.Command.(*protocol.Batch); ok {
		if step.Label = batch.Label; batch.Drop {
			s.drags.end(e.User(), e.At)
		}
	}
	if e.Cause == ByPlayer && e.User() != protocol.ServerUser && len(e.edits) > 0 {
		s.Undo.Record(e.User(), e.At, step)
	}
}

func resultsOf(e *Event, objects *scene.Scene) []scene.Edit {
	changes := e.ResolvedChanges()
	edits, by := make([]scene.Edit, len(changes)), new(e.stamp())
	for i := range changes {
		before := objects.Get(changes[i].Object)
		edits[i] = scene.Edit{Before: before, After: scene.After(before, &changes[i], by)}
	}
	return edits
}

// keepLocks ends the locks of deleted objects, renews those in use, and follows objects to their new parents.
func keepLocks(s *State, e *Event) {
	carried := map[string]bool{}
	for _, changed := range e.edits {
		id := changed.After.ID
		holder := s.Locks.Holder(id)
		if holder == e.User() {
			s.Locks.Touch(holder, e.At)
		}
		oldParent := ""
		if changed.Before != nil {
			oldParent = changed.Before.Parent
		}
		if changed.After.Deleted {
			s.Locks.Release(holder, id)
		} else if changed.After.Parent != oldParent {
			for _, user := range append(s.Locks.HoldersBelow(id), holder) {
				carried[user] = true
			}
		}
	}
	for user := range carried {
		s.lock(user, s.Locks.Selection(user), s.Locks.Touched(user))
	}
}
