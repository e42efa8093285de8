package fanout

import (
	"time"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// Avatar is a player of the map, on any node.
type Avatar struct {
	Join    *protocol.PlayerJoin
	Slot    uint16
	Arrival uint64 // counts from 1
	Gone    bool
	Edits   bool // it has sent something that is logged, and so may hold locks

	Move  protocol.PlayerMove // its newest
	Moved bool
	// Time is when that was made, in Unix milliseconds by this server's clock.
	Time int64
	// Starting says that the move is the first after a rest, and Resting that no other has followed it for a while.
	Starting, Resting  bool
	Position, Rotation protocol.Vector // from its newest move or jump

	State    scene.Properties
	HadState bool

	clock   senderClock
	movedAt time.Time
	turns   []turn // by lane
}

func (a *Avatar) note(command protocol.Command, now time.Time) {
	switch m := command.(type) {
	case *protocol.PlayerMove:
		a.Time, a.Starting, a.Resting, a.movedAt = a.clock.translate(m.Time, now.UnixMilli()), a.Resting || !a.Moved, false, now
		a.Move, a.Moved, a.Position, a.Rotation = *m, true, m.Position, m.Rotation
	case *protocol.PlayerState:
		a.State, a.HadState = a.State.With(m.Values), true
	case *protocol.PlayerJump:
		if m.HasPose {
			a.Position, a.Rotation = m.Position, m.Rotation
		}
	}
}

// HasMade reports whether the command is the avatar's newest move again.
func (a *Avatar) HasMade(command protocol.Command) bool {
	move, ok := command.(*protocol.PlayerMove)
	return ok && a.Moved && move.Time == a.Move.Time && move.Position == a.Move.Position && move.Rotation == a.Move.Rotation
}

// StateChanges returns what would make the avatar's state this one.
func (a *Avatar) StateChanges(whole scene.Properties) []protocol.Property {
	change, _ := scene.Diff(&scene.Object{Properties: a.State}, &scene.Object{Properties: whole})
	return change.Properties
}
