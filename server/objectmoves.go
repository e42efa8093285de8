package server

import (
	"slices"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

// settleAfter is the longest that a binary client may lack an object's move because one datagram was lost.
const settleAfter = 150 * time.Millisecond

// objectMoves is how durable AssetMoves go out. Binary clients on UDP get each at once
// without a resend, and the newest of each object again on the reliable stream.
type objectMoves struct {
	lastMoves     map[string]*notice // of the objects that are being dragged
	freshMoves    []*notice          // this round's
	unsettled     []*notice
	unsettledSent int // how many of them are from earlier rounds
	settleAt      time.Time

	moveWidth             int // what text moves are padded to
	roundMoves, nextWidth int
}

func (r *room) announceObjectMove(n *notice, move *protocol.AssetMove, mover *session) {
	if r.view.Locks.Holds(move.User, move.Object) {
		if previous := r.lastMoves[move.Object]; previous != nil {
			previous.outdated = true
		}
		r.lastMoves[move.Object] = n
	}
	queued, overUDP := 0, false
	for _, s := range r.seated {
		switch {
		case s.overUDP():
			overUDP = true
		case s != mover || !s.isText():
			r.enqueue(s, n)
			queued++
		default:
			r.confirmOwnMove(s, move, n.sceneSeq)
		}
	}
	r.server.pacer.count(queued)
	if r.audience[textLane] > 0 {
		r.roundMoves++
		r.nextWidth = max(r.nextWidth, len(n.bytes(withPoints)))
	}
	if overUDP {
		if len(r.unsettled) == 0 {
			r.settleAt = r.now.Add(settleAfter)
		}
		r.freshMoves, r.unsettled = append(r.freshMoves, n), append(r.unsettled, n)
	}
}

func (r *room) flushObjectMoves() {
	if r.roundMoves == 1 {
		r.moveWidth = 0
	} else if r.roundMoves > 1 {
		r.moveWidth = r.nextWidth
	}
	r.roundMoves, r.nextWidth = 0, 0
	if len(r.freshMoves) > skipMovesAt {
		r.freshMoves = slices.DeleteFunc(r.freshMoves, func(n *notice) bool { return n.outdated })
	}
	if r.unsettledSent = len(r.unsettled); r.unsettledSent > 0 {
		r.wakeAt(r.settleAt)
	}
}

// settle comes before every other event too, so the reliable stream never skips part of the log.
func (r *room) settle() {
	for i, n := range r.unsettled {
		// A move of this round would come after its successor, and be dropped.
		if n.outdated && i < r.unsettledSent {
			continue
		}
		for _, s := range r.seated {
			if s.overUDP() {
				r.enqueue(s, n)
			}
		}
	}
	r.unsettled, r.unsettledSent = slices.Delete(r.unsettled, 0, len(r.unsettled)), 0
}
