// Package binary speaks the binary protocol. See docs/binary-protocol.md.
package binary

import (
	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/auth"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/internal/udp"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
	"github.com/mapweave/mapweave/server/internal/peer"
	"github.com/mapweave/mapweave/server/internal/replica"
	"github.com/mapweave/mapweave/server/internal/room"
)

const (
	overUDP       = "binary"
	overWebSocket = "binary over WebSocket"
)

// capabilities is the bits of Connect.Capabilities that this server has.
const capabilities = 0

// endings is what a client is told when it is out.
var endings = map[room.Ending]protocol.Close{
	room.TimedOut: {Retry: true, Code: "timed_out", Reason: "the player timed out"},
	room.Failed:   {Retry: true, Code: room.ErrMapFailed.Code, Reason: room.ErrMapFailed.Reason},
	room.Left:     {Code: "left", Reason: "the player left"},
	room.Kicked:   {Code: "kicked", Reason: "an operator removed the player"},
	room.Replaced: {Code: room.ErrTakenOver.Code, Reason: room.ErrTakenOver.Reason},
}

// Peer is one binary client. It belongs to its room's goroutine.
type Peer struct {
	// What each batch reads is kept together.
	audience         *audience
	connection       connection
	seated           bool
	ready, answering bool // it has asked for the scene; that is in its queue
	outbox
	sight sight

	member   *room.Member
	requests requests
	connect  protocol.Connect
	pass     peer.Pass
	rights   *protocol.Rights
}

func newPeer(a *audience, m *room.Member) *Peer {
	p := &Peer{audience: a, member: m}
	p.outbox, p.requests.peer = outbox{peer: p}, p
	return p
}

func (p *Peer) view() *state.State { return p.audience.room.View() }

// Read implements room.Peer.
func (p *Peer) Read(from udp.Peer, message []byte) {
	if p.member.Present() {
		p.connection.read(from, message)
	}
}

// readWhole takes a frame of the reliable stream.
func (p *Peer) readWhole(frame []byte) {
	if id, body, _, err := protocol.NextFrame(frame); err != nil {
		p.audience.room.Tally.Malformed.Inc()
	} else {
		p.requests.read(id, body, true)
	}
}

// isSwamped reports whether the client should be slowed down.
func (p *Peer) isSwamped() bool { return p.queue.Overfull() || p.member.Swamped() }

// dismiss ends the connection, and the seat too unless the client is to come back.
func (p *Peer) dismiss(why *protocol.Close) {
	if p.close(why); !why.Retry {
		p.member.Evict(room.Kicked, why.Reason)
	}
}

func (p *Peer) close(why *protocol.Close) {
	if !why.Retry {
		p.audience.noteFarewell(p.member.Client, why, p.audience.room.Clock.Now)
	}
	p.connection.close(why)
}

// Seat implements room.Peer.
func (p *Peer) Seat() state.Seat {
	path := p.connection.path()
	seat := state.Seat{Protocol: overUDP, Remote: path.Remote.String(), Roams: true}
	if path.Stream != nil {
		seat.Protocol = overWebSocket
	}
	return seat
}

func (p *Peer) takeSeat() {
	if p.audience.peers.Add(p); !p.connection.isLossy() {
		p.audience.streams.Add(p)
	}
	p.sight = newSight(p)
	p.seated, p.read, p.settled = true, p.audience.bulletin.count(), p.audience.motions.count()
}

// Joined implements room.Peer.
func (p *Peer) Joined(join *protocol.PlayerJoin, first bool) {
	if !first {
		return
	}
	p.takeSeat()
	p.requests.joinTime, p.requests.joinedAt, p.requests.askedAt = join.Time, p.audience.room.Clock.Now, p.audience.room.Clock.Now
	p.connection.open()
	p.enqueue(&peer.Notice{Packet: &protocol.Welcome{
		Slot: p.member.Avatar.Slot, Branch: p.view().Branch(),
		Version: min(p.connect.Version, protocol.Version), Capabilities: p.connect.Capabilities & capabilities,
	}})
	p.tellRights()
	p.sight.begin()
}

func (p *Peer) tellRights() {
	rules, user := p.audience.room.Rules, p.member.User
	rights := protocol.Rights{Creator: rules.IsCreator(p.view(), user), Admin: rules.IsAdmin(p.view(), user)}
	if p.rights == nil || *p.rights != rights {
		p.rights = &rights
		p.enqueue(&peer.Notice{Packet: &rights})
	}
}

// JoinRefused implements room.Peer.
func (p *Peer) JoinRefused(_ *protocol.PlayerJoin, why *commands.Refusal) {
	p.connection.close(refusedConnect(&p.connect, why))
}

