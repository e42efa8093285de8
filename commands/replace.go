package commands

import (
	"cmp"
	"errors"
	"slices"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// maxLostNamed bounds a report, which must fit one message between nodes.
const maxLostNamed = 400

// Replacement asks that the scene become these objects, by a restore, an import or a revert.
type Replacement struct {
	Objects    []*scene.Object // in any order
	Leaves     Leaves          // more of them
	Properties scene.Properties
	// Partial leaves alone the objects that are not named. The map's properties then count only as an object with the empty id.
	Partial bool
	// Unchanged is the log position from which the replacement was worked out, or zero.
	Unchanged uint64

	Cause  state.Cause
	Causer string // empty for the server
}

// Report says what a replacement did.
type Report struct {
	Before, Seq             uint64 // the log positions on either side of it
	Created, Moved, Deleted int    // Moved includes changes of parent and properties
	// Lost names objects that could not be brought back, because only the map server knew them.
	Lost      []string
	LostCount int // Lost stops at a few hundred
}

func (t *turn) replace() error {
	if t.StoreAway {
		return ErrStoreAway
	}
	r := t.Replacement
	if t.overtaken(r) {
		return errOvertaken
	}
	leaves, err := r.Leaves.unpack()
	if err != nil {
		return err
	}
	t.Report = &Report{Before: t.state.Seq}
	for _, frame := range t.state.Drags() {
		t.drop(frame.User)
	}
	if !r.Partial {
		t.removeUnwanted(leaves)
		t.replaceObject(&scene.Object{Properties: r.Properties})
	}
	for _, to := range r.Objects {
		t.replaceObject(to)
	}
	t.replaceLeaves(leaves)
	edits, changes, err := t.draft().finish()
	if r.Unchanged != 0 && (errors.Is(err, ErrDeleted) || errors.Is(err, ErrCycle) || errors.Is(err, ErrTooDeep)) {
		return errOvertaken // the tree around the objects has changed
	}
	if err == nil {
		err = cmp.Or(t.checkRoom(t.withCreates(edits, leaves)), t.claimFor(changes))
	}
	for _, run := range leaves {
		err = cmp.Or(err, t.claimFor(run))
	}
	if err != nil {
		return err
	}
	deletions := len(changes)
	for deletions > 0 && changes[deletions-1].Kind == protocol.ChangeDelete {
		deletions--
	}
	t.logReplacement(append(slices.Insert(leaves, 0, changes[:deletions]), changes[deletions:]))
	t.Report.Seq = t.state.Seq + uint64(len(t.Events))
	return nil
}

// logReplacement logs runs of changes as one result. It copies them only if they are few.
func (t *turn) logReplacement(runs [][]protocol.Change) {
	count := 0
	for _, run := range runs {
		t.Report.count(run)
		count += len(run)
	}
	if count <= protocol.MaxChanges {
		runs = [][]protocol.Change{slices.Concat(runs...)}
	}
	for _, run := range runs {
		batch := protocol.Batch{Header: t.as(protocol.ServerUser), Changes: run}
		if count -= len(run); len(run) > 0 {
			t.logBatch(batch, t.Replacement.Cause, cmp.Or(t.Replacement.Causer, protocol.ServerUser)).More = count > 0
		}
	}
}

func (t *turn) removeUnwanted(leaves [][]protocol.Change) {
	wanted := map[string]bool{}
	want := func(id string) {
		if t.state.Scene.Get(id) != nil {
			wanted[id] = true
		}
	}
	for _, to := range t.Replacement.Objects {
		want(to.ID)
	}
	for _, run := range leaves {
		for i := range run {
			want(run[i].Object)
		}
	}
	for _, from := range t.state.Scene.Objects() {
		switch {
		case wanted[from.ID]:
		case from.External() && t.Replacement.Cause == state.ByRestore:
			// At that moment it stood as in the saved map.
			t.Report.lose(from.ID)
		default:
			t.replaceObject(scene.Gone(from.ID))
		}
	}
}

func (t *turn) replaceObject(to *scene.Object) {
	d := t.draft()
	from := d.get(to.ID)
	if from == nil && t.state.Scene.Cleared().Seq != 0 {
		// A MapInit has taken the saved map with it.
		from = scene.Gone(to.ID)
	}
	if !scene.Reachable(from, to) {
		// What has taken its id stays, but perhaps not that one's parent.
		if t.Report.lose(to.ID); from.Parent != "" {
			d.put(from.At("", t.state.Picture().Flat(from.ID).Transform))
		}
	} else if change, differs := scene.Diff(from, to); differs {
		d.apply(&change)
	}
}

func (r *Report) count(changes []protocol.Change) {
	for i := range changes {
		switch change := &changes[i]; {
		case change.Kind == protocol.ChangeCreate:
			r.Created++
		case change.Kind == protocol.ChangeDelete:
			r.Deleted++
		case change.Object != "":
			r.Moved++
		}
	}
}

func (r *Report) lose(id string) {
	if r.LostCount++; r.LostCount <= maxLostNamed {
		r.Lost = append(r.Lost, id)
	}
}
