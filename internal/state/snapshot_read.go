package state

import (
	"errors"
	"fmt"
	"io"

	"github.com/mapweave/mapweave/internal/state/undo"
	"github.com/mapweave/mapweave/lock"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
	"github.com/mapweave/mapweave/store"
)

var errMisplaced = errors.New("a frame is out of place")

// ReadSnapshot is the inverse of Capture. It does not validate, and passes over frames that it does not know.
func ReadSnapshot(snapshot store.Snapshot) (*State, error) {
	r := snapshotReader{state: New(), object: &scene.Object{}}
	if err := r.read(snapshot.Data); err != nil {
		return nil, fmt.Errorf("snapshot %d cannot be read: %w", snapshot.Seq, err)
	}
	// Locks come last, as they need the objects' ancestors.
	for _, held := range r.locks {
		r.state.lock(held.User, []string{held.Object}, held.Touched)
	}
	for _, steps := range r.steps {
		r.state.Undo.Load(steps)
	}
	return r.state, nil
}

type snapshotReader struct {
	state  *State
	rest   []byte
	object *scene.Object // the last one read
	locks  []lock.Lock
	steps  []undo.Saved
}

func (r *snapshotReader) read(data []byte) (err error) {
	var head storedHead
	if data, err = checkVersion(data); err != nil {
		return err
	}
	if r.rest, err = readFrame(data, &head); err != nil {
		return err
	}
	if head.Revision > revision {
		return ErrNewer
	}
	s := r.state
	s.Seq, s.At, s.MadeHere, s.Imported, s.branches = head.Seq, head.At, head.MadeHere, head.Imported, head.Branches
	s.Scene.Clear(head.Cleared.stamp())
	for {
		id, body, rest, err := protocol.NextFrame(r.rest)
		if errors.Is(err, io.EOF) {
			return io.ErrUnexpectedEOF
		}
		if r.rest = rest; err != nil || id == idStoredEnd {
			return err
		}
		frame, err := Decode(id, body)
		if err == nil {
			err = r.add(frame)
		}
		if err != nil {
			return err
		}
	}
}

func (r *snapshotReader) add(frame protocol.Packet) (err error) {
	switch s := r.state; f := frame.(type) {
	case *storedObject:
		r.object = f.object(r.object)
		s.Scene.Put(r.object)
	case *storedPlayer:
		join, ok := f.Join.(*protocol.PlayerJoin)
		if !ok {
			return errMisplaced
		}
		player := &Player{Join: join, Seq: f.Seq}
		join.Text = f.Text
		r.rest, err = readFrame(r.rest, &player.Seat)
		s.roster.add(player)
	case *storedAccess:
		s.Access.Managed, s.Access.Private, s.Access.Deleted = true, f.Private, f.Deleted
	case *storedRole:
		s.Access.Roles[f.User] = f.Role
	case *Ban:
		s.Access.Bans[f.User] = *f
	case *storedLock:
		r.locks = append(r.locks, lock.Lock(*f))
	case *LastRequest:
		s.serials.put(*f)
	case *storedSteps:
		r.steps = append(r.steps, undo.Saved{User: f.User, UsedAt: f.UsedAt, Open: f.Open, Gesture: f.Gesture, Label: f.Label, Moving: f.Moving})
	case *storedStep:
		return r.addStep(f)
	case *storedDrag:
		drag, ok := f.Frame.(*protocol.Drag)
		if !ok {
			return errMisplaced
		}
		s.drags.open[drag.User] = drag
	case *Absence:
		s.absences.put(*f)
	case *endedDrag:
		s.drags.ended[f.User] = *f
	}
	return err
}

func (r *snapshotReader) addStep(f *storedStep) error {
	if len(r.steps) == 0 {
		return errMisplaced
	}
	stack := &r.steps[len(r.steps)-1].Undos
	if f.Redo {
		stack = &r.steps[len(r.steps)-1].Redos
	}
	if last := len(*stack) - 1; f.Continues && last >= 0 {
		(*stack)[last] = append((*stack)[last], f.Packed...)
	} else {
		*stack = append(*stack, f.Packed)
	}
	return nil
}
