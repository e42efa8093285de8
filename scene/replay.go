package scene

import "github.com/mapweave/mapweave/protocol"

// Replay yields the Asset messages that take a player from a baseline to the scene as it was when the
// replay was made, flat and in world space. It shares memory with the scene, so the scene's goroutine must drive it.
type Replay struct {
	// Baseline may be set until the first call of Next.
	Baseline Baseline

	objects view
	worlds  *Worlds // nil if no object has a parent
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
	r := &Replay{Baseline: from, objects: s.versions.view(), cleared: s.cleared}
	if len(s.children) > 0 {
		r.worlds = NewWorlds(r.objects.get)
	}
	return r
}

// Next returns the next message, valid until the following call, or nil at the end.
func (r *Replay) Next() protocol.Command {
	if !r.started {
		r.started = true
		// In a tree, an object that has not changed may still have moved with its parent.
		if r.worlds == nil {
			r.objects.skipTo(r.Baseline.Changes.Seq)
		}
		if r.Baseline.Clear.precedes(r.cleared) {
			// Named as the server's: a client that hears its own MapInit saves the empty map.
			return &protocol.MapInit{Header: protocol.Header{User: protocol.ServerUser, Time: r.cleared.Time, Serial: r.cleared.Seq}}
		}
	}
	for len(r.due) == 0 {
		o := r.objects.pop()
		if o == nil {
			return nil
		}
		if o = r.flat(o); r.Baseline.Changes.precedes(o.LastChange()) {
			r.describe(o)
		}
	}
	next := r.due[0]
	r.due = r.due[1:]
	return next
}

func (r *Replay) flat(o *Object) *Object {
	if o.Parent == "" {
		return o
	}
	flat := r.worlds.Flat(o)
	if carried := r.worlds.parent(o.Parent).moved; carried.Seq > o.LastPlaced().Seq {
		// Named as the server's: a client ignores moves under its own name.
		carried.User = protocol.ServerUser
		flat.Moved = new(carried)
	}
	return flat
}

func (r *Replay) describe(o *Object) {
	r.due = r.dueSpace[:0]
	creates := o.Live() && r.Baseline.Creates.precedes(o.Created.Get())
	// The deletion of an id that lives again goes out only with the creation that follows it.
	if o.Removed != nil && r.Baseline.Deletes.precedes(*o.Removed) && (o.Deleted || creates) {
		r.remove = protocol.AssetDelete{Header: o.Removed.header(), Object: o.ID}
		r.due = append(r.due, &r.remove)
	}
	if creates {
		r.create = o.CreateMessage(o.Created.Get().header())
		r.create.Serial = o.LastChange().Seq
		r.due = append(r.due, &r.create)
	}
	if o.Live() && o.Moved.Get().Seq != 0 && (!creates || !r.Baseline.Upserts) {
		r.move = o.MoveMessage(o.Moved.header())
		r.due = append(r.due, &r.move)
	}
}

func (s Stamp) header() protocol.Header {
	return protocol.Header{User: s.User, Time: s.Time, Serial: s.Seq}
}
