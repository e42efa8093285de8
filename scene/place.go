package scene

import (
	"github.com/mapweave/mapweave/geometry"
	"github.com/mapweave/mapweave/protocol"
)

// Place turns the transform of a change, as it was asked for, into a whole local one. Before is the
// object so far, or for a creation one at the identity. It fails under a parent whose scale is zero.
func (w *Worlds) Place(before *Object, change *protocol.Change) (ok bool) {
	parent, local, ok := before.Parent, before.Transform, true
	if change.HasParent && change.Parent != parent {
		parent = change.Parent
		if keepsPlace := change.Kind == protocol.ChangeUpdate && !GivesWhole(change); keepsPlace || change.World {
			local, ok = geometry.Local(w.Parent(parent), w.Of(before))
		}
	}
	if !change.World || parent == "" {
		local = Overlaid(local, change)
	} else if space := w.Parent(parent); ok {
		local, ok = geometry.Moved(space, local, Overlaid(geometry.Compose(space, local), change))
	}
	if ok {
		SetTransform(change, local)
	}
	return ok
}

// GivesWhole reports whether the change has all three parts of a transform.
func GivesWhole(c *protocol.Change) bool { return c.HasPosition && c.HasRotation && c.HasScale }
