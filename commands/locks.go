package commands

import (
	"slices"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// claimFor makes sure that no other player's lock stands in the way of the changes. Looking at the tree as it was
// is enough: whatever comes to stand above an object is a new parent, or was above one.
func (t *turn) claimFor(changes []protocol.Change) error {
	for i := range changes {
		change := &changes[i]
		if err := t.claim(change.Object, change.Kind != protocol.ChangeUpdate || scene.Places(change)); err != nil {
			return err
		}
		if err := t.claim(change.Parent, false); err != nil {
			return err
		}
	}
	return nil
}

// claim clears the object and its ancestors, and with subtree its descendants, of other players' locks.
func (t *turn) claim(id string, subtree bool) error {
	for _, holder := range t.holdersAround(id, subtree) {
		if t.Replacement == nil && !t.idle(holder) {
			return lockedBy(id, holder)
		}
		t.releaseAll(holder)
	}
	return nil
}

// holdersAround returns the other players who hold the object, an ancestor or, with subtree, a descendant.
func (t *turn) holdersAround(id string, subtree bool) []string {
	locks := t.state.Locks
	if id == "" || locks.Len() == locks.Count(t.user()) {
		return nil
	}
	holders := []string{locks.Holder(id)}
	if o := t.state.Scene.Get(id); o != nil && o.Parent != "" {
		holders = append(holders, t.holdersFrom(o.Parent)...)
	}
	if subtree {
		holders = append(holders, locks.HoldersBelow(id)...)
	}
	return slices.DeleteFunc(holders, func(holder string) bool { return holder == "" || holder == t.user() })
}

// holdersFrom returns who holds a parent or its ancestors, and remembers that for its other children.
func (t *turn) holdersFrom(parent string) []string {
	holders, known := t.holdersAbove[parent]
	if known {
		return holders
	}
	for _, id := range append(scene.Ancestors(t.state.Scene.Get, parent), parent) {
		if holder := t.state.Locks.Holder(id); holder != "" {
			holders = append(holders, holder)
		}
	}
	if t.holdersAbove == nil {
		t.holdersAbove = map[string][]string{}
	}
	t.holdersAbove[parent] = holders
	return holders
}

// idle also holds for a lock from the far future, which a wrong clock has stamped.
func (t *turn) idle(holder string) bool {
	since := t.Now - t.state.Locks.Touched(holder)
	return max(since, -since) >= t.rules.LockIdle.Milliseconds()
}

// releaseAll returns the event that ends the user's selection, or nil if there is none to end.
func (t *turn) releaseAll(user string) *state.Event {
	if t.released[user] || t.state.Locks.Count(user) == 0 {
		return nil
	}
	if t.released == nil {
		t.released = map[string]bool{}
	}
	t.released[user] = true
	return t.release(user, t.state.Locks.Selection(user))
}

func (t *turn) release(user string, objects []string) *state.Event {
	if len(objects) == 0 {
		return nil
	}
	t.drop(user)
	if len(objects) == 1 {
		return t.log(&protocol.AssetDeselect{Header: t.as(user), Object: objects[0]})
	}
	return t.log(&protocol.Deselect{Header: t.as(user), Objects: objects})
}
