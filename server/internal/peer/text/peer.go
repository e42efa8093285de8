package text

import (
	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/internal/udp"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/fanout"
	"github.com/mapweave/mapweave/server/internal/peer"
	"github.com/mapweave/mapweave/server/internal/replica"
	"github.com/mapweave/mapweave/server/internal/room"
	"github.com/mapweave/mapweave/server/internal/transport"
)

// Peer is one text client. Apart from address and the writer's two flags, it belongs to its room's goroutine.
type Peer struct {
	audience *audience
	member   *room.Member
	clock    *room.Clock
	address  address // guarded by the routes
	writer   writer
	notes    notes
	requests requests
	pulse    pulse
	awake    bool

	resumedAt uint64   // how far it had heard at the last restart
	returns   *silence // it is being seated again without having asked
	dropped   bool

	visit
}

// visit is what starts afresh when a player leaves and joins again.
type visit struct {
	queue       peer.Queue
	viewer      *fanout.Viewer
	objectMoves room.Overtaking
	greeter     greeter
	loading     loading
	repairs     repairs
	corrections corrections
	doubles     doubles
	locks       locks
	places      places
}

func newPeer(a *audience, m *room.Member, path transport.Path) *Peer {
	p := &Peer{audience: a, member: m, clock: &m.Room.Clock, address: addressOf(path), writer: writer{output: &a.output, path: path}}
	p.requests.peer, p.pulse.peer = p, p
	p.startVisit()
	return p
}

func (p *Peer) startVisit() {
	p.visit = visit{greeter: greeter{peer: p}, loading: loading{peer: p}, repairs: repairs{peer: p}, corrections: corrections{peer: p}, doubles: doubles{peer: p}, places: places{peer: p}}
}

func (p *Peer) view() *state.State { return p.member.Room.View() }

// isUnity goes by the client naming a peer.
func (p *Peer) isUnity() bool { return p.notes.Peer != "" }

func (p *Peer) join(from transport.Path, join *protocol.PlayerJoin, rights room.TokenRights) {
	p.member.Rights = rights
	if p.dropped {
		p.dropped = false
		p.audience.routes.relist(p)
	}
	p.writer.path, p.pulse.heardAt = from, p.clock.Now
	p.notes.NewShape, p.notes.Peer = join.HasPeer, join.Peer
	if p.member.Join(join); p.member.Present() && p.member.Avatar == nil && p.loading.save == nil {
		p.loading.save = p.audience.saveTimes.ask()
	}
}

// Seat implements room.Peer.
func (p *Peer) Seat() state.Seat {
	path, stored := p.writer.path, p.notes
	if stored.Commas, stored.Local = p.writer.commas.Load(), ""; path.Local.IsValid() {
		stored.Local = path.Local.String()
	}
	remote := path.Remote.String()
	if path.Stream != nil {
		return state.Seat{Protocol: overWebSocket, Remote: remote, Place: "ws " + remote, Roams: true, Notes: stored.String()}
	}
	return state.Seat{Protocol: overUDP, Remote: remote, Place: "udp " + remote, Notes: stored.String()}
}

func (p *Peer) takeSeat() {
	p.writer.startPacing(p.audience.config.ReplayRate)
	p.audience.peers.Add(p)
	p.viewer = p.audience.lane.NewViewer(p.member.Avatar, p.audience.PlayerBandwidth, p.clock.Now)
	if replaced := p.audience.routes.seat(p); replaced != nil {
		replaced.member.Replace()
	}
}

// Joined implements room.Peer.
func (p *Peer) Joined(join *protocol.PlayerJoin, first bool) {
	if first {
		p.takeSeat()
		if p.greeter.start(); p.loading.save == nil { // it has left and joined again at once
			p.loading.save = p.audience.saveTimes.ask()
		}
	}
	p.greeter.greet(join)
	if lost := p.returns; lost != nil {
		p.returns, p.loading.loaded = nil, true
		p.repairs.follow(p.view().Seq)
		p.makeUp(lost.heard, true)
	}
}

