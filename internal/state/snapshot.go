package state

import (
	"slices"

	"github.com/mapweave/mapweave/internal/state/undo"
	"github.com/mapweave/mapweave/lock"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
	"github.com/mapweave/mapweave/store"
)

// stepPiece keeps the frames of any undo step far below the largest size.
const stepPiece = 1 << 20

// Contents is a state as plain lists, which nothing changes.
type Contents struct {
	Seq                uint64
	At                 int64
	MadeHere, Imported bool
	Cleared            scene.Stamp

	Objects  []*scene.Object // in the order of change
	Players  []*Player
	Locks    []lock.Lock
	Requests []LastRequest
	Steps    []undo.Saved

	access   Access
	drags    []*protocol.Drag
	ended    []endedDrag
	absences []Absence
	branches branches
}

// Capture notes the state as it is, cheaply. The function that it returns does
// the encoding, and may run later and on another goroutine.
func (s *State) Capture() func() store.Snapshot {
	c := &Contents{
		Seq: s.Seq, At: s.At, MadeHere: s.MadeHere, Imported: s.Imported, Cleared: s.Scene.Cleared(),
		Objects: append(s.Scene.Objects(), s.Scene.Get("")), Players: s.Players(), Locks: s.Locks.All(), Requests: s.serials.all(), Steps: s.Undo.Save(),
		access: s.Access.clone(), drags: s.Drags(), ended: byUser(s.drags.ended), absences: byUser(s.absences.users), branches: s.branches,
	}
	return c.Snapshot
}

// SnapshotSize is at least the bytes of a snapshot of the state, and for a large one seldom twice as many. It takes no search.
func (s *State) SnapshotSize() int {
	const head, perBranch, perLock, perDrag = 256, 24, 2*protocol.MaxID + 24, protocol.MaxID + 96
	return head + s.Scene.Bytes() + s.Undo.Bytes() + s.roster.bytes + s.serials.bytes + s.Access.size() + s.absences.bytes +
		perBranch*len(s.branches) + perLock*s.Locks.Len() + perDrag*(len(s.drags.open)+len(s.drags.ended))
}

// Snapshot returns the stored form.
func (c *Contents) Snapshot() store.Snapshot {
	const typicalObject = 112 // spares most of the copying as the data grows
	head := storedHead{Seq: c.Seq, At: c.At, MadeHere: c.MadeHere, Imported: c.Imported, Cleared: storedStamp(c.Cleared), Branches: c.branches}
	data := head.AppendFrame(append(make([]byte, 0, 256+len(c.Objects)*typicalObject), formatVersion))
	for _, o := range c.Objects {
		data = AppendObject(data, o)
	}
	for _, p := range c.Players {
		data = p.Seat.AppendFrame((&storedPlayer{Join: p.Join, Text: typedText(p.Join), Seq: p.Seq}).AppendFrame(data))
	}
	for _, held := range c.Locks {
		data = (*storedLock)(&held).AppendFrame(data)
	}
	for _, last := range c.Requests {
		data = last.AppendFrame(data)
	}
	for _, steps := range c.Steps {
		data = appendSteps(data, steps)
	}
	for _, frame := range c.drags {
		data = (&storedDrag{Frame: frame}).AppendFrame(data)
	}
	for _, ended := range c.ended {
		data = ended.AppendFrame(data)
	}
	for _, absence := range c.absences {
		data = absence.AppendFrame(data)
	}
	return store.Snapshot{Seq: c.Seq, At: c.At, Data: new(storedEnd).AppendFrame(c.access.appendFrames(data))}
}

func appendSteps(data []byte, s undo.Saved) []byte {
	data = (&storedSteps{User: s.User, UsedAt: s.UsedAt, Open: s.Open, Gesture: s.Gesture, Label: s.Label, Moving: s.Moving}).AppendFrame(data)
	for i, step := range slices.Concat(s.Undos, s.Redos) {
		for at := 0; at == 0 || at < len(step); at += stepPiece {
			piece := storedStep{Packed: step[at:min(at+stepPiece, len(step))], Redo: i >= len(s.Undos), Continues: at > 0}
			data = piece.AppendFrame(data)
		}
	}
	return data
}
