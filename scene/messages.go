package scene

import "github.com/mapweave/mapweave/protocol"

// ChangeOf returns what an AssetCreate, AssetMove or AssetDelete does to an object without parent or children.
func ChangeOf(command protocol.Packet) (change protocol.Change, ok bool) {
	switch m := command.(type) {
	case *protocol.AssetCreate:
		change.Kind, change.Object = protocol.ChangeCreate, m.Object
		change.Model = Model{Asset: m.Asset, Type: m.Type, MeshCollider: m.MeshCollider, Rigidbody: m.Rigidbody}
		SetTransform(&change, Transform{Position: m.Position, Rotation: m.Rotation, Scale: m.Scale})
	case *protocol.AssetMove:
		change.Object = m.Object
		SetTransform(&change, Transform{Position: m.Position, Rotation: m.Rotation, Scale: m.Scale})
	case *protocol.AssetDelete:
		change.Kind, change.Object = protocol.ChangeDelete, m.Object
	default:
		return change, false
	}
	return change, true
}

// Target returns the object that an AssetCreate, AssetMove or AssetDelete names.
func Target(command protocol.Packet) (id string, ok bool) {
	change, ok := ChangeOf(command)
	return change.Object, ok
}

// Repeats reports whether the message is the very one that created the object.
func (o *Object) Repeats(m *protocol.AssetCreate) bool {
	again, _ := ChangeOf(m)
	return o.Created.Get().User == m.User && o.Created.Get().Time == m.Time && o.Model == again.Model && o.FirstPlace() == Overlaid(Transform{}, &again)
}

// Messages returns what brings a client that knows only Asset messages from one side of the edit to the other.
// After must be in world space. Of Before, only its existence and its model count.
func (e Edit) Messages(by protocol.Header) []protocol.Command {
	remove := &protocol.AssetDelete{Header: by, Object: e.After.ID}
	switch {
	case e.After.Deleted:
		return []protocol.Command{remove}
	case e.After.External(), e.Before.Live() && e.Before.Model == e.After.Model:
		return []protocol.Command{new(e.After.MoveMessage(by))}
	case e.Before.Live():
		return []protocol.Command{remove, new(e.After.CreateMessage(by))}
	}
	return []protocol.Command{new(e.After.CreateMessage(by))}
}

// CreateMessage returns the message that creates the object at its Transform.
func (o *Object) CreateMessage(by protocol.Header) protocol.AssetCreate {
	return protocol.AssetCreate{
		Header: by, Asset: o.Asset, Object: o.ID, Type: o.Type,
		Position: o.Position, Rotation: o.Rotation, Scale: o.Scale,
		MeshCollider: o.MeshCollider, Rigidbody: o.Rigidbody,
	}
}

// MoveMessage returns the message that moves the object to its Transform.
func (o *Object) MoveMessage(by protocol.Header) protocol.AssetMove {
	return protocol.AssetMove{Header: by, Object: o.ID, Position: o.Position, Rotation: o.Rotation, Scale: o.Scale}
}
