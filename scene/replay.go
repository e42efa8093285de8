package scene

import (
	"math"
	"sort"

	"github.com/mapweave/mapweave/protocol"
)

// Mark is a point in a map's past, by log position or by time. The zero Mark is the beginning.
type Mark struct {
	Seq uint64
	At  int64
}

// Never is a mark that nothing comes after.
var Never = Mark{Seq: math.MaxUint64}

func (m Mark) precedes(s Stamp) bool { return s.Seq > m.Seq && s.At >= m.At }

// Baseline is what a player has already. Each kind of message is sent only if it came after its mark.
type Baseline struct {
	Changes Mark // objects that have not changed since are left out whole
	Creates Mark
	Deletes Mark
	Clear   Mark
	// Upserts says that the player's AssetCreate also updates an object, so no AssetMove need follow one.
	Upserts bool
}

// Since returns the baseline of a player who has everything up to the mark.
func Since(mark Mark) Baseline {
	return Baseline{Changes: mark, Creates: mark, Deletes: mark, Clear: mark}
}

// Replay yields the messages that take a player from a baseline to the scene as it was when
// the replay was made. It shares memory with the scene, so the scene's goroutine must drive it.
type Replay struct {
	// Baseline may be set until the first call of Next.
	Baseline Baseline

	entries []entry
	seq     uint64
	cleared Stamp
	started bool

	due      []protocol.Command
	dueSpace [3]protocol.Command
	remove   protocol.AssetDelete
	create   protocol.AssetCreate
	move     protocol.AssetMove
}

// Replay costs the same whatever the size of the scene.
func (s *Scene) Replay(from Baseline) *Replay {
	r := &Replay{Baseline: from, entries: s.entries, cleared: s.cleared}
	if n := len(s.entries); n > 0 {
		r.seq = s.entries[n-1].object.LastChange().Seq
	}
	return r
}

// Next returns the next message, valid until the following call, or nil at the end.
func (r *Replay) Next() protocol.Command {
	if !r.started {
		r.started = true
		r.entries = r.entries[sort.Search(len(r.entries), func(i int) bool {
			return r.Baseline.Changes.precedes(r.entries[i].object.LastChange())
		}):]
		if r.Baseline.Clear.precedes(r.cleared) {
			// Named as the server's: a client that hears its own MapInit saves the empty map.
			return &protocol.MapInit{Header: protocol.Header{User: protocol.ServerUser, Time: r.cleared.Time, Serial: r.cleared.Seq}}
		}
	}
	for len(r.due) == 0 {
		if len(r.entries) == 0 {
			return nil
		}
		if e := r.entries[0]; e.outdatedAt == 0 || e.outdatedAt > r.seq {
			r.describe(e.object)
		}
		r.entries = r.entries[1:]
	}
	next := r.due[0]
	r.due = r.due[1:]
	return next
}

func (r *Replay) describe(o *Object) {
	r.due = r.dueSpace[:0]
	creates := o.Live() && r.Baseline.Creates.precedes(o.Created)
	// The deletion of an id that lives again goes out only with the creation that follows it.
	if o.Removed != nil && r.Baseline.Deletes.precedes(*o.Removed) && (o.Deleted || creates) {
		r.remove = protocol.AssetDelete{Header: o.Removed.header(), Object: o.ID}
		r.due = append(r.due, &r.remove)
	}
	if creates {
		r.create = o.CreateMessage(o.Created.header())
		r.create.Serial = o.LastChange().Seq
		r.due = append(r.due, &r.create)
	}
	if o.Live() && o.Moved.Seq != 0 && (!creates || !r.Baseline.Upserts) {
		r.move = o.MoveMessage(o.Moved.header())
		r.due = append(r.due, &r.move)
	}
}

func (s Stamp) header() protocol.Header {
	return protocol.Header{User: s.User, Time: s.Time, Serial: s.Seq}
}
