package server

import (
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// enact applies an event to the view, and tells the players on this node.
func (r *room) enact(e *state.Event) {
	r.view.Enact(e)
	if e.Command.ID() != protocol.IDAssetMove {
		r.settle()
	}
	switch m := e.Command.(type) {
	case *protocol.PlayerJoin:
		r.announceJoin(e, m)
	case *protocol.PlayerLeave:
		r.announceLeave(e, m)
	default:
		if e.Bulk() {
			r.announceBulk(e)
		} else if e.Command.ID() == protocol.IDBatch {
			for _, edit := range r.view.Flat(e) {
				for _, m := range edit.Messages(protocol.Header{User: protocol.ServerUser, Time: e.At, Serial: e.Seq}) {
					r.announce(&state.Event{Seq: e.Seq, Command: m})
				}
			}
		} else if !e.Silent {
			r.announce(e)
		}
	}
	if r.server.bus != nil && !e.Silent && r.audience[textLane] > 0 {
		r.heardMore = true
		r.sweepBy(r.now)
	}
	if grant := e.Grant(); grant != nil {
		r.listChangedAt = r.now
		if s := r.sessionOf(grant.User); s != nil {
			r.tellRights(s)
		}
	}
}

func (r *room) announce(e *state.Event) {
	sender := r.sessionOf(e.User())
	n := &notice{packet: e.Command}
	if _, changes := scene.Target(e.Command); changes || e.Command.ID() == protocol.IDMapInit {
		n.sceneSeq = e.Seq
		if e.User() != protocol.ServerUser && r.view.Player(e.User()) == nil {
			// Its author left during an outage, and naming it now would bring its avatar back.
			n.packet = fromServer(e.Command)
		}
	}
	switch m := e.Command.(type) {
	case *protocol.AssetDeselect:
		delete(r.lastMoves, m.Object)
		if sender != nil {
			sender.lostLock, sender.lostLockAt = m.Object, r.now
		}
	case *protocol.AssetDelete:
		delete(r.lastMoves, m.Object)
	case *protocol.AssetMove:
		r.announceObjectMove(n, m, sender)
		return
	}
	r.tell(e.Audience, sender, n)
}

// tell queues a notice for its audience.
func (r *room) tell(audience protocol.Audience, sender *session, n *notice) {
	for _, s := range r.seated {
		if includes(audience, sender, s) {
			r.enqueue(s, n)
		}
	}
}

func includes(audience protocol.Audience, sender, s *session) bool {
	return audience == protocol.ToEveryone || (audience == protocol.ToSender) == (s == sender)
}

// announceBulk sends a restore or an import as one paced replay, once all of it is in the view.
func (r *room) announceBulk(e *state.Event) {
	if !e.Last() {
		return
	}
	for _, s := range r.seated {
		if s.isText() || s.ready {
			r.catchUpPlayer(s, e.Seq-uint64(e.Part)-1, false)
		}
	}
}

func fromServer(command protocol.Command) protocol.Command {
	renamed := command.Clone()
	renamed.Head().User = protocol.ServerUser
	return renamed
}

// sessionOf returns the user's seated session on this node, or nil.
func (r *room) sessionOf(user string) *session {
	if a := r.avatars[user]; a != nil {
		return a.session
	}
	return nil
}

func (r *room) tellRights(s *session) {
	if s.isText() {
		return
	}
	rights := protocol.Rights{Creator: r.server.rules.IsCreator(r.view, s.user), Admin: r.server.rules.IsAdmin(r.view, s.user)}
	if told := s.binary.rights; told == nil || *told != rights {
		s.binary.rights = &rights
		r.enqueue(s, &notice{packet: &rights})
	}
}

// relay passes on a command that is not logged, and has been accepted here or on another node.
func (r *room) relay(from *avatar, command protocol.Command) {
	if move, ok := command.(*protocol.PlayerMove); ok {
		r.moveAvatar(from, move)
		return
	}
	plain := &notice{packet: command}
	posed := plain
	if jump, ok := command.(*protocol.PlayerJump); ok {
		if jump.HasPose {
			from.position, from.rotation = jump.Position, jump.Rotation
		} else {
			posed = &notice{packet: &protocol.PlayerJump{
				Header: protocol.Header{User: jump.User, Time: jump.Time}, HasPose: true, Position: from.position, Rotation: from.rotation,
			}}
		}
	}
	// A move that is being gathered came first, and must not arrive afterwards.
	gathered := r.takeGatheredMove(from)
	for _, s := range r.seated {
		if gathered != nil && s.isText() && s != from.session {
			r.sendSoon(s, gathered, from)
		}
		switch {
		case !includes(command.Spec().Audience, from.session, s):
		case s.isText() && s.seat.NewShape:
			r.sendSoon(s, posed, from)
		default:
			r.sendSoon(s, plain, from)
		}
	}
}
