package revert

import (
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

//go:generate go run ../gen -schema step.xml -go step_gen.go -package revert

// Steps is edits in a stored form, which holds only what they changed.
type Steps []byte

// Append adds an edit.
func (s Steps) Append(edit scene.Edit) Steps {
	before, after := edit.Before, edit.After
	done, differs := scene.Diff(before, after)
	if !differs {
		return s
	}
	if done.Kind == protocol.ChangeUpdate {
		done.Model, done.Parent, done.HasParent = after.Model, after.Parent, scene.Places(&done)
	}
	if before == nil && done.Kind == protocol.ChangeCreate {
		before = scene.Gone(after.ID)
	}
	made := step{Done: done, Reversible: scene.Reachable(after, before)}
	if after.Deleted {
		made.Deletion = after.Removed.Seq
	} else if before != nil && before.Deleted {
		made.Deletion = before.Removed.Seq
	}
	if made.Reversible {
		made.Undone, _ = scene.Diff(after, before)
	}
	return made.AppendFrame(s)
}

func (s Steps) each(visit func(*step)) error {
	var next step
	for len(s) > 0 {
		_, body, rest, err := protocol.NextFrame(s)
		if err == nil {
			err = next.Decode(body)
		}
		if err != nil {
			return err
		}
		visit(&next)
		s = rest
	}
	return nil
}

// standing returns the part of Undone that takes back only what is still as the step left it, and whether that is all of it.
// An object's place counts as one thing, and each property as another.
// What the step removed stays away if someone else has wiped the map since.
func (s *step) standing(o *scene.Object, wiped bool) (undo protocol.Change, some, all bool) {
	done := &s.Done
	switch {
	case done.Kind == protocol.ChangeDelete:
		// The object may have come back since, and been deleted by someone else.
		same := o.Deleted && !wiped && (o.Removed.Seq == 0 || o.Removed.Seq == s.Deletion)
		return s.Undone, same, same
	case done.Kind == protocol.ChangeCreate:
		same := scene.Same(o, scene.After(nil, done, &scene.Stamp{}))
		return s.Undone, same, same
	case !o.Live() || o.Model != done.Model:
		return undo, false, false
	}
	undo, all = protocol.Change{Object: done.Object}, true
	if scene.Places(done) {
		if all = o.Parent == done.Parent && scene.Overlaid(o.Transform, done) == o.Transform; all {
			undo, undo.Properties = s.Undone, nil
		}
	}
	// Both changes name the same keys, in order.
	for i, left := range done.Properties {
		if o.Properties.Get(left.Key) == left.Value && (left.Value != "" || !wiped || o.ID != "") {
			undo.Properties = append(undo.Properties, s.Undone.Properties[i])
		} else {
			all = false
		}
	}
	return undo, scene.Places(&undo) || len(undo.Properties) > 0, all
}
