package commands

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/mapweave/mapweave/geometry"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// firstCopyID is far above the ids that people type. The ids of copies fit an int32, which is all that some clients read.
const firstCopyID = 1_000_000_000

func (t *turn) Duplicate(m *protocol.Duplicate) error {
	roots, err := t.topmost(m.Objects)
	if err != nil {
		return err
	}
	var changes []protocol.Change
	var selection []string
	d, newID, copyOf := t.draft(), t.freshIDs(), map[string]string{}
	for _, root := range roots {
		for _, id := range d.subtree(root) {
			if len(changes) == protocol.MaxChanges {
				return errTooManyChanges
			}
			o := *d.get(id)
			copyOf[id] = newID()
			if o.ID = copyOf[id]; id != root {
				o.Parent = copyOf[o.Parent]
			} else {
				shifted := geometry.Dragged(t.worldOf(id), &protocol.Drag{Translation: m.Offset})
				o.Transform, _ = geometry.Moved(d.worlds.Parent(o.Parent), o.Transform, shifted)
				selection = append(selection, o.ID)
			}
			change, _ := scene.Diff(nil, &o)
			changes = append(changes, change)
		}
	}
	if err := t.change("Duplicate", changes); err != nil {
		return err
	}
	return t.selectThese(selection, false)
}

// topmost returns those of the objects, or else of the selection, that are not inside another of them.
func (t *turn) topmost(objects []string) (roots []string, err error) {
	if len(objects) == 0 {
		objects = t.state.Locks.Selection(t.user())
	}
	switch {
	case len(objects) == 0:
		return nil, ErrNotHolder
	case len(objects) > protocol.MaxSelection:
		return nil, errSelectionTooLarge
	}
	objects = slices.Compact(slices.Sorted(slices.Values(objects)))
	listed := func(id string) bool {
		_, found := slices.BinarySearch(objects, id)
		return found
	}
	for _, id := range objects {
		if err := t.checkSelectable(id, false); err != nil {
			return nil, err
		}
		if t.get(id).External() {
			return nil, errSavedObject.about(id)
		}
		if !slices.ContainsFunc(scene.Ancestors(t.get, id), listed) {
			roots = append(roots, id)
		}
	}
	return roots, nil
}

// freshIDs counts up from a start that follows from the moment, so a decision can be repeated.
func (t *turn) freshIDs() func() string {
	const span = math.MaxInt32 - firstCopyID + 1
	next := rand.New(rand.NewPCG(t.state.Seq, uint64(t.Now))).IntN(span)
	return func() string {
		for {
			next = (next + 1) % span
			if id := strconv.Itoa(firstCopyID + next); t.get(id) == nil && t.state.Locks.Holder(id) == "" {
				return id
			}
		}
	}
}
