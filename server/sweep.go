package server

import (
	"slices"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

const (
	sweepEvery          = time.Second
	sweepEveryInCluster = 500 * time.Millisecond
	sweepGrain          = 100 * time.Millisecond

	pingAfter      = 20 * time.Second
	heartbeatAfter = 900 * time.Millisecond
)

// sweep does what time brings about.
func (r *room) sweep() {
	every := sweepEvery
	if r.server.bus != nil {
		every = sweepEveryInCluster
	}
	r.sweepAt = r.server.nextMultiple(r.now, every)
	r.due = r.sweepAt
	if !r.stopBy.IsZero() {
		return
	}
	for _, s := range r.seated {
		r.sweepSession(s)
	}
	r.noteHeard()
	r.sweepSeats()
	r.sweepOwnership()
}

// sweepBy brings the next sweep forward.
func (r *room) sweepBy(t time.Time) {
	if t = r.server.nextMultiple(t, sweepGrain); t.Before(r.sweepAt) {
		r.sweepAt = t
		r.wakeAt(t)
	}
}

// nextMultiple puts all rooms on one beat, so that the process wakes once for them.
func (s *Server) nextMultiple(after time.Time, every time.Duration) time.Time {
	return s.started.Add(after.Sub(s.started).Truncate(every) + every)
}

func (r *room) sweepSession(s *session) {
	silence, unsent := r.now.Sub(s.heardAt), r.now.Sub(s.sentAt)
	if s.stream != nil && s.hears() && !s.greeting && s.stream.Backlog() < maxStreamBacklog {
		r.refreshPoses(s)
	}
	switch {
	case s.isText():
		r.careForUnity(s)
		r.confirmAtRest(s)
		switch {
		case silence >= r.server.cfg.PlayerIdle:
			r.evict(s, "it was silent for PlayerIdle")
		case s.stream != nil && s.streamEnded.Load():
			// A later join had hidden this one from Attachment.Close.
			r.evict(s, "its WebSocket closed")
		case s.unreachableAt.After(s.heardAt) && r.now.Sub(s.unreachableAt) >= unreachableGrace:
			r.evict(s, "its port is unreachable")
		case s.stream == nil && unsent >= pingAfter:
			r.sendNow(s, &protocol.Ping{Header: r.header(protocol.ServerUser)})
		}
	case s.stream != nil && s.hears():
		// The WebSocket has pings of its own, but a browser hides those from its page.
		if s.heardAt = r.now; unsent >= heartbeatAfter {
			r.enqueue(s, &notice{packet: &protocol.Ping{Header: r.header(protocol.ServerUser)}})
			s.sentAt = r.now
		}
	case silence >= binarySilence, s.stream != nil && silence >= streamGrace:
		r.evict(s, "it fell silent")
	case s.hears() && unsent >= heartbeatAfter:
		r.scratch = s.binary.link.AppendUnreliable(r.scratch[:0])
		r.sendDatagram(s.Peer, r.scratch)
		s.sentAt = r.now
	}
}

// sweepSeats removes the players that the log has on this node but that no session stands for.
func (r *room) sweepSeats() {
	r.audience[nodeLane] = 0
	var nodes []string
	for _, a := range r.order {
		if a.session != nil {
			continue
		}
		switch seat := &r.view.Player(a.join.User).Seat; {
		case !r.isMine(seat):
			if r.audience[nodeLane]++; !slices.Contains(nodes, seat.Node) {
				nodes = append(nodes, seat.Node)
			}
		case r.sessions[seat.Client] == nil && len(r.unanswered) == 0 && r.view.Seq >= r.resumedAt && !r.repairing:
			defer r.submitLeave(a.join.User, seat.Client, nil)
		}
	}
	r.load.nodes.Store(&nodes)
}
