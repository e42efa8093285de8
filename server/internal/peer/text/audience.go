package text

import (
	"net/netip"
	"slices"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/internal/udp"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
	"github.com/mapweave/mapweave/server/internal/fanout"
	"github.com/mapweave/mapweave/server/internal/peer"
	"github.com/mapweave/mapweave/server/internal/room"
	"github.com/mapweave/mapweave/server/internal/transport"
)

// posesBurst is the most avatar moves in one batch, which is one segmented write for each client.
const posesBurst = 56

// moveCost is not what a line takes, which is ten times a binary pose. It lets a map of 200 text clients play in full.
var moveCost = fanout.Cost{PerMove: 14}

// fewMessages is the most that one event is told in at once. More go at ReplayRate, and give way to newer ones.
const fewMessages = 64

// audience is one room's text clients.
type audience struct {
	*Listener
	room    *room.Room
	peers   peer.Group[*Peer]
	lane    *fanout.Lane
	notices peer.Notices
	output  output
	poses   poses
	picked  []*fanout.Avatar

	bookmark  bookmark
	saveTimes saveTimes
	hints     hints
	absences  absences
	carried   carried
	sceneSeq  uint64 // the position of the last change to the scene
}

// Open implements room.Protocol.
func (l *Listener) Open(r *room.Room) room.Audience {
	a := &audience{
		Listener: l, room: r, lane: r.Crowd.NewLane(moveCost), output: output{clock: &r.Clock, sender: l.Batches.NewSender()},
		saveTimes: saveTimes{room: r, url: l.config.MapServerURL}, absences: absences{room: r}, carried: carried{room: r},
	}
	a.bookmark = bookmark{room: r, peers: &a.peers}
	return a
}

// Adopt leaves a player without an address of its own to the room's sweep.
func (a *audience) Adopt(player *state.Player) {
	stored, ok := notesOf(&player.Seat)
	remote, err := netip.ParseAddrPort(player.Seat.Remote)
	local, _ := netip.ParseAddr(stored.Local) // invalid if there is none
	path := transport.Path{Peer: udp.Peer{Remote: remote, Local: local}}
	if !ok || err != nil || player.Seat.Protocol != overUDP || a.HasPlayer(path) {
		return
	}
	heard := stored.Heard
	if stored.Progress != owedReplay {
		heard = a.bookmark.stored()
	}
	var p *Peer
	a.room.Roster.Adopt(player, func(m *room.Member) room.Peer {
		p = newPeer(a, m, path)
		return p
	})
	p.resume(player, stored, max(heard, player.Seq))
}

func (a *audience) Announce(e *state.Event) {
	if e.Silent || len(a.peers.All) == 0 {
		return
	}
	a.bookmark.told(e.Seq)
	if peer.ChangesScene(e) {
		a.noteChange(e.Seq)
	}
	if a.notices.Large(e, a.catchUp) {
		a.announceMoves(e)
		return
	}
	if objects, taken := e.Locks(); objects != nil {
		a.announceLocks(e, objects, taken)
		return
	}
	switch command := e.Command.(type) {
	case *protocol.PlayerJoin, *protocol.PlayerLeave:
	case *protocol.AssetMove:
		a.announceMove(e, command)
		a.announceMoves(e)
	case *protocol.Drag:
		a.announceMoves(e)
	case *protocol.Batch:
		a.announceEdits(e, "")
	default:
		if command.Spec().Text {
			a.tell(e, e.Audience, command)
		}
		if id, names := scene.Target(command); names && len(e.Changes) > 0 {
			a.announceEdits(e, id)
		}
	}
}

func (a *audience) tell(e *state.Event, to protocol.Audience, command protocol.Command) {
	n := a.notices.Of(e, command, a.room.View())
	for _, p := range a.peers.All {
		if peer.Hears(to, e.User(), p.member.User) {
			p.enqueue(n)
		}
	}
}

func (a *audience) catchUp(since uint64) {
	for _, p := range a.peers.All {
		p.loading.catchUp(since)
	}
}

// announceLocks tells a selection as one message for each object.
func (a *audience) announceLocks(e *state.Event, objects []string, taken bool) {
	if p := a.peerOf(e.User()); p != nil && !taken && len(objects) > 0 {
		p.corrections.noteLostLock(objects[0])
	}
	switch {
	case e.Command.Spec().Text:
		a.tell(e, e.Audience, e.Command)
	case len(objects) > fewMessages:
		a.catchUp(e.Seq)
	default:
		for _, id := range objects {
			a.tell(e, e.Audience, lockMessage(*e.Command.Head(), id, taken))
		}
	}
}

func (a *audience) announceMove(e *state.Event, move *protocol.AssetMove) {
	n := a.notices.Of(e, move, a.room.View())
	a.output.noteMove(n)
	a.room.Pacer.Count(len(a.peers.All))
	for _, p := range a.peers.All {
		if p.member.User == move.User {
			p.corrections.confirmOwnMove(move, e.Seq)
		} else {
			p.enqueue(n)
		}
	}
}

// announceEdits tells what an event did to all objects but one, in world space.
func (a *audience) announceEdits(e *state.Event, except string) {
	if batch, ok := e.Command.(*protocol.Batch); ok && batch.Drop {
		a.announceMoves(e)
		return
	}
	var edits []scene.Edit
	if len(e.Edits()) <= fewMessages {
		edits = a.room.View().Flat(e)
	}
	if max(len(edits), len(e.Edits())) > fewMessages {
		a.catchUp(e.Seq - 1)
		return
	}
	head := e.Command.Head()
	for _, edit := range edits {
		if edit.After.ID == except {
			continue
		}
		for _, command := range edit.Messages(protocol.Header{User: head.User, Time: head.Time, Serial: e.Seq}) {
			a.tell(e, protocol.ToEveryone, command)
		}
	}
}

