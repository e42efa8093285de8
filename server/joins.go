package server

import (
	"slices"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/cluster"
	"github.com/mapweave/mapweave/server/owner"
)

// sessionFor runs on the intake's goroutine, so it touches nothing of the room.
func (r *room) sessionFor(join *joinLetter) *session {
	if join.connect == nil {
		return r.newSession(join.command.User, secretID(), join.from)
	}
	s := r.newSession(join.command.User, join.connect.Client, join.from)
	s.binary, s.seat.Binary = &connection{id: secretID(), connect: *join.connect}, true
	return s
}

func (r *room) readJoin(join *joinLetter) {
	s, m := join.session, join.command
	old := r.sessions[s.client]
	switch {
	case !r.stopBy.IsZero():
		if !s.isText() {
			r.refuseJoin(s, m, errStopping)
		}
		return
	case old == s && !s.costly.AllowN(r.now, 1):
		r.refuseJoin(s, m, errTooFast)
		return
	case old == nil && len(r.unanswered) >= maxRoomRequests:
		r.refuseJoin(s, m, errOverloaded)
		r.server.directory.forget(s)
		return
	case old != nil && old != s && !r.reconnect(old, s):
		return
	case old != s:
		r.sessions[s.client] = s
		r.server.directory.list(s)
	}
	s.noteSource(join.from, r.server.cfg.NodeName)
	s.join, s.heardAt, s.leaving = m, r.now, false
	if s.isText() {
		s.seat.NewShape, s.seat.Peer = m.HasPeer, m.Peer
		if s.avatar == nil && s.save == nil {
			s.save = r.askSaveTime()
		}
	}
	s.joins++
	r.submitJoin(s, false)
}

func (r *room) submitJoin(s *session, reseat bool) {
	r.submit(&request{session: s, Request: owner.Request{Request: commands.Request{
		Command: s.join, Client: s.client, Seat: new(s.seat.stored()), Reseat: reseat,
	}}})
}

// reseat logs a change to how a player is connected, for the next start.
func (r *room) reseat(s *session) { r.submitJoin(s, true) }

func (r *room) joinAnswered(s *session, join *protocol.PlayerJoin, why *commands.Refusal) {
	s.joins--
	if r.sessions[s.client] != s {
		return
	}
	if player := r.view.Player(s.user); why == nil && (player == nil || player.Seat.Client != s.client) {
		why = commands.ErrNotJoined
	}
	switch {
	case why != nil:
		r.refuseJoin(s, join, why)
		if s.avatar == nil && s.joins == 0 {
			r.forget(s)
		}
	case s.avatar != nil:
		r.greet(s, join)
	default:
		r.takeSeat(s)
		r.server.log.Info("joined", "user", s.user, "map", r.id, "from", s.Remote, "protocol", protocolName(&s.seat))
		if bus := r.server.bus; bus != nil {
			bus.Send(cluster.Everyone, &cluster.Joined{User: s.user, Map: r.id})
		}
		if s.isText() {
			if s.greeting = true; s.save == nil {
				// It has left and joined again at once.
				s.save = r.askSaveTime()
			}
			r.startRepeatingJoin(s)
		} else {
			r.accept(s)
		}
		r.greet(s, join)
		for _, command := range s.early {
			r.handle(s, command)
		}
		s.early = nil
	}
}

func (r *room) takeSeat(s *session) {
	s.avatar = r.avatars[s.user]
	s.avatar.session, s.joinSeq = s, r.view.Player(s.user).Seq
	s.startPacing(r.server.cfg.ReplayRate)
	r.seated = append(r.seated, s)
	r.audience[s.lane()]++
	for _, replaced := range r.server.directory.seat(s) {
		replaced.room.post(func() { replaced.room.replace(replaced) })
	}
}

// greet answers a join, and then names the other players.
func (r *room) greet(s *session, join *protocol.PlayerJoin) {
	if s.isText() {
		answer := &notice{packet: shapedJoin(join, s, r.peerHint(s))}
		if s.rosters > 0 {
			r.sendSoon(s, answer, nil)
			return
		}
		r.enqueue(s, answer)
	}
	s.rosters++
	arrivals := r.arrivals
	r.enqueueFeed(s, &feed{next: roster(s, slices.Clone(r.order)), done: func() {
		s.rosters--
		s.greeting, s.introduced = false, max(s.introduced, arrivals)
		r.refreshPoses(s)
	}})
}

func roster(s *session, avatars []*avatar) packets {
	var pose protocol.Packet
	return func() (next protocol.Packet) {
		if next, pose = pose, nil; next != nil {
			return next
		}
		for len(avatars) > 0 {
			a := avatars[0]
			if avatars = avatars[1:]; a.join.User != s.user {
				pose = a.poseAfterIntroduction(s)
				return a.introduction(s)
			}
		}
		return nil
	}
}

func shapedJoin(join *protocol.PlayerJoin, to *session, peer string) *protocol.PlayerJoin {
	return &protocol.PlayerJoin{
		Header: protocol.Header{User: join.User, Time: join.Time}, Nickname: join.Nickname, Map: join.Map,
		HasPeer: to.seat.NewShape, Peer: peer,
	}
}

func (r *room) announceJoin(e *state.Event, join *protocol.PlayerJoin) {
	if s := r.sessions[e.Seat.Client]; s != nil && s.avatar != nil && !r.isMine(e.Seat) {
		// It has reconnected through another node.
		r.forget(s)
	}
	if !r.isMine(e.Seat) {
		r.greetNode(e.Seat.Node)
	}
	if e.Silent && r.avatars[join.User] != nil {
		return
	}
	a := r.addAvatar(join)
	var shapes [3]*notice
	for _, s := range r.seated {
		shape := 0
		if !s.isText() {
			shape = 1
		} else if s.seat.NewShape {
			shape = 2
		}
		if shapes[shape] == nil {
			shapes[shape] = &notice{packet: a.introduction(s), introduces: a}
		}
		if s.user != join.User {
			r.enqueue(s, shapes[shape])
		}
	}
}

func (r *room) refuseJoin(s *session, join *protocol.PlayerJoin, why *commands.Refusal) {
	r.server.noteRefusal(why, "command", protocol.IDPlayerJoin, "user", s.user, "map", r.id)
	if s.isText() {
		r.sendSoon(s, refusedLine(protocol.Text(join)), nil)
	} else {
		r.close(s, refusedConnect(&s.binary.connect, why))
	}
}

func protocolName(seat *seat) string {
	name := "text"
	if seat.Binary {
		name = "binary"
	}
	if seat.WebSocket {
		name += " over WebSocket"
	}
	return name
}
