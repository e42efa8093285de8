package history

import (
	"cmp"
	"maps"
	"slices"

	"github.com/mapweave/mapweave/internal/revert"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
)

// notebook gathers events into lines.
type notebook struct {
	open    map[string]*draft // by user: the line that their next edit may extend
	more    *draft            // the line of an event that goes on in the next
	caused  *draft            // the line of this group's restore or import, which in a migrated log has a record for each object
	changed []*draft          // since takeChanged
}

func newNotebook(open []part) *notebook {
	n := &notebook{open: map[string]*draft{}}
	for _, p := range open {
		n.open[p.User] = resume(p)
	}
	return n
}

// add takes an event that has been applied to s, and returns the number of its edits. s may be nil unless it is an edit.
func (n *notebook) add(e *state.Event, s *state.State) int {
	told := Describe(e)
	if e.Part == 0 || e.Cause == state.ByPlayer {
		n.caused = nil
	}
	d := cmp.Or(n.more, n.caused, n.extended(e, told.User))
	if told.Action == "" {
		return 0
	}
	if e.Command.ID() == protocol.IDAccessEdit {
		// A role or a hand-over first brings the creator list up to date, which is no deed of its own.
		n.changed = slices.DeleteFunc(n.changed, func(d *draft) bool {
			return d.FirstSeq == e.Seq-uint64(e.Part) && (d.Action == addCreator || d.Action == removeCreator)
		})
	}
	if d == nil {
		d = &draft{part: part{Line: told, Open: opens(e)}}
		if d.Open != closed {
			n.open[told.User] = d
		}
	}
	if n.more = nil; e.More {
		n.more = d
	}
	if e.Cause != state.ByPlayer {
		n.caused = d
	}
	if !d.changed {
		d.changed, n.changed = true, append(n.changed, d)
	}
	return d.add(e, s, told.Action)
}

// extended returns the line that the event would extend, and closes the one that it ends.
func (n *notebook) extended(e *state.Event, user string) *draft {
	d := n.open[user]
	if d != nil && goesOn(d.Open, e) {
		if d.Open == inDrag && e.Command.ID() == protocol.IDBatch {
			delete(n.open, user)
		}
		return d
	}
	if begin, ok := e.Command.(*protocol.GestureBegin); ok {
		n.open[user] = &draft{part: part{Line: Line{User: user, Label: begin.Label}, Open: inGesture}}
	} else if !e.Silent {
		delete(n.open, user)
	}
	return nil
}

func opens(e *state.Event) opening {
	if e.Cause == state.ByPlayer {
		switch e.Command.(type) {
		case *protocol.AssetMove:
			return inMoves
		case *protocol.Drag:
			return inDrag
		}
	}
	return closed
}

func goesOn(open opening, e *state.Event) bool {
	if e.Cause != state.ByPlayer {
		return false
	}
	switch m := e.Command.(type) {
	case *protocol.AssetMove, *protocol.Drag:
		return open == inGesture || open == opens(e)
	case *protocol.Batch:
		return open == inGesture || open == inDrag && m.Drop
	case *protocol.AssetCreate, *protocol.AssetDelete, *protocol.AssetSelect, *protocol.AssetDeselect, *protocol.Select, *protocol.Deselect:
		return open == inGesture
	}
	return false
}

// takeChanged returns the lines that have changed since the last call, and each one's new steps.
func (n *notebook) takeChanged() (parts []part, steps []revert.Steps) {
	slices.SortFunc(n.changed, func(a, b *draft) int { return cmp.Compare(a.End, b.End) })
	for _, d := range n.changed {
		p, made := d.current(), d.takeSteps()
		p.StepBytes = len(made)
		parts, steps = append(parts, p), append(steps, made)
	}
	n.changed = nil
	return parts, steps
}

func (n *notebook) openParts() (open []part) {
	for _, user := range slices.Sorted(maps.Keys(n.open)) {
		open = append(open, n.open[user].current())
	}
	return open
}
