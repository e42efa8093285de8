package state

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/mapweave/mapweave/lock"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
	"github.com/mapweave/mapweave/store"
)

// typicalObjectSize spares most of the copying as a snapshot grows.
const typicalObjectSize = 128

// Capture notes the state as it is, cheaply. The function that it returns does
// the encoding, and may run later and on another goroutine.
func (s *State) Capture() func() store.Snapshot {
	head := storedHead{Seq: s.Seq, At: s.At, Origin: s.Origin, MadeHere: s.MadeHere, Imported: s.Imported}
	data := appendStamp(head.AppendFrame([]byte{formatVersion}), s.Scene.Cleared())
	for _, p := range s.Players() {
		data = p.Seat.AppendFrame((&storedPlayer{Join: protocol.Text(p.Join), Seq: p.Seq}).AppendFrame(data))
	}
	for _, held := range s.Locks.All() {
		data = (*storedLock)(&held).AppendFrame(data)
	}
	for _, client := range slices.Sorted(maps.Keys(s.cursors)) {
		c := s.cursors[client]
		data = (&storedCursor{Client: client, Serial: c.serial, At: c.at, Dragging: c.dragging, Gaps: c.gaps}).AppendFrame(data)
	}
	for _, user := range slices.Sorted(maps.Keys(s.trails)) {
		data = appendTrail(data, user, s.trails[user])
	}
	objects := s.Scene.Objects()
	return func() store.Snapshot {
		data := slices.Grow(data, len(objects)*typicalObjectSize)
		for _, object := range objects {
			data = AppendObject(data, object)
		}
		data = (&storedEnd{Objects: uint32(len(objects))}).AppendFrame(data)
		return store.Snapshot{Seq: head.Seq, At: head.At, Data: data}
	}
}

// ReadSnapshot is the inverse of Capture.
func ReadSnapshot(snapshot store.Snapshot) (*State, error) {
	r := objectReader{frameReader: openFrames(snapshot.Data)}
	s := New()
	var head storedHead
	r.check(head.Decode(r.body(head.ID())))
	s.Seq, s.At, s.Origin, s.MadeHere, s.Imported = head.Seq, head.At, head.Origin, head.MadeHere, head.Imported
	s.Scene.Clear(r.stamp())
	for r.at(idStoredPlayer) {
		if p := r.player(); p != nil {
			s.players[p.Join.User] = p
		}
	}
	for r.at(idStoredLock) {
		var held storedLock
		r.check(held.Decode(r.body(held.ID())))
		s.Locks.Take(lock.Lock(held))
	}
	for r.at(idStoredCursor) {
		var c storedCursor
		r.check(c.Decode(r.body(c.ID())))
		s.cursors[c.Client] = cursor{serial: c.Serial, at: c.At, dragging: c.Dragging, gaps: c.Gaps}
	}
	for r.at(idStoredTrail) {
		user, t := r.trail()
		s.trails[user] = t
	}
	for r.at(idStoredObject) {
		s.Scene.Put(r.object())
	}
	var end storedEnd
	r.check(end.Decode(r.body(end.ID())))
	if int(end.Objects) != s.Scene.Known() {
		r.check(errors.New("objects are missing"))
	}
	if r.err != nil {
		return nil, fmt.Errorf("snapshot %d cannot be read: %w", snapshot.Seq, r.err)
	}
	return s, nil
}

func (r *objectReader) player() *Player {
	var stored storedPlayer
	var seat Seat
	r.check(stored.Decode(r.body(stored.ID())))
	r.check(seat.Decode(r.body(seat.ID())))
	command, _ := protocol.ParseText(stored.Join)
	join, ok := command.(*protocol.PlayerJoin)
	if !ok {
		r.check(errors.New("a player has no valid PlayerJoin"))
		return nil
	}
	return &Player{Join: join, Seq: stored.Seq, Seat: seat}
}

func appendTrail(data []byte, user string, t *trail) []byte {
	undos, redos := t.stacks[Back], t.stacks[Forward]
	data = (&storedTrail{User: user, At: t.at, Dragging: t.dragging, Undos: uint16(len(undos)), Redos: uint16(len(redos))}).AppendFrame(data)
	for _, step := range slices.Concat(undos, redos) {
		data = (&storedStep{HasBefore: step.Before != nil}).AppendFrame(data)
		if step.Before != nil {
			data = AppendObject(data, step.Before)
		}
		data = AppendObject(data, step.After)
	}
	return data
}

func (r *objectReader) trail() (user string, t *trail) {
	var stored storedTrail
	r.check(stored.Decode(r.body(stored.ID())))
	t = &trail{at: stored.At, dragging: stored.Dragging && stored.Undos > 0}
	for direction, count := range [2]uint16{Back: stored.Undos, Forward: stored.Redos} {
		for ; count > 0 && r.err == nil; count-- {
			var shape storedStep
			var before *scene.Object
			r.check(shape.Decode(r.body(shape.ID())))
			if shape.HasBefore {
				before = r.object()
			}
			t.stacks[direction] = append(t.stacks[direction], Step{Before: before, After: r.object()})
		}
	}
	return stored.User, t
}
