package state

import (
	"slices"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// Cause says why the server, rather than a player, made a change. Its values are stored.
type Cause uint8

// The causes.
const (
	ByPlayer Cause = iota
	ByUndo
	ByRedo
	ByRestore
	ByImport
	ByRevert
)

// Event is one entry of a map's log. Once it has been applied it does not change.
type Event struct {
	Seq     uint64
	At      int64
	Command protocol.Command
	// Changes is what an AssetMove or an AssetDelete does in a tree, where the message alone does not say.
	Changes []protocol.Change
	// More says that a result too large for one record goes on in the next event.
	More bool

	Audience protocol.Audience
	Silent   bool   // nobody hears of it
	Seat     *Seat  // on a PlayerJoin
	Claim    bool   // it starts the creator list; on a PlayerJoin, with its user as the admin
	Branch   uint64 // on a Marker

	// Absent marks the PlayerLeave of a client that fell silent and may come back, which until then Held these objects.
	Absent bool
	Held   []string

	// Client and Serial name the request that the event completes, so that it is applied once.
	Client, Serial uint64
	// The events of one request count all or not at all. Parts is zero for a lone event.
	Part, Parts uint32

	Cause  Cause
	Causer string

	// Size is the bytes of its record, once that has been packed or read.
	Size   int
	packed []byte // its record, if that has taken the place of its changes

	// What applying it did. Two states that apply the same event share the objects.
	edits []scene.Edit
	wiped *scene.Scene
}

// User returns who the event's message is from.
func (e *Event) User() string { return e.Command.Head().User }

// Last reports whether the event completes its group.
func (e *Event) Last() bool { return e.Part+1 >= e.Parts }

// Bulk reports whether the event belongs to an operator's change, which may touch every object.
func (e *Event) Bulk() bool { return e.Cause >= ByRestore }

// Presence reports whether the event changes nothing that anyone could lose, so that it may go ahead of the log in an outage.
func (e *Event) Presence() bool { return IsPresence(e.Command) }

// IsPresence is Presence for a request.
func IsPresence(command protocol.Command) bool {
	switch command.(type) {
	case *protocol.PlayerJoin, *protocol.PlayerLeave, *protocol.AssetDeselect, *protocol.Deselect:
		return true
	}
	return false
}

// Resolved returns the event as clients that know the tree hear it: its command, or a Batch of its Changes.
func (e *Event) Resolved() protocol.Command {
	if len(e.Changes) == 0 {
		return e.Command
	}
	head := e.Command.Head()
	return &protocol.Batch{Header: protocol.Header{User: head.User, Time: head.Time, Serial: head.Serial}, Changes: e.Changes}
}

// ResolvedChanges returns what the event does to objects, applied or not. A MapInit and a frame of a drag have none.
func (e *Event) ResolvedChanges() []protocol.Change {
	if batch, ok := e.Command.(*protocol.Batch); ok {
		return batch.Changes
	}
	if only, ok := scene.ChangeOf(e.Command); ok && len(e.Changes) == 0 {
		return []protocol.Change{only}
	}
	return e.Changes
}

// Edits returns the objects that an applied event changed, parents first and deletions last.
// A frame of a drag changes none: its Drop does.
func (e *Event) Edits() []scene.Edit {
	if e.drops() {
		return slices.DeleteFunc(slices.Clone(e.edits), func(edit scene.Edit) bool { return scene.Same(edit.Before, edit.After) })
	}
	if e.wiped == nil {
		return e.edits
	}
	before, by := e.wiped.Tree(), new(e.stamp())
	edits := make([]scene.Edit, 0, len(before)+1)
	if itself := e.wiped.Get(""); len(itself.Properties) > 0 {
		edits = append(edits, scene.Edit{Before: itself, After: &scene.Object{}})
	}
	for i := len(before) - 1; i >= 0; i-- {
		edits = append(edits, scene.Edit{Before: before[i], After: scene.After(before[i], &protocol.Change{Kind: protocol.ChangeDelete}, by)})
	}
	return edits
}

// Locks returns the objects that the event locks or, if not taken, releases for its user.
func (e *Event) Locks() (objects []string, taken bool) {
	switch m := e.Command.(type) {
	case *protocol.AssetSelect:
		return []string{m.Object}, true
	case *protocol.Select:
		return m.Objects, true
	case *protocol.AssetDeselect:
		return []string{m.Object}, false
	case *protocol.Deselect:
		return m.Objects, false
	}
	return nil, false
}

func (e *Event) drops() bool {
	batch, ok := e.Command.(*protocol.Batch)
	return ok && batch.Drop
}

func (e *Event) stamp() scene.Stamp {
	return scene.Stamp{User: e.User(), Time: e.Command.Head().Time, Seq: e.Seq, At: e.At}
}