// resume carries on with a client from before a restart, which has been sent the log up to a position.
func (p *Peer) resume(player *state.Player, stored notes, heard uint64) {
	p.notes, p.requests.serial, p.resumedAt = stored, p.view().Serial(p.member.Client), heard
	p.pulse.heardAt, p.pulse.spoke = p.clock.Now, true
	p.loading.loaded, p.loading.sentAny = stored.Progress > owedReplay, true
	p.writer.commas.Store(stored.Commas)
	p.takeSeat()
	p.locks.assume(p.view())
	p.makeUp(heard, stored.Progress != owedReplay)
	switch stored.Progress {
	case owedReplay:
		p.loading.replay(&protocol.MapReady{Header: p.clock.Header(p.member.User)})
	case owedRepair:
		p.repairs.afterReplay(p.view().Seq)
	case hasMap:
		p.repairs.follow(p.view().Seq)
	}
	if stored.Commas && stored.Progress != hasMap && p.isUnity() {
		// Whether it was sent points before its first comma is not logged.
		p.loading.resend()
	}
	// Only where ids are taken on trust does a user's name on a datagram prove as much as a join.
	if settings := &p.audience.config; !settings.NeedsTokens() {
		join := shapedJoin(player.Join, stored.NewShape, stored.Peer)
		p.audience.routes.await(&silence{
			peer: p, host: p.writer.path.Remote.Addr(), join: join, rights: p.member.Rights, commas: stored.Commas, heard: heard, until: p.clock.Now.Add(settings.PlayerIdle),
		}, p.clock.Now)
	}
}

// makeUp sends what the client has missed since a position.
func (p *Peer) makeUp(heard uint64, withScene bool) {
	missed := p.audience.absences.since(heard)
	p.greeter.greeting = true
	p.greeter.introduceBy(missed.feed(&missed.others, heard, func(join *protocol.PlayerJoin) protocol.Packet {
		if join.User == p.member.User {
			return nil
		}
		return shapedJoin(join, p.notes.NewShape, "")
	}))
	if withScene {
		p.loading.catchUpIfChanged(heard)
		p.places.outdateDrags()
		p.enqueueFeed(missed.feed(&missed.selects, heard, nil))
	}
}

// JoinRefused implements room.Peer. A client repeats a join that has no answer, so a stop gives none.
func (p *Peer) JoinRefused(join *protocol.PlayerJoin, why *commands.Refusal) {
	if why != room.ErrStopping {
		p.sendSoon(verbatim(refusedLine(protocol.Text(join))), nil)
	}
}

// Read implements room.Peer.
func (p *Peer) Read(from udp.Peer, message []byte) {
	m := p.member
	line, err := protocol.TrimText(message)
	if err != nil {
		m.Room.Tally.Malformed.Inc()
		return
	}
	moved := from.Remote != p.writer.path.Remote
	p.writer.path.Peer, p.pulse.heardAt, p.pulse.spoke = from, p.clock.Now, true
	if moved && m.Avatar != nil {
		// All that was sent since the restart went to its old port.
		m.Reseat()
		p.makeUp(p.resumedAt, true)
		p.greeter.repeatPoses()
	}
	p.requests.read(line)
}

// Refused implements room.Peer.
func (p *Peer) Refused(command protocol.Command, why *commands.Refusal) {
	answer := verbatim(refusedLine(string(appendLine(nil, command, p.writer.mark()))))
	for range 1 + p.doubles.refused(command) {
		p.sendSoon(answer, nil)
	}
	switch m := command.(type) {
	case *protocol.MapReady:
		p.loading.asked = false
	case *protocol.AssetMove:
		p.objectMoves.Forget(m.Time)
		p.corrections.refused(m, why)
	}
}

// Accepted implements room.Peer.
func (p *Peer) Accepted(command protocol.Command, answer *replica.Answer) {
	switch {
	case command.ID() == protocol.IDMapReady:
		p.loading.replay(command)
	case answer.Pass, answer.Echo:
		p.enqueue(&peer.Notice{Packet: command})
	}
	p.doubles.accepted(command)
}

// Settled implements room.Peer.
func (p *Peer) Settled(uint64) { p.corrections.settled() }

// End implements room.Peer. A PlayerLeave would make a client quit that has only changed its map or its user.
func (p *Peer) End(leave *protocol.PlayerLeave, _ room.Ending) {
	if !p.audience.routes.hasMovedOn(p) {
		p.queue.Write(p, p.member.Room.Tally)
		p.writer.writePacket(leave)
	}
}

// Interrupt implements room.Peer. A text client can only wait.
func (*Peer) Interrupt(*commands.Refusal) {}

// Unseated implements room.Peer.
func (p *Peer) Unseated() {
	p.audience.peers.Remove(p)
	p.viewer.Close()
	p.audience.bookmark.renew()
	p.notes.Progress, p.notes.Heard = owedNothing, 0
	p.startVisit()
}