// refusedConnect tells a client that was in before to keep trying through trouble that passes.
func refusedConnect(connect *protocol.Connect, why *commands.Refusal) *protocol.Close {
	passing := why.Code == room.ErrMapFailed.Code || why.Code == room.ErrTooFast.Code || why == room.ErrOverloaded
	return &protocol.Close{Retry: why == room.ErrStopping || why.Code == auth.ErrKeysPending.Code || passing && connect.Attempt > 1, Code: why.Code, Reason: why.Reason}
}

// Refused implements room.Peer. A client keeps its command through a restart.
func (p *Peer) Refused(command protocol.Command, why *commands.Refusal) {
	if why == room.ErrStopping {
		return
	}
	if p.connection.isLossy() {
		// One datagram may hold hundreds of bad frames, so each counts as a message.
		p.member.Messages.ReserveN(p.audience.room.Clock.Now, 1)
	}
	p.enqueue(&peer.Notice{Packet: &protocol.Refusal{
		Serial: command.Head().Serial, Command: uint16(command.ID()), Code: why.Code, Reason: why.Reason, Object: why.Object, Holder: why.Holder,
	}})
}

// Accepted implements room.Peer.
func (p *Peer) Accepted(command protocol.Command, answer *replica.Answer) {
	if command.ID() == protocol.IDMapReady {
		p.sendScene(command)
	} else if answer.Pass {
		p.enqueue(&peer.Notice{Packet: command})
	}
}

func (p *Peer) sendScene(ready protocol.Command) {
	if p.answering {
		return
	}
	p.readBulletin()
	view := p.view()
	var from scene.Baseline
	if since := p.connect.Since; since != 0 && view.Continues(p.connect.Branch, since) {
		from = scene.Since(scene.Mark{Seq: since})
	} else if !p.audience.room.Rules.HasSavedMap(view) {
		from.Deletes, from.Clear = scene.Mark{Seq: p.member.JoinSeq}, scene.Mark{Seq: p.member.JoinSeq}
	}
	ready.Head().Serial = view.Seq
	p.ready, p.answering, p.settled = true, true, p.audience.motions.count()
	p.enqueueFeed(&peer.Feed{Scene: true, Next: peer.Chain(sceneSince(view, from), peer.List(ready)), Done: func() { p.answering = false }})
}

// catchUp sends the scene's changes since a position, and the locks, in place of each event.
func (p *Peer) catchUp(since uint64) {
	if p.readBulletin(); p.ready {
		since, p.settled = p.queue.Absorb(since), p.audience.motions.count()
		p.enqueueFeed(&peer.Feed{Scene: true, CatchUp: true, Since: &since, Next: sceneSince(p.view(), scene.Since(scene.Mark{Seq: since}))})
	}
}

// End implements room.Peer.
func (p *Peer) End(leave *protocol.PlayerLeave, why room.Ending) {
	if why != room.Failed {
		p.done = max(p.done, p.view().Serial(p.member.Client))
		if why == room.Left {
			p.done = max(p.done, p.requests.serial)
		}
		p.enqueue(&peer.Notice{Packet: leave})
		p.Flush()
	}
	farewell := endings[why]
	if why == room.Barred {
		farewell = protocol.Close{Code: p.member.Bar.Code, Reason: p.member.Bar.Reason}
	}
	p.close(&farewell)
}

// Interrupt implements room.Peer.
func (p *Peer) Interrupt(why *commands.Refusal) {
	if p.connection.isOpen() {
		p.connection.close(&protocol.Close{Retry: true, Code: why.Code, Reason: why.Reason})
	}
}

// Unseated implements room.Peer.
func (p *Peer) Unseated() {
	p.audience.peers.Remove(p)
	p.audience.streams.Remove(p)
	p.sight.Close()
	p.seated, p.queue = false, peer.Queue{}
}

// Dropped implements room.Peer.
func (p *Peer) Dropped() { p.connection.forget() }

// spend counts one write against the budget, which leaves the rest to avatars. Loading the scene does not count.
func (p *Peer) spend(bytes int) {
	if p.seated && !p.answering {
		p.sight.Budget.Spend(bytes + wireOverhead)
	}
}

func (p *Peer) sweep() {
	if p.connection.sweep() {
		p.member.Evict(room.TimedOut, "it fell silent")
	}
	if p.connection.isOpen() && p.pass.Ended(p.audience.room.Clock.Now) {
		p.close(closeExpired)
	}
	if p.connection.isOpen() && !p.redirect() {
		p.sight.sweep()
	}
}

// redirect sends the client to its map's node, if it can go.
func (p *Peer) redirect() bool {
	if !p.connect.Redirectable || !p.connection.isLossy() {
		return false
	}
	address := p.audience.room.OwnerAddress()
	if address != "" {
		p.connection.close(&protocol.Close{Retry: true, Code: "moved", Reason: "the map is on another node", Address: address})
	}
	return address != ""
}
