package binary

import (
	"slices"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/fanout"
	"github.com/mapweave/mapweave/server/internal/peer"
	"github.com/mapweave/mapweave/server/internal/room"
	"github.com/mapweave/mapweave/server/internal/transport"
)

// audience is one room's binary clients.
type audience struct {
	*Listener
	room      *room.Room
	sender    *transport.Sender
	peers     peer.Group[*Peer]
	streams   peer.Group[*Peer] // those of them that lose nothing
	notices   peer.Notices
	bulletin  bulletin
	motions   motions
	moves     moves
	staggered bool // as the lane was in the last round
	stopping  bool
	round     peer.Round

	message looseFrames
	scratch []byte
	sent    int
}

// Open implements room.Protocol.
func (l *Listener) Open(r *room.Room) room.Audience {
	a := &audience{Listener: l, room: r, sender: l.Batches.NewSender()}
	a.moves = moves{room: r, lane: r.Crowd.NewLane(moveCost), motions: &a.motions}
	return a
}

// Adopt keeps the seat until its client reconnects, or times out.
func (a *audience) Adopt(player *state.Player) {
	if seat := player.Seat; seat.Protocol == overUDP || seat.Protocol == overWebSocket {
		var p *Peer
		a.room.Roster.Adopt(player, func(m *room.Member) room.Peer {
			p = newPeer(a, m)
			p.connection = &absent{clock: &a.room.Clock, since: a.room.Clock.Now}
			return p
		})
		p.takeSeat()
	}
}

func (a *audience) Announce(e *state.Event) {
	if len(a.peers.All) == 0 {
		return
	}
	command := e.Resolved()
	if _, moves := protocol.MotionOf(command); moves && !e.Silent {
		a.announceMotion(a.notices.Of(e, command, a.room.View()))
		return
	}
	if e.Silent && e.Branch == 0 {
		return
	}
	a.motions.settleAll(&a.bulletin)
	switch id := command.ID(); {
	case e.Branch != 0:
		a.tell(protocol.ToEveryone, "", &peer.Notice{Packet: &protocol.NewBranch{Branch: e.Branch}})
	case id == protocol.IDPlayerJoin || id == protocol.IDPlayerLeave:
	case !a.notices.Large(e, a.catchUp):
		audience := e.Audience
		if peer.ChangesScene(e) {
			audience = protocol.ToEveryone // so that a client's scene holds only what is durable
		}
		a.tell(audience, e.User(), a.notices.Of(e, command, a.room.View()))
	}
}

func (a *audience) announceMotion(n *peer.Notice) {
	a.motions.add(n, a.room.Clock.Now, len(a.peers.All))
	place, queued := placeOf(n), 0
	for _, p := range a.streams.All {
		if p.sight.IsNear(place) {
			a.motions.settle(p)
			queued++
		}
	}
	a.room.Pacer.Count(queued)
}

func (a *audience) tell(audience protocol.Audience, sender string, n *peer.Notice) {
	a.bulletin.post(n, func(p *Peer) bool { return peer.Hears(audience, sender, p.member.User) })
}

func (a *audience) catchUp(since uint64) {
	for _, p := range a.peers.All {
		p.catchUp(since)
	}
}

// Arrive leaves it to each player's sight to meet a newcomer to a crowd.
func (a *audience) Arrive(avatar *fanout.Avatar) {
	if isCrowded(a.room.Crowd) {
		a.room.Clock.SweepBy(a.room.Clock.Now.Add(tendEvery))
		return
	}
	a.bulletin.post(&peer.Notice{Packet: introduction(avatar), Introduces: avatar}, func(p *Peer) bool {
		meets := p.member.User != avatar.Join.User
		if meets {
			p.sight.Meet(avatar)
		}
		return meets
	})
}

func (a *audience) Depart(avatar *fanout.Avatar, leave *protocol.PlayerLeave) {
	a.notices.Forget(leave.User)
	// A leave also ends its user's locks and drag, which even a stranger may have been told of.
	a.bulletin.post(&peer.Notice{Packet: leave}, func(p *Peer) bool { return p.sight.Part(avatar) || avatar.Edits })
}

func (a *audience) RightsChanged(user string) {
	for _, p := range a.peers.All {
		if user == "" || user == p.member.User {
			p.tellRights()
		}
	}
}

func (a *audience) Relay(from *fanout.Avatar, command protocol.Command) {
	switch m := command.(type) {
	case *protocol.PlayerMove:
		a.moves.gather(from)
	case *protocol.PlayerMessage:
		a.relayMessage(m)
	default:
		place, jumps := from.Position, command.ID() == protocol.IDPlayerJump
		a.bulletin.post(&peer.Notice{Packet: command}, func(p *Peer) bool { return p.sight.HasMet(from) && (!jumps || p.sight.IsNear(place)) })
	}
}

func (a *audience) relayMessage(message *protocol.PlayerMessage) {
	named := make(map[string]bool, len(message.To))
	for _, user := range message.To {
		named[user] = true
	}
	isFor := func(p *Peer) bool { return named[p.member.User] || len(named) == 0 && p.member.User != message.User }
	if !message.Unreliable {
		a.bulletin.post(&peer.Notice{Packet: message}, isFor)
		return
	}
	// Without the list of receivers it fits a datagram.
	a.message.reset()
	a.message.add(&protocol.PlayerMessage{Header: message.Header, Topic: message.Topic, Body: message.Body, Unreliable: true})
	for _, p := range a.peers.All {
		if isFor(p) && !p.connection.isBlocked() {
			p.connection.sendLoose(&a.message)
			a.sent++
		}
	}
}

func (a *audience) Flush(moves bool) {
	clock := &a.room.Clock
	if a.round = (peer.Round{}); !clock.Now.Before(a.motions.settleAt) {
		a.motions.settleAll(&a.bulletin)
	} else if len(a.motions.unsettled) > 0 {
		clock.WakeAt(a.motions.settleAt)
	}
	a.endTurns()
	a.peers.Flush()
	a.sent += a.moves.send(a.peers.All, moves)
	a.endTurns()
	a.peers.FlushWoken()
	a.sender.Flush()
	a.Tally.Delivered.Add(uint64(a.sent))
	a.sent = 0
}

// endTurns wakes all who have something waiting for their turn, unless turns are staggered.
func (a *audience) endTurns() {
	was := a.staggered
	if a.staggered = a.moves.lane.Staggered() && !a.stopping; a.staggered {
		return
	}
	if a.bulletin.clear(a.peers.All); was {
		for _, p := range a.peers.All {
			p.takeTurn()
		}
	}
}

func (a *audience) Sweep() {
	a.bulletin.clear(a.peers.All)
	for _, p := range a.peers.All {
		p.sweep()
	}
}

// Stop ends the wait for turns. A client that reconnects asks for the edits that it lacks, but messages are not kept.
func (a *audience) Stop() { a.stopping = true }

func (a *audience) Unsent() bool {
	return slices.ContainsFunc(a.peers.Busy(), func(p *Peer) bool { return p.queue.Len() > 0 })
}