// Dropped implements room.Peer.
func (p *Peer) Dropped() {
	p.dropped = true
	p.audience.routes.forget(p, p.pulse.isUnreachable())
}

func (p *Peer) wake() { p.audience.peers.Wake(p) }

func (p *Peer) enqueue(n *peer.Notice) {
	if p.member.Avatar != nil {
		p.queue.Add(n)
		p.wake()
	}
}

func (p *Peer) enqueueFeed(f *peer.Feed) {
	p.queue.AddFeed(f)
	p.wake()
}

// sendSoon is enqueue for what is not logged, and so need not wait for a replay.
func (p *Peer) sendSoon(n *peer.Notice, about *fanout.Avatar) {
	if (about == nil || p.greeter.knows(about)) && (p.member.Avatar == nil || p.queue.HasScene() || p.audience.bookmark.final) {
		p.writer.write(encoded(n, p.writer.mark()))
	} else {
		p.enqueue(n)
	}
}

// isNearlyAnswered reports whether a stop should wait for the client. A long queue is left to the next start.
func (p *Peer) isNearlyAnswered() bool {
	return !p.queue.HasScene() && p.queue.Len() <= peer.FarBehind && p.queue.Len()+p.member.Waiting() > 0
}

// Flag implements peer.Flusher.
func (p *Peer) Flag() *bool { return &p.awake }

// Flush implements peer.Flusher.
func (p *Peer) Flush() (busy bool) {
	m := p.member
	if m.Avatar == nil || p.audience.bookmark.final && p.writer.path.Stream == nil {
		return false
	}
	p.noteProgress()
	if p.queue.Write(p, m.Room.Tally); p.queue.Len() == 0 {
		p.places.write()
		p.repairs.queue.Write(p, m.Room.Tally)
	}
	if p.queue.Overfull() {
		if !p.queue.Shrink(m.User, p.view().Seq, m.Room.Tally, p.loading.catchUp) {
			m.Evict(room.TimedOut, "it fell too far behind")
		}
		p.clock.WakeAt(p.clock.Now)
	}
	p.noteProgress()
	return p.queue.Len()+p.repairs.queue.Len() > 0 || p.places.waiting()
}

// sent returns how far the client has been sent a log that ends at the position.
func (p *Peer) sent(end uint64) uint64 { return p.places.sent(p.queue.Sent(end)) }

func (p *Peer) noteProgress() {
	now := p.loading.progress()
	if now == p.notes.Progress {
		return
	}
	if now == owedReplay {
		p.notes.Heard = p.sent(p.view().Seq)
		p.audience.bookmark.renew()
	} else if p.notes.Progress == owedReplay {
		p.notes.Heard = 0
	}
	p.notes.Progress = now
	p.member.Reseat()
}

// WriteNotice implements peer.Writer.
func (p *Peer) WriteNotice(n *peer.Notice) bool {
	if !p.writer.writeNotice(n) {
		return false
	}
	if p.noteSent(n.Packet, false); n.Introduces != nil {
		p.greeter.introduce(n.Introduces)
	}
	return true
}

// HasRoom implements peer.Writer.
func (p *Peer) HasRoom(f *peer.Feed) bool {
	if f.Scene {
		// It tells where objects are stored, and not where a drag has them.
		p.places.outdateDrags()
	}
	return p.writer.hasRoom(f.Scene)
}

// WritePacket implements peer.Writer.
func (p *Peer) WritePacket(packet protocol.Packet) {
	// A move from an earlier visit, by a faster clock, would pass for an echo.
	if move, ok := packet.(*protocol.AssetMove); ok && p.isUnity() && move.User == p.member.User {
		if visit := p.view().Player(move.User); visit != nil && move.Serial < visit.Seq && move.Time >= visit.Join.Time {
			packet = peer.FromServer(move)
		}
	}
	p.writer.writePacket(packet)
	p.noteSent(packet, true)
}

func (p *Peer) noteSent(packet protocol.Packet, late bool) {
	p.locks.note(packet)
	switch m := packet.(type) {
	case *protocol.AssetCreate:
		p.loading.sentAny = true
	case *protocol.AssetMove:
		if p.loading.sentAny = true; late || m.User == protocol.ServerUser {
			p.corrections.noteTold(m)
		}
	}
}

func (p *Peer) sweep() {
	p.greeter.sweep()
	p.repairs.sweep()
	p.corrections.sweep()
	p.doubles.sweep()
	p.pulse.sweep()
}