// announceMoves takes what may carry many objects along on every frame. Each client is sent as much of it as it has room for.
func (a *audience) announceMoves(e *state.Event) {
	ids, last := a.carried.by(e)
	if len(ids) == 0 {
		return
	}
	for _, p := range a.peers.All {
		p.places.outdate(e.User(), ids, e.Seq, last)
	}
}

func (a *audience) peerOf(user string) *Peer {
	if m := a.room.Roster.Seated(user); m != nil {
		p, _ := m.Peer().(*Peer)
		return p
	}
	return nil
}

func (a *audience) noteChange(seq uint64) {
	a.sceneSeq = seq
	a.room.Clock.SweepBy(a.room.Clock.Now.Add(repairWaits[0]))
}

func (a *audience) Arrive(avatar *fanout.Avatar) {
	shapes := map[bool]*peer.Notice{}
	for _, p := range a.peers.All {
		shape := p.notes.NewShape
		if shapes[shape] == nil {
			shapes[shape] = &peer.Notice{Packet: shapedJoin(avatar.Join, shape, ""), Seq: a.bookmark.lastTold, Introduces: avatar}
		}
		if p.member.User != avatar.Join.User {
			p.enqueue(shapes[shape])
		}
	}
}

func (a *audience) Depart(avatar *fanout.Avatar, leave *protocol.PlayerLeave) {
	a.notices.Forget(leave.User)
	a.carried.forget(leave.User)
	n := &peer.Notice{Packet: leave, Seq: leave.Serial}
	for _, p := range a.peers.All {
		p.viewer.Part(avatar)
		p.enqueue(n)
	}
}

// RightsChanged has nothing to say: the text protocol tells only the ManagerEdit.
func (*audience) RightsChanged(string) {}

func (a *audience) Relay(from *fanout.Avatar, command protocol.Command) {
	switch m := command.(type) {
	case *protocol.PlayerMove:
		if a.lane.Gather(from) && !from.Resting {
			a.Tally.Superseded.Inc()
		}
	case *protocol.PlayerJump:
		a.relayJump(from, m)
	}
}

func (a *audience) relayJump(from *fanout.Avatar, jump *protocol.PlayerJump) {
	plain := &peer.Notice{Packet: jump}
	posed := plain
	if !jump.HasPose {
		head := protocol.Header{User: jump.User, Time: jump.Time}
		posed = &peer.Notice{Packet: &protocol.PlayerJump{Header: head, HasPose: true, Position: from.Position, Rotation: from.Rotation}}
	}
	// A move that is being gathered came first, and must not arrive afterwards.
	var gathered *peer.Notice
	if a.lane.Waits(from) && !from.Resting && !a.lane.Thins() && a.lane.Withdraw(from) {
		gathered = &peer.Notice{Packet: new(from.Move)}
	}
	for _, p := range a.peers.All {
		if p.member.Avatar == from || !p.viewer.IsNear(from.Position) {
			continue
		}
		if gathered != nil {
			p.sendSoon(gathered, from)
		}
		if p.notes.NewShape {
			p.sendSoon(posed, from)
		} else {
			p.sendSoon(plain, from)
		}
	}
}

func (a *audience) Flush(moves bool) {
	a.output.beginFlush()
	a.peers.Flush()
	now, before := a.room.Clock.Now, a.output.sent
	var moved []*fanout.Avatar
	if moves {
		moved = a.lane.Take(now, posesBurst)
	}
	if len(moved) > 0 {
		a.sendBatch(moved)
	}
	first, count, next := a.lane.Turns(len(moved) > 0, now)
	for i := range count {
		a.sendPicked(a.peers.All[(first+i)%len(a.peers.All)])
	}
	a.room.Clock.WakeAt(next)
	a.room.Pacer.Count(a.output.sent - before)
	a.Tally.Delivered.Add(uint64(a.output.endFlush()))
	a.bookmark.keep()
}

// sendBatch is the hot path.
func (a *audience) sendBatch(moved []*fanout.Avatar) {
	a.poses.outdate(moved)
	var padded [marks]paddedLines
	for _, p := range a.peers.All {
		if p.viewer.TakesWhole(p.greeter.isBlocked(), a.room.Clock.Now) {
			m := p.writer.mark()
			if padded[m].width == 0 {
				padded[m] = a.poses.pad(moved, m)
			}
			// The Unity client would otherwise keep an avatar where its last move was lost.
			p.greeter.sendPoses(moved, padded[m], p.isUnity())
		}
	}
}

func (a *audience) sendPicked(p *Peer) {
	if p.viewer.TakesWhole(false, a.room.Clock.Now) || p.greeter.isBlocked() {
		return
	}
	a.picked = a.picked[:0]
	for _, slot := range p.viewer.Pick(posesBurst, a.room.Clock.Now) {
		a.picked = append(a.picked, a.room.Crowd.At(slot))
	}
	p.viewer.Budget.Spend(len(a.picked) * moveCost.PerMove)
	p.greeter.sendPoses(a.picked, a.poses.pad(a.picked, p.writer.mark()), true)
}

func (a *audience) Sweep() {
	a.absences.forget()
	for _, p := range a.peers.All {
		p.sweep()
	}
}

func (a *audience) Stop() {
	for _, p := range a.peers.All {
		p.corrections.confirm()
	}
	a.bookmark.stopping = true
}

func (a *audience) Unsent() bool {
	return len(a.peers.All) > 0 && !a.bookmark.final || slices.ContainsFunc(a.peers.Busy(), func(p *Peer) bool { return p.writer.path.Stream != nil })
}
