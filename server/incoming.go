package server

import (
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/internal/udp"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/owner"
)

const (
	// overtakenWithin, in milliseconds, tells a late move from a clock that was set back.
	overtakenWithin = 2000
	maxEarly        = 32
	// ownerPatience is how long edits wait for a map to find its owner, before new ones are refused.
	ownerPatience = 6 * time.Second
)

func (r *room) readText(s *session, from udp.Peer, message []byte) {
	line, err := protocol.TrimText(message)
	if err != nil {
		r.server.counts.malformed.Inc()
		return
	}
	s.Peer, s.heardAt, s.spoke = from, r.now, true
	command, err := protocol.ParseText(line)
	if err == nil && (command.Head().User != s.user || r.sessions[s.client] != s) {
		err = commands.ErrNotJoined
	}
	if err != nil {
		r.server.noteRefusal(commands.AsRefusal(err), "command", commandName(line), "user", s.user, "map", r.id)
		r.sendSoon(s, refusedLine(line), nil)
		return
	}
	if command.Head().Comma && !s.seat.Commas {
		s.useCommas()
		r.reseat(s)
		if s.misread = s.sentVectors; s.misread {
			r.planRepair(s)
			r.noteProgress(s)
		}
	}
	r.handle(s, command)
}

// handle takes a well-formed command of either protocol.
func (r *room) handle(s *session, command protocol.Command) {
	spec, head := command.Spec(), command.Head()
	move, isAvatarMove := command.(*protocol.PlayerMove)
	direct := !spec.Logged && spec.Audience != protocol.ToSender
	switch {
	case direct && s.avatar == nil:
		if len(s.early) < maxEarly {
			s.early = append(s.early, command.Clone())
		}
	case isAvatarMove && r.overtaken(&s.avatarTime, move.Time):
	case !isAvatarMove && !spec.Logged && !s.costly.AllowN(r.now, 1):
		r.refuse(s, command, 0, errTooFast)
	case direct:
		r.handleDirect(s, command)
	case s.isText() && command.ID() == protocol.IDAssetMove && r.overtaken(&s.objectTime, head.Time):
	default:
		if s.isText() && spec.Logged {
			if head.Serial = state.NextCommand(s.serial); command.ID() == protocol.IDAssetMove {
				head.Serial = s.serial + 1
			}
			s.serial = head.Serial
		}
		r.handleOrdered(s, command)
	}
}

func (r *room) overtaken(newest *int64, stamp int64) bool {
	if stamp < *newest && *newest-stamp <= overtakenWithin {
		r.server.counts.overtaken.Inc()
		return true
	}
	*newest = stamp
	return false
}

// handleDirect decides a command that is not logged. It waits for neither the owner nor the store.
func (r *room) handleDirect(s *session, command protocol.Command) {
	decision := r.judge.Decide(r.view, commands.Request{Command: command, Client: s.client}, commands.Moment{Now: r.now.UnixMilli()})
	if decision.Refusal != nil {
		r.refuse(s, command, 0, decision.Refusal)
	} else if decision.Pass {
		r.relay(s.avatar, command)
		r.relayToNodes(s.avatar, command)
	}
}

func (r *room) handleOrdered(s *session, command protocol.Command) {
	q := &request{session: s, received: r.received}
	q.Request = owner.Request{Request: commands.Request{Command: command, Client: s.client, Serial: command.Head().Serial}}
	why := r.whyNotNow(s, command)
	if move, ok := command.(*protocol.AssetMove); ok && why == nil && s.waiting >= mergeMovesAt && !r.moment().StoreAway {
		if s.heldMove != nil && s.heldMove.Command.(*protocol.AssetMove).Object == move.Object {
			r.server.counts.superseded.Inc()
		} else {
			r.submitHeldMove(s)
		}
		s.heldMove = q
		return
	}
	r.submitHeldMove(s)
	switch {
	case why == nil:
		if command.ID() == protocol.IDMapReady && s.isUnity() {
			// Other nodes can offer its peer by the time that it is answered.
			s.askedReady = true
			r.noteProgress(s)
		}
		r.submit(q)
	case why != errStopping || s.isText():
		// A binary client keeps its command through a restart.
		r.refuse(s, command, q.Serial, why)
	}
}

func (r *room) whyNotNow(s *session, command protocol.Command) *commands.Refusal {
	switch {
	case !r.stopBy.IsZero():
		return errStopping
	case s.isText() && (s.waiting >= maxPlayerRequests || len(r.unanswered) >= maxRoomRequests), len(r.unanswered) >= 2*maxRoomRequests:
		return errOverloaded
	case s.isText() && r.owner == nil && r.now.Sub(r.heardAt) > ownerPatience && command.Spec().Edit:
		return commands.ErrStoreAway
	}
	return nil
}

func (r *room) submitHeldMove(s *session) {
	if s.heldMove != nil {
		r.submit(s.heldMove)
		s.heldMove = nil
	}
}

func (r *room) refuse(s *session, command protocol.Packet, serial uint64, why *commands.Refusal) {
	r.server.noteRefusal(why, "command", command.ID(), "user", s.user, "map", r.id)
	if s.overUDP() {
		// One datagram may hold hundreds of bad frames, so each counts as a message.
		s.messages.ReserveN(r.now, 1)
	}
	if !s.isText() {
		r.enqueue(s, &notice{packet: &protocol.Refusal{Serial: serial, Command: uint16(frameID(command)), Code: why.Code, Reason: why.Reason}})
		return
	}
	r.sendSoon(s, refusedLine(string(appendLine(nil, command.(protocol.Command), s.seat.Commas))), nil)
	if move, ok := command.(*protocol.AssetMove); ok {
		if s.objectTime == move.Time {
			s.objectTime = 0
		}
		if r.hadLock(s, move.Object) || why.Code == commands.ErrStoreAway.Code {
			r.correct(s, move.Object)
		}
	}
}

func frameID(packet protocol.Packet) protocol.ID {
	if unknown, ok := packet.(*protocol.Unknown); ok {
		return unknown.Frame
	}
	return packet.ID()
}
