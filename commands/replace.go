package commands

import (
	"errors"
	"fmt"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// maxLostNamed bounds a report, which must fit one message between nodes.
const maxLostNamed = 400

// Replacement asks that the scene become these objects, by a restore or an import.
type Replacement struct {
	Objects []*scene.Object
	Cause   state.Cause
}

// Report says what a replacement did.
type Report struct {
	Before, Seq             uint64 // the log positions on either side of it
	Created, Moved, Deleted int
	// Lost names objects that could not be brought back, because only the map server knew them.
	Lost      []string
	LostCount int // Lost stops at a few hundred
}

func (t *turn) replace() error {
	if t.StoreAway {
		return ErrStoreAway
	}
	t.Report = &Report{Before: t.state.Seq}
	wanted, live := make(map[string]bool, len(t.Replacement.Objects)), 0
	for _, to := range t.Replacement.Objects {
		wanted[to.ID] = true
		if to.Live() {
			live++
		}
	}
	if live > t.rules.MaxObjects {
		return ErrTooManyObjects
	}
	for _, from := range t.state.Scene.Objects() {
		switch {
		case wanted[from.ID]:
		case from.External() && t.Replacement.Cause == state.ByRestore:
			// At that moment it stood as in the saved map.
			t.lose(from.ID)
		default:
			t.replaceObject(from, scene.Gone(from.ID))
		}
	}
	for _, to := range t.Replacement.Objects {
		from := t.state.Scene.Get(to.ID)
		if from == nil && t.state.Scene.Cleared().Seq != 0 {
			// A MapInit has taken the saved map with it.
			from = scene.Gone(to.ID)
		}
		t.replaceObject(from, to)
	}
	t.Report.Seq = t.state.Seq + uint64(len(t.Events))
	return nil
}

func (t *turn) replaceObject(from, to *scene.Object) {
	steps, possible := scene.Steps(from, to, t.as(protocol.ServerUser))
	if !possible {
		t.lose(to.ID)
	}
	if len(steps) == 0 {
		return
	}
	if held, ok := t.state.Locks.On(to.ID); ok {
		t.release(held)
	}
	t.logSteps(steps, t.Replacement.Cause, protocol.ServerUser)
	switch steps[len(steps)-1].(type) {
	case *protocol.AssetCreate:
		t.Report.Created++
	case *protocol.AssetMove:
		t.Report.Moved++
	default:
		t.Report.Deleted++
	}
}

func (t *turn) lose(id string) {
	if t.Report.LostCount++; t.Report.LostCount <= maxLostNamed {
		t.Report.Lost = append(t.Report.Lost, id)
	}
}

// CheckImport returns the replacement for objects from outside, if each would make a valid message.
func CheckImport(mapID string, objects []*scene.Object) (*Replacement, error) {
	if err := protocol.CheckID(mapID); err != nil {
		return nil, AsRefusal(fmt.Errorf("the map id: %w", err))
	}
	checked, seen := make([]*scene.Object, len(objects)), make(map[string]bool, len(objects))
	for i, object := range objects {
		err := new(object.MoveMessage(protocol.Header{})).Validate()
		if err == nil && object.Live() && !object.External() {
			err = new(object.CreateMessage(protocol.Header{})).Validate()
		}
		if err == nil && seen[object.ID] {
			err = errors.New("its id is used twice")
		}
		if err != nil {
			return nil, AsRefusal(fmt.Errorf("object %d: %w", i+1, err))
		}
		if checked[i], seen[object.ID] = object, true; object.Deleted {
			checked[i] = scene.Gone(object.ID)
			checked[i].Model = object.Model
		}
	}
	return &Replacement{Objects: checked, Cause: state.ByImport}, nil
}
