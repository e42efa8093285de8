package server

import (
	"slices"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

const (
	// clearingTime is how long the Unity client drops creates after a MapInit.
	clearingTime = 250 * time.Millisecond
	streamPoll   = 2 * time.Millisecond
	// paceStep is how long a paced player waits, at most, for a burst to build up.
	paceStep = 16 * time.Millisecond
	// replayPerRound is about a millisecond of work.
	replayPerRound = 1024
)

func (r *room) drainBusy() {
	r.replayed = 0
	// Draining may mark a session, which is then on the list already.
	r.busy = slices.DeleteFunc(r.busy, func(s *session) bool {
		s.busy = r.drain(s)
		return !s.busy
	})
}

// drain sends as much of a player's queue as it can take, and reports whether there is more to do.
func (r *room) drain(s *session) (busy bool) {
	if !s.hears() {
		return false
	}
	if c := s.binary; c != nil && c.owesDone {
		c.owesDone = false
		r.enqueue(s, &notice{packet: &protocol.Done{Serial: c.done}})
	}
	sent := 0
	for sent < len(s.queue) && r.sendQueued(s, s.queue[sent], len(s.queue)-sent) {
		sent++
	}
	clear(s.queue[:sent])
	switch {
	case sent < len(s.queue):
		s.queue = s.queue[sent:]
	case cap(s.queue) > skipMovesAt:
		s.queue = nil
	default:
		s.queue = s.queue[:0]
	}
	if len(s.queue) > maxQueue {
		r.shrink(s)
		r.wakeAt(r.now)
	}
	r.noteProgress(s)
	if s.overUDP() && s.binary.open {
		s.binary.link.Flush(r.now, func(datagram []byte) {
			r.sendDatagram(s.Peer, datagram)
			s.sentAt = r.now
		})
		if len(s.queue) > 0 && s.binary.link.Hungry() {
			r.wakeAt(r.now)
		}
		if deadline := s.binary.link.Deadline(); !deadline.IsZero() {
			r.wakeAt(deadline)
			return true
		}
	}
	return len(s.queue) > 0
}

// sendQueued reports whether it has finished with the item.
func (r *room) sendQueued(s *session, q queued, behind int) bool {
	if q.feed != nil {
		return r.sendFeed(s, q.feed)
	}
	if q.outdated && behind > skipMovesAt {
		r.server.counts.superseded.Inc()
		return true
	}
	if _, creates := q.packet.(*protocol.AssetCreate); creates && r.waitsForClearing(s) || !r.hasRoom(s, false) {
		return false
	}
	message := q.bytes(s.form())
	if _, moves := q.packet.(*protocol.AssetMove); moves && q.sceneSeq != 0 && s.isText() && s.stream == nil && len(message) < r.moveWidth {
		r.scratch = appendPadded(r.scratch[:0], message, r.moveWidth)
		message = r.scratch
	} else if a := q.introduces; a != nil && a.moved && !s.isText() {
		// The client has dropped the poses that overtook this.
		message = a.introduction(s).AppendFrame(nil)
	}
	r.write(s, message)
	r.noteSent(s, q.packet, false)
	if a := q.introduces; a != nil {
		s.introduced = a.arrival
		if pose := a.poseAfterIntroduction(s); pose != nil {
			r.sendNow(s, pose)
		}
	}
	return true
}

func (r *room) sendFeed(s *session, f *feed) bool {
	if f.ready != nil && !f.ready() {
		return false
	}
	for (!f.replay || r.mayReplay(s)) && r.hasRoom(s, f.replay) {
		f.catchUp = nil
		packet := f.next()
		if packet == nil {
			if f.replay {
				s.replays--
			}
			if f.done != nil {
				f.done()
			}
			return true
		}
		packet = r.heeded(s, packet)
		r.sendNow(s, packet)
		r.noteSent(s, packet, true)
	}
	return false
}

// mayReplay keeps a round short, so that edits and moves get their turn between the parts of many replays.
func (r *room) mayReplay(s *session) bool {
	if s.isText() && s.stream == nil {
		return !r.waitsForClearing(s) // and ReplayRate bounds the rest
	}
	if r.replayed++; r.replayed > replayPerRound {
		r.wakeAt(r.now)
		return false
	}
	return !r.waitsForClearing(s)
}

func (r *room) noteSent(s *session, packet protocol.Packet, fromFeed bool) {
	if !s.isText() {
		return
	}
	switch m := packet.(type) {
	case *protocol.MapInit:
		s.clearingUntil = time.Now().Add(clearingTime)
	case *protocol.AssetCreate:
		s.sentVectors = true
	case *protocol.AssetMove:
		if s.sentVectors = true; fromFeed || m.User == protocol.ServerUser {
			r.noteTold(s, m)
		}
	}
}

func (r *room) waitsForClearing(s *session) bool {
	if r.now.Before(s.clearingUntil) {
		r.wakeAt(s.clearingUntil)
		return true
	}
	return false
}

// hasRoom reports whether the player can take one more message now. If not, a later round is arranged.
func (r *room) hasRoom(s *session, replay bool) bool {
	switch {
	case s.overUDP():
		return s.binary.link.Hungry()
	case s.stream != nil:
		if s.stream.Backlog() < maxStreamBacklog {
			return true
		}
		r.wakeAt(r.now.Add(streamPoll))
		return false
	}
	limiter := s.eventRate
	if replay {
		limiter = s.replayRate
	}
	if limiter.AllowN(r.now, 1) {
		return true
	}
	each := time.Duration(float64(time.Second) / float64(limiter.Limit()))
	r.wakeAt(r.now.Add(max(each, min(paceStep, each*textBurst/2))))
	return false
}
