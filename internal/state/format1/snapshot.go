package format1

import (
	"errors"
	"fmt"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/internal/state/undo"
	"github.com/mapweave/mapweave/lock"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
	"github.com/mapweave/mapweave/store"
)

// Snapshot converts a snapshot, with its scene, players, locks, serials and undo steps.
func Snapshot(snapshot store.Snapshot) (store.Snapshot, error) {
	r := newReader(snapshot.Data)
	r.open(idHead)
	c := state.Contents{Seq: r.u64(), At: r.i64()}
	r.i64() // the time of the first record, which branches have replaced
	c.MadeHere, c.Imported, c.Cleared = r.flag(), r.flag(), readStamp(r)
	for r.at(idPlayer) {
		c.Players = append(c.Players, readPlayer(r))
	}
	for r.at(idLock) {
		c.Locks = append(c.Locks, lock.Lock{Object: r.text(), User: r.text(), Touched: r.i64()})
	}
	for r.at(idSerial) {
		last := state.LastRequest{Client: r.u64(), Serial: r.u64(), At: r.i64(), MovesFollow: r.flag()}
		for range r.u16() {
			last.Gaps = append(last.Gaps, r.u64())
		}
		c.Requests = append(c.Requests, last)
	}
	for r.at(idSteps) {
		c.Steps = append(c.Steps, readSteps(r))
	}
	for r.at(idObject) {
		c.Objects = append(c.Objects, readObject(r))
	}
	if r.open(idEnd); int(r.u32()) != len(c.Objects) {
		r.fail(errors.New("objects are missing"))
	}
	if r.err != nil {
		return snapshot, fmt.Errorf("snapshot %d cannot be read: %w", snapshot.Seq, r.err)
	}
	snapshot.Data = c.Snapshot().Data
	return snapshot, nil
}

func readPlayer(r *reader) *state.Player {
	command, _ := protocol.ParseText(r.text())
	join, ok := command.(*protocol.PlayerJoin)
	if !ok {
		r.fail(errors.New("a player has no valid PlayerJoin"))
		return nil
	}
	join.Serial = r.u64()
	return &state.Player{Join: join, Seq: join.Serial, Seat: readSeat(r)}
}

func readSteps(r *reader) undo.Saved {
	saved := undo.Saved{User: r.text(), UsedAt: r.i64()}
	dragging, undos, redos := r.flag(), r.u16(), r.u16()
	for i := 0; i < undos+redos && r.err == nil; i++ {
		var edit scene.Edit
		if r.open(idStep); r.flag() {
			r.open(idObject)
			edit.Before = readObject(r)
		}
		r.open(idObject)
		if edit.After = readObject(r); i >= undos {
			saved.Redos = append(saved.Redos, undo.Pack(edit))
			continue
		}
		if saved.Undos = append(saved.Undos, undo.Pack(edit)); dragging {
			saved.Open, saved.Moving = true, edit.After.ID
		}
	}
	return saved
}

func readObject(r *reader) *scene.Object {
	o := &scene.Object{ID: r.text(), Model: scene.Model{Asset: r.text(), Type: r.text(), MeshCollider: r.flag(), Rigidbody: r.flag()}}
	deleted := r.flag()
	o.Transform = readTransform(r)
	if r.flag() {
		o.Placed = new(readTransform(r))
	}
	created, moved, removed := r.flag(), r.flag(), r.flag()
	if created {
		o.Created = new(readStamp(r))
	}
	if moved {
		o.Moved = new(readStamp(r))
	}
	if removed {
		o.Removed, o.Deleted = new(readStamp(r)), deleted
	}
	return o
}

func readTransform(r *reader) scene.Transform {
	return scene.Transform{Position: r.vector(), Rotation: r.vector(), Scale: r.vector()}
}

func readStamp(r *reader) scene.Stamp {
	r.open(idStamp)
	return scene.Stamp{User: r.text(), Time: r.i64(), Seq: r.u64(), At: r.i64()}
}
