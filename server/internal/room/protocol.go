package room

import (
	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/internal/udp"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/fanout"
	"github.com/mapweave/mapweave/server/internal/replica"
)

// Protocol is one way of talking to players.
type Protocol interface {
	// Open is called once for each room.
	Open(*Room) Audience
}

// Audience is the players of one protocol in one room. Only the room's goroutine calls it.
type Audience interface {
	// Adopt takes up a player from before a restart, if it is of this protocol and can be.
	Adopt(*state.Player)

	// Announce tells an event that the view has just taken. Of a join or a leave, Arrive or Depart tell.
	Announce(*state.Event)
	Arrive(*fanout.Avatar)
	Depart(*fanout.Avatar, *protocol.PlayerLeave)
	// RightsChanged names a user, or is empty for everyone.
	RightsChanged(user string)
	// Relay passes on a command that is not logged. A PlayerMove is already the avatar's Move, and comes again once it is Resting.
	Relay(from *fanout.Avatar, command protocol.Command)

	// Flush ends each round by sending what is due, with the gathered avatar moves if their time has come.
	Flush(moves bool)
	// Sweep does what time brings about. It is called about once a second, and by Clock.SweepBy.
	Sweep()
	// Stop says that the server is stopping, and Unsent whether anything is still worth waiting for.
	Stop()
	Unsent() bool
}

// Peer is one player's connection. Only the room's goroutine calls it.
type Peer interface {
	// Read takes what Member.Deliver was given.
	Read(from udp.Peer, message []byte)
	// Seat says how it is connected. The room fills in Client, Node and the rights.
	Seat() state.Seat

	// Joined is called for each join that is accepted. The first one seats the player.
	Joined(join *protocol.PlayerJoin, first bool)
	JoinRefused(*protocol.PlayerJoin, *commands.Refusal)

	Refused(protocol.Command, *commands.Refusal)
	// Accepted follows the events of an ordered command.
	Accepted(protocol.Command, *replica.Answer)
	// Settled says that every command up to the serial is durable or refused.
	Settled(serial uint64)

	// End tells a seated player that it is out. Unseated follows.
	End(leave *protocol.PlayerLeave, why Ending)
	// Interrupt tells a seated player, if it can use that, to come back through another node or later.
	Interrupt(why *commands.Refusal)
	Unseated()
	// Dropped is the last call.
	Dropped()
}

// Ending is why a player is out.
type Ending int

// The endings. Only after TimedOut and Failed may a client come back by itself.
const (
	TimedOut Ending = iota
	Failed          // the map cannot be served
	Left
	Kicked
	Replaced // its user or its address has joined elsewhere
	Barred   // the rules no longer let it be on the map; Member.Bar says why
)
