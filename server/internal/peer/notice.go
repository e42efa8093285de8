// Package peer is what the protocols share: the queue of what one player has yet to be sent.
package peer

import (
	"cmp"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/fanout"
)

// Notice is one message for any number of players of one protocol.
type Notice struct {
	Packet protocol.Packet
	// Encoded is for the protocol to fill, once for each form that its players need.
	Encoded [2][]byte

	Seq        uint64         // its log position, if it has one
	Scene      bool           // it changes the scene, so a catch-up can stand in for it
	Outdated   bool           // a later move of the same object is on its way to the same players
	Introduces *fanout.Avatar // it is this avatar's join
}

// weight is how many ordinary messages it counts for in a queue.
func (n *Notice) weight() int {
	switch m := n.Packet.(type) {
	case *protocol.Batch:
		return 1 + len(m.Changes)/16
	case *protocol.Select:
		return 1 + len(m.Objects)/16
	case *protocol.Deselect:
		return 1 + len(m.Objects)/16
	}
	return 1
}

// Notices makes the notices of one audience's events, and marks moves that a later one has outdated.
type Notices struct {
	lastMoves map[string]*Notice // by user
	parts     uint64             // the position of the first part of a change that is not yet whole
}

// Large takes every event. It reports whether this one is part of a change that is too large for a message.
// With the last part, catchUp is called with the position before the first.
func (ns *Notices) Large(e *state.Event, catchUp func(since uint64)) bool {
	if !e.More && !e.Bulk() && ns.parts == 0 {
		return false
	}
	if ns.parts = cmp.Or(ns.parts, e.Seq); !e.More {
		catchUp(ns.parts - 1)
		ns.parts = 0
	}
	return true
}

// Of returns the notice that tells an event as the command, once the view has taken it.
func (ns *Notices) Of(e *state.Event, command protocol.Command, view *state.State) *Notice {
	n, user := &Notice{Packet: command, Seq: e.Seq, Scene: ChangesScene(e)}, command.Head().User
	if n.Scene && user != protocol.ServerUser && view.Player(user) == nil && command.Spec().Text {
		// Its author left during an outage, and naming it now would bring its avatar back.
		n.Packet = FromServer(command)
	} else if motion, moves := protocol.MotionOf(command); moves && user != protocol.ServerUser {
		ns.outdate(user, motion, n)
	}
	return n
}

func (ns *Notices) outdate(user string, motion protocol.Motion, by *Notice) {
	if previous := ns.lastMoves[user]; previous != nil {
		earlier, _ := protocol.MotionOf(previous.Packet)
		previous.Outdated = earlier == motion
	} else if ns.lastMoves == nil {
		ns.lastMoves = map[string]*Notice{}
	}
	ns.lastMoves[user] = by
}

// Forget takes a user who has left.
func (ns *Notices) Forget(user string) { delete(ns.lastMoves, user) }

// ChangesScene reports whether the event is one that a catch-up stands in for.
func ChangesScene(e *state.Event) bool {
	switch e.Command.(type) {
	case *protocol.AssetCreate, *protocol.AssetMove, *protocol.AssetDelete, *protocol.MapInit, *protocol.Batch, *protocol.Drag:
		return true
	}
	return false
}

// FromServer returns a copy of the command in the server's name.
func FromServer(command protocol.Command) protocol.Command {
	renamed := command.Clone()
	renamed.Head().User = protocol.ServerUser
	return renamed
}

// Hears reports whether a message of the sender is for the user.
func Hears(audience protocol.Audience, sender, user string) bool {
	return audience == protocol.ToEveryone || (audience == protocol.ToSender) == (user == sender)
}
