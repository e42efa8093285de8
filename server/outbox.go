package server

import (
	"time"

	"golang.org/x/time/rate"

	"github.com/mapweave/mapweave/protocol"
)

// notice is one message for any number of players. It is encoded once for each form that they need.
type notice struct {
	packet  protocol.Packet
	encoded [forms][]byte

	sceneSeq   uint64  // its log position, if it changes the scene: a replay can stand in for it
	outdated   bool    // a later move of the same object is on its way to the same players
	introduces *avatar // it is this avatar's join
}

type form int

const (
	withPoints form = iota
	withCommas
	asFrame
	forms
)

func (s *session) form() form {
	switch {
	case !s.isText():
		return asFrame
	case s.seat.Commas:
		return withCommas
	}
	return withPoints
}

func appendAs(dst []byte, packet protocol.Packet, f form) []byte {
	if f == asFrame {
		return packet.AppendFrame(dst)
	}
	return append(appendLine(dst, packet.(protocol.Command), f == withCommas), accepted...)
}

func (n *notice) bytes(f form) []byte {
	if n.encoded[f] == nil {
		n.encoded[f] = appendAs(make([]byte, 0, 128), n.packet, f)
	}
	return n.encoded[f]
}

func refusedLine(line string) *notice {
	answer := appendRefusedLine(nil, line)
	return &notice{encoded: [forms][]byte{withPoints: answer, withCommas: answer}}
}

// packets yields messages, each valid until the next call, and then nil.
type packets func() protocol.Packet

// feed is a long run of messages that are made only as they are sent.
type feed struct {
	next  packets
	ready func() bool // optional
	done  func()      // optional

	replay  bool    // it goes at ReplayRate, and may be long
	catchUp *uint64 // the position that it brings the scene up from, until it has started
}

// queued is a notice or a feed.
type queued struct {
	*notice
	feed *feed
}

// outbox is what waits for one player, in order.
type outbox struct {
	queue []queued
	busy  bool // it is on the room's list

	replays, rosters int  // feeds of each kind in the queue
	answeringReady   bool // one of them answers a MapReady

	// A text client hears an avatar move only once it has heard its join.
	greeting   bool
	introduced uint64 // the last arrival that it has heard of
	missedFrom uint32 // the first batch of moves that it was not sent, or zero

	eventRate, replayRate *rate.Limiter
	clearingUntil         time.Time
}

func (o *outbox) startPacing(replayRate int) {
	o.eventRate, o.replayRate = textEvents.limiter(), limit{replayRate, textBurst}.limiter()
}

func (o *outbox) dropQueue() {
	*o = outbox{busy: o.busy, eventRate: o.eventRate, replayRate: o.replayRate, introduced: o.introduced}
}

// hears is false before a join is accepted, and while a binary client is away.
func (s *session) hears() bool {
	return s.avatar != nil && (s.isText() || s.binary.open && !s.detached)
}

func (r *room) enqueue(s *session, n *notice) {
	if !r.stopBy.IsZero() && r.server.bus != nil && s.isText() && s.stream == nil && n.packet != nil {
		// It hears this when the node is back.
		return
	}
	// A binary client's scene starts with its replay, so that its cursor never skips a change.
	if s.hears() && (n.sceneSeq == 0 || s.isText() || s.ready) {
		s.queue = append(s.queue, queued{notice: n})
		r.markBusy(s)
	}
}

func (r *room) enqueueFeed(s *session, f *feed) {
	if !s.hears() {
		return
	}
	if f.replay {
		s.replays++
	}
	s.queue = append(s.queue, queued{feed: f})
	r.markBusy(s)
}

// sendSoon is enqueue for what is not logged, and so need not wait for a text client's replay.
func (r *room) sendSoon(s *session, n *notice, about *avatar) {
	known := about == nil || !s.greeting && about.arrival <= s.introduced
	if s.isText() && known && (s.avatar == nil || s.replays > 0) {
		r.write(s, n.bytes(s.form()))
	} else {
		r.enqueue(s, n)
	}
}

func (r *room) sendNow(s *session, packet protocol.Packet) {
	r.scratch = appendAs(r.scratch[:0], packet, s.form())
	r.write(s, r.scratch)
}

func (r *room) write(s *session, message []byte) {
	switch {
	case s.displaced.Load():
		return
	case s.stream != nil:
		s.stream.Send(message, !s.isText())
	case s.isText():
		r.sendDatagram(s.Peer, message)
		s.sentAt = r.now
	default:
		s.binary.link.Queue(message) // Fields are bounded, so every frame fits.
	}
	r.sent++
}

func (r *room) markBusy(s *session) {
	if !s.busy {
		s.busy = true
		r.busy = append(r.busy, s)
	}
}
