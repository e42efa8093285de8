package scene

import "github.com/mapweave/mapweave/protocol"

// Transform is where an object stands.
type Transform struct {
	Position, Rotation, Scale protocol.Vector
}

// Model is what an object is. It is fixed when the object is created.
type Model struct {
	Asset, Type             string
	MeshCollider, Rigidbody bool
}

// Stamp says who made a change, and where it is in the log. The zero Stamp means "never".
type Stamp struct {
	User string
	Time int64 // the sender's clock, which is only ever relayed
	Seq  uint64
	At   int64 // the server's clock
}

// Object is what the log says of one id. It never changes, so scenes and goroutines share it.
type Object struct {
	ID string
	Model
	Transform
	Deleted bool

	Placed  Transform // as in its AssetCreate
	Created Stamp
	Moved   Stamp
	Removed *Stamp // its last deletion, which outlives a new creation
}

// Live reports whether the object is known to exist. It may be called on nil.
func (o *Object) Live() bool { return o != nil && !o.Deleted }

// External reports whether only the map server's saved map says what the object is.
func (o *Object) External() bool { return o.Asset == "" }

// LastChange returns the stamp of the newest change.
func (o *Object) LastChange() Stamp {
	switch {
	case o.Deleted:
		return *o.Removed
	case o.Moved.Seq != 0:
		return o.Moved
	}
	return o.Created
}

// Same reports whether a player would see no difference. Either may be nil.
func Same(a, b *Object) bool {
	if !a.Live() || !b.Live() {
		return a.Live() == b.Live()
	}
	return a.Model == b.Model && a.Transform == b.Transform
}

// Repeats reports whether the message is the very one that created the object.
func (o *Object) Repeats(m *protocol.AssetCreate) bool {
	again := created(m)
	return o.Created.User == m.User && o.Created.Time == m.Time && o.Model == again.Model && o.Placed == again.Placed
}

// Target returns the object that the command changes, if it changes one.
func Target(command protocol.Packet) (id string, ok bool) {
	switch m := command.(type) {
	case *protocol.AssetCreate:
		return m.Object, true
	case *protocol.AssetMove:
		return m.Object, true
	case *protocol.AssetDelete:
		return m.Object, true
	}
	return "", false
}

// After returns what the command makes of an object, which is nil if its id is unknown.
func After(before *Object, command protocol.Command, seq uint64, at int64) *Object {
	stamp := Stamp{User: command.Head().User, Time: command.Head().Time, Seq: seq, At: at}
	var next Object
	if before != nil {
		next = *before
	}
	switch m := command.(type) {
	case *protocol.AssetCreate:
		removed := next.Removed
		next = created(m)
		next.Created, next.Removed = stamp, removed
	case *protocol.AssetMove:
		next.ID, next.Moved = m.Object, stamp
		next.Transform = Transform{m.Position, m.Rotation, m.Scale}
	case *protocol.AssetDelete:
		next.ID, next.Deleted, next.Removed = m.Object, true, new(stamp)
	}
	return &next
}

func created(m *protocol.AssetCreate) Object {
	placed := Transform{m.Position, m.Rotation, m.Scale}
	return Object{ID: m.Object, Model: Model{m.Asset, m.Type, m.MeshCollider, m.Rigidbody}, Transform: placed, Placed: placed}
}

// CreateMessage returns the message that creates the object where it now stands.
func (o *Object) CreateMessage(by protocol.Header) protocol.AssetCreate {
	return protocol.AssetCreate{
		Header: by, Asset: o.Asset, Object: o.ID, Type: o.Type,
		Position: o.Position, Rotation: o.Rotation, Scale: o.Scale,
		MeshCollider: o.MeshCollider, Rigidbody: o.Rigidbody,
	}
}

// MoveMessage returns the message that moves the object to where it now stands.
func (o *Object) MoveMessage(by protocol.Header) protocol.AssetMove {
	return protocol.AssetMove{Header: by, Object: o.ID, Position: o.Position, Rotation: o.Rotation, Scale: o.Scale}
}
