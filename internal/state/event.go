package state

import (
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
)

// Event is one entry of a map's log. Once it has been applied it does not change.
type Event struct {
	Seq     uint64
	At      int64
	Command protocol.Command

	Audience protocol.Audience
	Silent   bool  // nobody hears of it
	Seat     *Seat // on a PlayerJoin
	Claim    bool  // on a PlayerJoin: the user becomes the admin of a map without a list

	// Client and Serial name the request that the event completes, so that it is applied once.
	Client, Serial uint64
	// The events of one request count all or not at all. Parts is zero for a lone event.
	Part, Parts uint32

	Cause  Cause
	Causer string

	// result lets two states that apply the same event share one object.
	result *scene.Object
}

// User returns who the event's message is from.
func (e *Event) User() string { return e.Command.Head().User }

// Last reports whether the event completes its group.
func (e *Event) Last() bool { return e.Part+1 >= e.Parts }

// Bulk reports whether the event belongs to a change that may touch every object.
func (e *Event) Bulk() bool { return e.Cause == ByRestore || e.Cause == ByImport }
