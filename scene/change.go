package scene

import (
	"github.com/mapweave/mapweave/geometry"
	"github.com/mapweave/mapweave/protocol"
)

// After returns what a resolved change makes of an object, which is nil if its id is unknown.
// It neither calculates nor checks, so every fold of a log agrees bit for bit.
func After(before *Object, change *protocol.Change, by *Stamp) *Object {
	next := Object{ID: change.Object}
	if before != nil {
		next = *before
	}
	switch change.Kind {
	case protocol.ChangeDelete:
		next.Deleted, next.Removed, next.Parent, next.Properties, next.Edited = true, by, "", nil, nil
	case protocol.ChangeCreate:
		if before.Live() {
			next.Removed = by
		}
		placed := Overlaid(geometry.Identity, change)
		next = Object{
			ID: next.ID, Model: change.Model, Transform: placed, Parent: change.Parent,
			Properties: Properties(nil).With(change.Properties), Created: by, Removed: next.Removed,
		}
	default:
		if change.HasParent {
			next.Parent = change.Parent
		}
		// A change without parts says that the object has been seen elsewhere.
		if Places(change) || len(change.Properties) == 0 {
			first := next.FirstPlace()
			if next.Transform, next.Moved = Overlaid(next.Transform, change), by; next.Transform == first {
				next.Placed = nil
			} else if next.Placed == nil {
				next.Placed = new(first)
			}
		}
		if len(change.Properties) > 0 {
			next.Properties, next.Edited = next.Properties.With(change.Properties), by
		}
	}
	return &next
}

// Places reports whether the change names a parent or a part of a transform.
func Places(change *protocol.Change) bool {
	return change.HasParent || change.HasPosition || change.HasRotation || change.HasScale
}

// Overlaid returns the transform with the parts that the change gives.
func Overlaid(t Transform, change *protocol.Change) Transform {
	if change.HasPosition {
		t.Position = change.Position
	}
	if change.HasRotation {
		t.Rotation = change.Rotation
	}
	if change.HasScale {
		t.Scale = change.Scale
	}
	return t
}

// SetTransform makes the change give all three parts of the transform.
func SetTransform(change *protocol.Change, t Transform) {
	change.HasPosition, change.HasRotation, change.HasScale = true, true, true
	change.Position, change.Rotation, change.Scale = t.Position, t.Rotation, t.Scale
}

// Reachable reports whether a change can turn one state of an object into the other.
// None can bring back what only the map server's saved map describes.
func Reachable(from, to *Object) bool {
	return to != nil && (to.Deleted || !to.External() || from == nil || from.Live() && from.External())
}

// Diff returns the least resolved change from one state of an object to another that is Reachable.
func Diff(from, to *Object) (change protocol.Change, differs bool) {
	change.Object = to.ID
	switch {
	case to.Deleted:
		change.Kind = protocol.ChangeDelete
		return change, from.Live() || from == nil && to.External()
	case from == nil && to.External():
		SetTransform(&change, to.Transform)
		return change, true
	case !from.Live() || from.Model != to.Model:
		change.Kind, change.Model, from = protocol.ChangeCreate, to.Model, &Object{Transform: geometry.Identity}
	}
	if from.Parent != to.Parent {
		change.HasParent, change.Parent = true, to.Parent
	}
	if from.Position != to.Position {
		change.HasPosition, change.Position = true, to.Position
	}
	if from.Rotation != to.Rotation {
		change.HasRotation, change.Rotation = true, to.Rotation
	}
	if from.Scale != to.Scale {
		change.HasScale, change.Scale = true, to.Scale
	}
	change.Properties = from.Properties.changesTo(to.Properties)
	return change, change.Kind == protocol.ChangeCreate || Places(&change) || len(change.Properties) > 0
}

// Merge returns one change that does what two resolved changes of one object do in turn.
func Merge(first, second protocol.Change) protocol.Change {
	if second.Kind != protocol.ChangeUpdate {
		return second
	}
	if second.HasParent {
		first.HasParent, first.Parent = true, second.Parent
	}
	t := Overlaid(Transform{Position: first.Position, Rotation: first.Rotation, Scale: first.Scale}, &second)
	first.HasPosition, first.Position = first.HasPosition || second.HasPosition, t.Position
	first.HasRotation, first.Rotation = first.HasRotation || second.HasRotation, t.Rotation
	first.HasScale, first.Scale = first.HasScale || second.HasScale, t.Scale
	if len(second.Properties) > 0 {
		first.Properties = overwritten(first.Properties, second.Properties)
	}
	return first
}

// ChangeSize is at least the bytes of the change's encoding.
func ChangeSize(c *protocol.Change) int {
	size := 56 + len(c.Object) + len(c.Model.Asset) + len(c.Model.Type) + len(c.Parent)
	return size + Properties(c.Properties).Bytes() + 10*len(c.Properties)
}
