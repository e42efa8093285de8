package server

import (
	"sort"
	"time"

	"github.com/mapweave/mapweave/protocol"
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

	sentVectors bool // of objects
	misread     bool // those had points, and it has turned out to write commas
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
		r.enqueueFeed(s, &feed{replay: true, next: thenThese(r.view.Scene.Replay(from), r.misreadTransforms(s))})
	}
}

// misreadTransforms returns a move for every object, once, if the client may have read 1.5 as 15.
func (r *room) misreadTransforms(s *session) (moves []protocol.Command) {
	if !s.misread {
		return nil
	}
	s.misread = false
	for _, object := range r.view.Scene.Objects() {
		if object.Live() {
			moves = append(moves, new(object.MoveMessage(r.header(protocol.ServerUser))))
		}
	}
	return moves
}

// heeded renames a replayed move that the user made on an earlier visit, by a faster clock. The client would take it for an echo.
func (r *room) heeded(s *session, packet protocol.Packet) protocol.Packet {
	if move, ok := packet.(*protocol.AssetMove); ok && s.isUnity() && move.User == s.user {
		if visit := r.view.Player(s.user); visit != nil && move.Serial < visit.Seq && move.Time >= visit.Join.Time {
			return fromServer(move)
		}
	}
	return packet
}

// peerHint returns, in turn, the file server of a player who has loaded the map.
func (r *room) peerHint(joiner *session) string {
	if !r.server.cfg.PeerHints {
		return ""
	}
	next := sort.Search(len(r.order), func(i int) bool { return r.order[i].arrival > r.lastHinted })
	for i := range r.order {
		a := r.order[(next+i)%len(r.order)]
		if seat := seatOf(r.view.Player(a.join.User).Seat); a != joiner.avatar && seat.Peer != "" && seat.Progress != owedNothing {
			r.lastHinted = a.arrival
			return seat.Peer
		}
	}
	return ""
}
