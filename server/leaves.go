package server

import (
	"slices"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/owner"
)

// evict makes a player leave.
func (r *room) evict(s *session, why string) {
	if r.sessions[s.client] != s || s.leaving {
		return
	}
	s.leaving = true
	r.submitHeldMove(s)
	r.server.log.Info("removing", "user", s.user, "map", r.id, "reason", why)
	r.submitLeave(s.user, s.client, s)
}

func (r *room) submitLeave(user string, client uint64, s *session) {
	r.submit(&request{
		Request: owner.Request{Request: commands.Request{Command: &protocol.PlayerLeave{Header: r.header(user)}, Client: client}},
		resolved: func(*owner.Answer) {
			// The log did not have it as a player, so no event has ended it.
			if s != nil && s.leaving && s.joins == 0 && r.sessions[client] == s {
				r.forget(s)
			}
		},
	})
}

func (r *room) announceLeave(e *state.Event, leave *protocol.PlayerLeave) {
	a := r.avatars[leave.User]
	if a == nil {
		return
	}
	s := a.session
	if s != nil {
		if c := s.binary; c != nil && e.Client == s.client && e.Serial != 0 {
			c.done = e.Serial
		}
		// A client that only fell silent may come back. One that left, was kicked or was replaced may not.
		r.end(s, leave, e.Client == s.client && e.Serial == 0 && !s.replaced)
	}
	r.removeAvatar(a)
	r.tell(protocol.ToEveryone, nil, &notice{packet: leave})
}

// end tells a player that it is out.
func (r *room) end(s *session, leave *protocol.PlayerLeave, mayReturn bool) {
	r.server.log.Info("left", "user", s.user, "map", r.id)
	// A PlayerLeave would make a client quit that has only changed its map or its user.
	if s.isText() && !r.server.directory.hasMovedOn(s) {
		r.drain(s)
		r.sendNow(s, leave)
	}
	if c := s.binary; c != nil {
		c.done, c.owesDone = max(c.done, r.view.Serial(s.client)), true
		r.enqueue(s, &notice{packet: leave})
		r.drain(s)
		closing := &protocol.Close{Retry: mayReturn, Reason: "the player timed out"}
		if !mayReturn {
			closing.Reason = "the player left, was removed, or joined from elsewhere"
			r.server.directory.noteFarewell(s, closing.Reason, r.now)
		}
		r.close(s, closing)
	}
	if s.joins > 0 && s.isText() {
		r.unseat(s)
	} else {
		r.forget(s)
	}
}

func (r *room) unseat(s *session) {
	if s.avatar == nil {
		return
	}
	r.seated = slices.DeleteFunc(r.seated, func(other *session) bool { return other == s })
	r.audience[s.lane()]--
	s.avatar.session, s.avatar = nil, nil
	s.dropQueue()
	s.unityCare, s.heldMove, s.ready, s.save = unityCare{}, nil, false, nil
	s.avatarTime, s.objectTime, s.corrections, s.askedReady = 0, 0, corrections{}, false
}

// forget drops a session without a word.
func (r *room) forget(s *session) {
	r.unseat(s)
	delete(r.sessions, s.client)
	r.server.directory.forget(s)
}

func (r *room) noteUnreachable(s *session) {
	if !s.unreachableAt.After(s.heardAt) {
		s.unreachableAt = r.now
	}
}

// replace makes a player leave because its user or its address has joined elsewhere.
func (r *room) replace(s *session) {
	s.replaced = true
	r.evict(s, "it joined elsewhere")
}
