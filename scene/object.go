package scene

import (
	"cmp"
	"slices"

	"github.com/mapweave/mapweave/geometry"
	"github.com/mapweave/mapweave/protocol"
)

// Transform is where an object stands.
type Transform = geometry.Transform

// Model is what an object is. It is fixed when the object is created.
type Model = protocol.Model

// Stamp says who made a change, and where it is in the log. The zero Stamp means "never".
type Stamp struct {
	User string
	Time int64 // the sender's clock, which is only ever relayed
	Seq  uint64
	At   int64 // the server's clock
}

// Get may be called on nil, which also means "never".
func (s *Stamp) Get() Stamp {
	if s == nil {
		return Stamp{}
	}
	return *s
}

// Object is what the log says of one id. It never changes, so scenes and goroutines share it.
// The empty id stands for the map itself, which has only properties.
type Object struct {
	ID string
	Model
	Transform  // relative to the parent
	Deleted    bool
	Parent     string
	Properties Properties

	Placed *Transform // as it was created; nil while it stands there, which makes most objects smaller
	// The objects of one change share its stamp, which never changes either.
	Created *Stamp
	Moved   *Stamp // its last change of transform or parent
	Edited  *Stamp // its last change of properties
	Removed *Stamp // its last deletion, which outlives a new creation
}

// Edit is one object on either side of a change. Before is nil if the log had never named the id.
type Edit struct{ Before, After *Object }

// Gone returns the state of an id that names no object.
func Gone(id string) *Object { return &Object{ID: id, Deleted: true, Removed: &Stamp{}} }

// Live reports whether the object is known to exist. It may be called on nil.
func (o *Object) Live() bool { return o != nil && !o.Deleted }

// External reports whether only the map server's saved map says what the object is.
func (o *Object) External() bool { return o.Asset == "" }

// FirstPlace returns the transform that it was created with.
func (o *Object) FirstPlace() Transform { return *cmp.Or(o.Placed, &o.Transform) }

// LastChange returns the stamp of the newest change.
func (o *Object) LastChange() Stamp {
	if o.Deleted {
		return *o.Removed
	}
	return later(o.LastPlaced(), o.Edited.Get())
}

// LastPlaced returns the stamp of the creation or the last move.
func (o *Object) LastPlaced() Stamp { return later(o.Created.Get(), o.Moved.Get()) }

func later(a, b Stamp) Stamp {
	if b.Seq > a.Seq {
		return b
	}
	return a
}

// Size is at least the bytes that the object takes in a snapshot. It may be called on nil.
func (o *Object) Size() int {
	if o == nil {
		return 0
	}
	size := 56 + len(o.ID) + len(o.Asset) + len(o.Type) + len(o.Parent) + o.Properties.Size()
	if o.Placed != nil {
		size += 40
	}
	for _, stamp := range [...]*Stamp{o.Created, o.Moved, o.Edited, o.Removed} {
		if stamp != nil && stamp.Seq != 0 {
			size += 28 + len(stamp.User)
		}
	}
	return size
}

// Same reports whether a player would see no difference. Either may be nil.
func Same(a, b *Object) bool {
	if !a.Live() || !b.Live() {
		return a.Live() == b.Live()
	}
	return SamePlace(a, b) && slices.Equal(a.Properties, b.Properties)
}

// SamePlace is Same, but for the properties.
func SamePlace(a, b *Object) bool {
	if !a.Live() || !b.Live() {
		return a.Live() == b.Live()
	}
	return a.Model == b.Model && a.Transform == b.Transform && a.Parent == b.Parent
}

// At returns a copy of the object with another parent and transform.
func (o *Object) At(parent string, transform Transform) *Object {
	moved := *o
	moved.Parent, moved.Transform = parent, transform
	return &moved
}
