package scene

import (
	"github.com/mapweave/mapweave/geometry"
	"github.com/mapweave/mapweave/protocol"
)

// frameBytes is about the size of a SceneObjects: large beside its tables, and small beside a send window.
const frameBytes = 16 << 10

// Transfer yields the frames that take a binary client from a baseline to the scene as it was when
// the transfer was made. It shares memory with the scene, so the scene's goroutine must drive it.
type Transfer struct {
	// Baseline may be set until the first call of Next. Creates and the time of Changes do not count:
	// a saved map holds no parents or properties, so it replaces no object.
	Baseline Baseline

	objects parentsFirst
	begin   *protocol.SceneBegin
	cleared Stamp
}

// Transfer costs the same whatever the size of the scene, which stands at log position seq.
func (s *Scene) Transfer(from Baseline, seq uint64) *Transfer {
	return &Transfer{
		Baseline: from, objects: parentsFirst{view: s.versions.view()}, cleared: s.cleared,
		begin: &protocol.SceneBegin{Seq: seq, Properties: s.Properties()},
	}
}

// Next returns a SceneBegin, then each SceneObjects, and then nil.
func (t *Transfer) Next() protocol.Packet {
	if begin := t.begin; begin != nil {
		t.begin = nil
		t.objects.skipTo(t.Baseline.Changes.Seq)
		begin.Wiped = t.Baseline.Clear.precedes(t.cleared)
		begin.Reset = t.Baseline.Changes.Seq == 0 || t.Baseline.Changes.Seq < t.cleared.Seq
		return begin
	}
	frame := packer{users: map[string]uint32{}, models: map[Model]uint32{}}
	for frame.bytes < frameBytes {
		o := t.objects.pop()
		if o == nil {
			break
		}
		if o.Live() || t.Baseline.Deletes.precedes(*o.Removed) {
			frame.add(o)
		}
	}
	if frame.bytes == 0 {
		return nil
	}
	return &frame.SceneObjects
}

// packer fills one frame and its tables.
type packer struct {
	protocol.SceneObjects
	users  map[string]uint32
	models map[Model]uint32
	time   int64
	bytes  int
}

func (p *packer) add(o *Object) {
	if o.Deleted {
		p.Deleted, p.bytes = append(p.Deleted, o.ID), p.bytes+1+len(o.ID)
		return
	}
	by := o.Created.Get()
	if o.External() {
		by = o.Moved.Get()
	}
	packed := protocol.SceneObject{
		Object: o.ID, Model: indexIn(&p.Models, p.models, o.Model), User: indexIn(&p.Users, p.users, by.User), Time: by.Time - p.time,
		Parent: o.Parent, Position: o.Position, Rotation: o.Rotation, Properties: o.Properties,
	}
	if o.Scale != geometry.Identity.Scale {
		packed.HasScale, packed.Scale = true, o.Scale
	}
	p.Objects, p.time = append(p.Objects, packed), by.Time
	p.bytes += 32 + len(o.ID) + len(o.Parent) + o.Properties.Size()
}

func indexIn[T comparable](table *[]T, indexes map[T]uint32, value T) uint32 {
	at, known := indexes[value]
	if !known {
		at = uint32(len(*table))
		*table, indexes[value] = append(*table, value), at
	}
	return at
}
