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

// posesBurst is the most poses in one batch.
const posesBurst = 800

// audience is one room's binary clients.
type audience struct {
	*Listener
	room    *room.Room
	sender  *transport.Sender
	peers   peer.Group[*Peer]
	lane    *fanout.Lane
	notices peer.Notices
	motions motions
	round   peer.Round

	poses, mixed looseFrames // the second has the round's motions too
	scratch      []byte
	sent         int
}

// Open implements room.Protocol.
func (l *Listener) Open(r *room.Room) room.Audience {
	return &audience{Listener: l, room: r, sender: l.Batches.NewSender(), lane: r.Crowd.NewLane()}
}

// Adopt keeps the seat until its client reconnects, or times out.
func (a *audience) Adopt(player *state.Player) {
	if seat := player.Seat; seat.Protocol == overUDP || seat.Protocol == overWebSocket {
		var p *Peer
		a.room.Roster.Adopt(player, func(m *room.Member) room.Peer {
			p = &Peer{audience: a, member: m, connection: &absent{clock: &a.room.Clock, since: a.room.Clock.Now}}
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
	a.motions.settleAll(a.peers.All)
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
	queued := 0
	for _, p := range a.peers.All {
		if !p.connection.isLossy() {
			p.enqueue(n)
			queued++
		}
	}
	if a.room.Pacer.Count(queued); queued < len(a.peers.All) {
		a.motions.add(n, a.room.Clock.Now)
	}
}

func (a *audience) tell(audience protocol.Audience, sender string, n *peer.Notice) {
	for _, p := range a.peers.All {
		if peer.Hears(audience, sender, p.member.User) {
			p.enqueue(n)
		}
	}
}

func (a *audience) catchUp(since uint64) {
	for _, p := range a.peers.All {
		p.catchUp(since)
	}
}

func (a *audience) Arrive(avatar *fanout.Avatar) {
	a.tell(protocol.ToOthers, avatar.Join.User, &peer.Notice{Packet: introduction(avatar), Introduces: avatar})
}

func introduction(a *fanout.Avatar) protocol.Packet {
	return &protocol.Avatar{Slot: a.Slot, User: a.Join.User, Nickname: a.Join.Nickname, HasPose: a.Moved, Position: a.Move.Position, Rotation: a.Move.Rotation}
}

func poseOf(a *fanout.Avatar) protocol.Pose {
	return protocol.Pose{Slot: a.Slot, Stamp: uint16(a.Move.Time), Position: a.Move.Position, Rotation: a.Move.Rotation}
}

func (a *audience) Depart(leave *protocol.PlayerLeave) {
	a.notices.Forget(leave.User)
	a.tell(protocol.ToEveryone, "", &peer.Notice{Packet: leave})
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
		if a.lane.Gather(from) {
			a.Tally.Superseded.Inc()
		}
	case *protocol.PlayerMessage:
		a.relayMessage(m)
	default:
		a.tell(command.Spec().Audience, from.Join.User, &peer.Notice{Packet: command})
	}
}

func (a *audience) relayMessage(message *protocol.PlayerMessage) {
	n := &peer.Notice{Packet: message}
	if a.mixed.reset(); message.Unreliable {
		// Without the list of receivers it fits a datagram.
		a.mixed.add(&protocol.PlayerMessage{Header: message.Header, Topic: message.Topic, Body: message.Body, Unreliable: true})
	}
	named := make(map[string]bool, len(message.To))
	for _, user := range message.To {
		named[user] = true
	}
	for _, p := range a.peers.All {
		switch user := p.member.User; {
		case len(named) > 0 && !named[user], len(named) == 0 && user == message.User:
		case !message.Unreliable:
			p.enqueue(n)
		case p.connection.isOpen() && p.connection.sendLoose(&a.mixed):
			a.sent++
		}
	}
}

func (a *audience) Flush(moves bool) {
	clock := &a.room.Clock
	if a.round = (peer.Round{}); !clock.Now.Before(a.motions.settleAt) {
		a.motions.settleAll(a.peers.All)
	} else if len(a.motions.unsettled) > 0 {
		clock.WakeAt(a.motions.settleAt)
	}
	a.peers.Flush()
	var moved []*fanout.Avatar
	if moves {
		moved = a.lane.Take(clock.Now, posesBurst)
	}
	if len(moved)+a.motions.fresh > 0 {
		a.sendMoves(moved)
	}
	a.sender.Flush()
	a.Tally.Delivered.Add(uint64(a.sent))
	a.sent = 0
}

// sendMoves sends every client the same frames: these poses, and the round's motions unless it has them. This is the hot path.
func (a *audience) sendMoves(moved []*fanout.Avatar) {
	a.poses.reset()
	for _, avatar := range moved {
		a.poses.add(new(poseOf(avatar)))
	}
	a.mixed.copy(&a.poses)
	motions, sent := a.motions.takeFresh(&a.mixed), 0
	for _, p := range a.peers.All {
		frames, count := &a.poses, len(moved)
		if count > 0 && a.lane.MovedSince(p.member.Avatar, a.lane.Batch()) {
			count--
		}
		if p.connection.isLossy() && p.ready && p.settled < a.motions.count() {
			frames, count = &a.mixed, count+motions
		}
		switch {
		case count == 0 || !p.connection.isOpen():
		case p.connection.sendLoose(frames):
			sent += count
		default:
			p.missed.Miss(a.lane)
		}
	}
	a.sent += sent
	a.room.Pacer.Count(sent)
}

func (a *audience) Sweep() {
	for _, p := range a.peers.All {
		p.sweep()
	}
}

// Stop has nothing to do: a client that reconnects asks for what it lacks.
func (*audience) Stop() {}

func (a *audience) Unsent() bool {
	return slices.ContainsFunc(a.peers.Busy(), func(p *Peer) bool { return p.queue.Len() > 0 })
}
