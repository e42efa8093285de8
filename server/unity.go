package server

import (
	"time"

	"github.com/mapweave/mapweave/scene"
)

const (
	joinRepeats     = 4
	joinRepeatEvery = 2 * time.Second
	repairAfter     = 5 * time.Second
)

// unityCare is the repairs that the Unity client needs. It is known by naming a peer.
type unityCare struct {
	spoke       bool // it has sent something other than its join
	repeatsLeft int
	repeatAt    time.Time
	repairAt    time.Time
}

func (s *session) isUnity() bool { return s.seat.Peer != "" }

// startRepeatingJoin allows for a client that stops asking once it sees any avatar, even if its own answer was lost.
func (r *room) startRepeatingJoin(s *session) {
	if s.isUnity() {
		s.repeatsLeft, s.repeatAt = joinRepeats, r.now.Add(joinRepeatEvery)
		r.sweepBy(s.repeatAt)
	}
}

// planRepair allows for the moves and deletes that the client loses while its models load.
func (r *room) planRepair(s *session) {
	if s.isUnity() {
		s.repairAt = r.now.Add(repairAfter)
		r.sweepBy(s.repairAt)
	}
}

func (r *room) careForUnity(s *session) {
	if s.repeatsLeft > 0 && !s.spoke {
		if !r.now.Before(s.repeatAt) {
			s.repeatsLeft--
			s.repeatAt = s.repeatAt.Add(joinRepeatEvery)
			r.greet(s, s.join)
		}
		r.sweepBy(s.repeatAt)
	}
	switch {
	case s.repairAt.IsZero():
	case r.now.Before(s.repairAt):
		r.sweepBy(s.repairAt)
	default:
		s.repairAt = time.Time{}
		from := r.baseline(s)
		from.Creates, from.Clear = scene.Never, scene.Never
		r.enqueueFeed(s, &feed{replay: true, next: thenThese(r.view.Scene.Replay(from), nil)})
	}
}

// peerHint returns, in turn, the file server of a player who has loaded the map.
func (r *room) peerHint(joiner *session) string {
	if !r.server.cfg.PeerHints {
		return ""
	}
	for range r.seated {
		s := r.seated[r.hintTurn%len(r.seated)]
		if r.hintTurn++; s != joiner && s.ready && s.isUnity() {
			return s.seat.Peer
		}
	}
	return ""
}
