package server

import (
	"context"
	"net/netip"
	"slices"

	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/internal/udp"
	"github.com/mapweave/mapweave/protocol"
)

// resume takes up this node's players of the latest state. The view may be behind that.
func (r *room) resume(latest *state.State, heldUp []*state.Event) {
	for _, player := range r.view.Players() {
		r.addAvatar(player.Join)
	}
	for _, player := range latest.Players() {
		if r.isMine(&player.Seat) {
			r.adopt(player, latest, heldUp)
		}
	}
	if r.resumedAt = latest.Seq; r.view.Seq < latest.Seq && !r.repairing {
		r.repair(latest.Seq)
	}
}

// rewind sets the view back to what this node's text clients last heard. Other
// nodes went on while it was down, and those clients never ask for what they missed.
func (r *room) rewind(ctx context.Context) {
	var heard uint64
	waiting := false
	for _, player := range r.view.Players() {
		if seat := &player.Seat; r.server.bus != nil && r.isMine(seat) {
			heard, waiting = max(heard, player.Seq, seatOf(*seat).Heard), waiting || !seat.Roams
		}
	}
	if !waiting || heard == r.view.Seq {
		return
	}
	then, err := journal.Load(ctx, r.server.store, r.id, journal.AtSeq(heard))
	if err != nil {
		r.server.log.Warn("cannot read what the text clients have missed", "map", r.id, "cause", err)
		return
	}
	then.Creators, r.view = r.view.Creators, then.State
}

// heldUpByReplays returns the leaves and deselects that may have been queued behind a replay when a lone server was killed.
func (r *room) heldUpByReplays(ctx context.Context) (events []*state.Event) {
	since := r.view.Seq
	for _, player := range r.view.Players() {
		if r.server.bus == nil && seatOf(player.Seat).Progress == owedReplay {
			since = min(since, seatOf(player.Seat).Heard)
		}
	}
	_, err := journal.Read(ctx, r.server.store, r.id, since, journal.AtSeq(r.view.Seq), func(e *state.Event) {
		// A user who is back must not be shown out.
		if id := e.Command.ID(); id == protocol.IDAssetDeselect || id == protocol.IDPlayerLeave && r.view.Player(e.User()) == nil {
			events = append(events, e)
		}
	})
	if err != nil {
		r.server.log.Warn("cannot read what the text clients have missed", "map", r.id, "cause", err)
	}
	return events
}

// noteHeard logs, for rewind, how far this node's text clients have heard. One seat carries it for all.
func (r *room) noteHeard() {
	if !r.heardMore {
		return
	}
	r.heardMore = false
	for _, s := range r.seated {
		if s.isText() && s.stream == nil && !s.leaving {
			s.seat.Heard = r.view.Seq
			r.reseat(s)
			return
		}
	}
}

// isMine is true of every seat on a lone server, whose name may change with its container.
func (r *room) isMine(seat *state.Seat) bool {
	return r.server.bus == nil || seat.Node == r.server.cfg.NodeName
}

// adopt takes up a player from before a restart. One that has no address to resume at is left to the sweep.
func (r *room) adopt(player *state.Player, latest *state.State, heldUp []*state.Event) {
	seat := seatOf(player.Seat)
	remote, err := netip.ParseAddrPort(seat.Remote)
	if err != nil || seat.WebSocket && !seat.Binary {
		return
	}
	local, _ := netip.ParseAddr(seat.Local) // invalid if there is none
	s := r.newSession(player.Join.User, seat.Client, source{Peer: udp.Peer{Remote: remote, Local: local}})
	s.seat, s.join, s.serial = seat, player.Join, latest.Serial(seat.Client)
	s.heardAt, s.sentAt, s.ready, s.spoke = r.now, r.now, seat.Binary || seat.Progress != owedNothing, true
	s.commas.Store(seat.Commas)
	s.sentVectors = true
	if seat.Binary {
		s.binary = &connection{id: secretID()}
	} else if r.server.directory.findText(s.address, nil) != nil {
		return
	}
	r.sessions[s.client] = s
	r.server.directory.list(s)
	r.takeSeat(s)
	s.introduced = r.arrivals
	// Whether it was sent points before its first comma is not logged.
	s.misread = seat.Commas && seat.Progress != hasMap
	switch seat.Progress {
	case owedReplay:
		for _, e := range heldUp {
			if e.Seq > seat.Heard {
				r.enqueue(s, &notice{packet: e.Command})
			}
		}
		r.replay(s, &protocol.MapReady{Header: r.header(s.user)})
	case owedRepair:
		r.planRepair(s)
	}
}

// noteProgress logs what a text client is still owed, since it would not ask again after a crash.
func (r *room) noteProgress(s *session) {
	progress := owedNothing
	switch {
	case !s.isText() || !r.stopBy.IsZero():
		return
	case s.replays > 0 || s.askedReady:
		progress = owedReplay
	case !s.repairAt.IsZero():
		progress = owedRepair
	case s.ready && s.isUnity():
		progress = hasMap
	}
	if s.seat.Progress != progress {
		r.setProgress(s, progress)
	}
}

func (r *room) setProgress(s *session, progress uint8) {
	if s.seat.Progress = progress; progress == owedReplay && r.server.bus == nil {
		s.seat.Heard = r.view.Seq
	}
	r.reseat(s)
	r.wakeAt(r.now)
}

// putOffReplay leaves to the next start what would take a stop too long. Leaves and deselects are in no replay, so they go now.
func (r *room) putOffReplay(s *session) {
	if s.isText() && (s.replays > 0 || len(s.queue) > skipMovesAt) {
		r.setProgress(s, owedReplay)
		s.queue = slices.DeleteFunc(s.queue, func(q queued) bool { return q.feed != nil && q.feed.replay })
		s.replays = 0
		r.thin(s)
	}
}
