package scene

import "github.com/mapweave/mapweave/protocol"

// Steps returns the messages that turn one state of an object into another. A nil
// from means an id that the log has never named. It fails if the object would
// have to be created and only the map server knows what it is.
func Steps(from, to *Object, by protocol.Header) (steps []protocol.Command, possible bool) {
	remove := func() protocol.Command { return &protocol.AssetDelete{Header: by, Object: to.ID} }
	switch {
	case from == nil && to.External() && to.Deleted:
		return []protocol.Command{remove()}, true
	case Same(from, to):
		return nil, true
	case to.Deleted:
		return []protocol.Command{remove()}, true
	case from == nil && to.External(), from.Live() && from.Model == to.Model:
		return []protocol.Command{new(to.MoveMessage(by))}, true
	case to.External():
		return nil, false
	case from.Live():
		steps = append(steps, remove())
	}
	return append(steps, new(to.CreateMessage(by))), true
}

// Gone returns the state of an id that names no object.
func Gone(id string) *Object { return &Object{ID: id, Deleted: true, Removed: &Stamp{}} }
