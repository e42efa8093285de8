package text

import (
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/limit"
	"github.com/mapweave/mapweave/server/internal/peer"
	"github.com/mapweave/mapweave/server/internal/transport"
)

const (
	// burst fits a receive buffer of 64 KB.
	burst      = 32
	eventsRate = 8_000
	// paceStep is how long a paced client waits, at most, for a burst to build up.
	paceStep   = 16 * time.Millisecond
	streamPoll = 2 * time.Millisecond
	// clearingTime is how long the Unity client drops creates after a MapInit.
	clearingTime = 250 * time.Millisecond
)

// writer sends one client its lines, in its decimal mark and at a pace that it can take.
type writer struct {
	*output
	path transport.Path
	// displaced is set while the address belongs to another peer. Nothing is sent to it then.
	displaced atomic.Bool
	// commas is also read by the peer that follows this one at its address.
	commas atomic.Bool

	events, replay *rate.Limiter
	sentAt         time.Time
	clearingUntil  time.Time
}

func (w *writer) startPacing(replayRate int) {
	w.events, w.replay = limit.Rate{PerSecond: eventsRate, Burst: burst}.Limiter(), limit.Rate{PerSecond: float64(replayRate), Burst: burst}.Limiter()
	w.sentAt, w.clearingUntil = w.clock.Now, time.Time{}
}

func (w *writer) mark() mark {
	if w.commas.Load() {
		return commas
	}
	return points
}

func (w *writer) write(message []byte) {
	if !w.displaced.Load() {
		w.send(w.path, message)
		w.sentAt = w.clock.Now
	}
}

func (w *writer) writePacket(packet protocol.Packet) {
	w.scratch = appendAccepted(w.scratch[:0], packet, w.mark())
	w.write(w.scratch)
	w.note(packet)
}

// writeNotice reports whether the client could take it now.
func (w *writer) writeNotice(n *peer.Notice) bool {
	if _, creates := n.Packet.(*protocol.AssetCreate); creates && w.isClearing() || !w.allows(w.events) {
		return false
	}
	message := encoded(n, w.mark())
	if _, moves := n.Packet.(*protocol.AssetMove); moves && n.Scene && w.path.Stream == nil && len(message) < w.moveWidth {
		w.scratch = appendPadded(w.scratch[:0], message, w.moveWidth)
		message = w.scratch
	}
	w.write(message)
	w.note(n.Packet)
	return true
}

func (w *writer) note(sent protocol.Packet) {
	if _, clears := sent.(*protocol.MapInit); clears {
		w.clearingUntil = time.Now().Add(clearingTime)
	}
}

func (w *writer) hasRoom(forScene bool) bool {
	if !forScene {
		return w.allows(w.events)
	}
	// On UDP, ReplayRate keeps a round short.
	return !w.isClearing() && (w.path.Stream == nil || w.round.Allow(1, w.clock)) && w.allows(w.replay)
}

func (w *writer) isClearing() bool {
	clearing := w.clock.Now.Before(w.clearingUntil)
	if clearing {
		w.clock.WakeAt(w.clearingUntil)
	}
	return clearing
}

// allows reports whether the client can take one more message now. If not, a later round is arranged.
func (w *writer) allows(pace *rate.Limiter) bool {
	wait := streamPoll
	if w.path.Stream == nil {
		if pace.AllowN(w.clock.Now, 1) {
			return true
		}
		each := time.Duration(float64(time.Second) / float64(pace.Limit()))
		wait = max(each, min(paceStep, each*burst/2))
	} else if !w.path.Congested() {
		return true
	}
	w.clock.WakeAt(w.clock.Now.Add(wait))
	return false
}
