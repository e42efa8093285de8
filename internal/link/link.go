// Package link is the reliable stream of one binary connection: frames arrive
// once and in order over datagrams that may be lost, repeated or reordered.
//
// It has no I/O, clock or goroutine. Its owner passes in what arrived and the
// time, and calls Flush after input and at the Deadline.
package link

import (
	"sync"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

const (
	headerSize = 1 + 31 // Magic and the longest Data frame

	// MaxFrame is the size of the largest frame that fits a segment.
	MaxFrame = protocol.MaxDatagram - headerSize

	// reach is how far beyond its Ack a receiver holds segments: the bits of Data.Mask.
	reach = 64
)

// overdue is the Deadline of work that can be done at once.
var overdue = time.Unix(1, 0)

// Link is both directions of one connection. It is not safe for concurrent use.
type Link struct {
	connection uint64
	in         receiver
	out        sender
	bareAck    [headerSize]byte
}

// New returns a link on which nothing has been sent or received.
func New(connection uint64) *Link {
	return &Link{connection: connection, out: sender{window: initialWindow}}
}

// Queue copies a whole frame into the stream. It refuses one longer than MaxFrame.
func (l *Link) Queue(frame []byte) (queued bool) {
	if len(frame) > MaxFrame {
		return false
	}
	l.out.add(frame)
	return true
}

// Hungry reports whether less than a window is waiting unsent.
func (l *Link) Hungry() bool { return l.out.unsent() < int(l.out.window) }

// Idle reports whether nothing is queued or unacknowledged.
func (l *Link) Idle() bool { return len(l.out.queue) == 0 }

// Receive takes one datagram: its Data frame and the frames after that. It calls deliver for each
// segment that is now next in order, with a slice that is valid during the call. Of segment 0 it
// takes only the acknowledgements; those frames are the caller's to handle.
func (l *Link) Receive(now time.Time, head *protocol.Data, frames []byte, deliver func(frames []byte)) {
	l.out.acknowledge(now, head.Ack, head.Mask)
	if head.Segment != 0 && len(frames) <= MaxFrame {
		l.in.accept(head.Segment, frames, deliver)
	}
}

// Flush sends what is due: resends, new segments, and an owed acknowledgement.
// The datagram is valid during the call.
func (l *Link) Flush(now time.Time, send func(datagram []byte)) {
	if !l.Idle() {
		l.out.flush(now, func(number uint32, s *segment) {
			header := l.appendHeader(l.bareAck[:0], number)
			start := headerSize - len(header)
			copy(s.datagram[start:], header)
			send(s.datagram[start:s.size])
		})
	}
	if l.in.ackOwed {
		send(l.AppendUnreliable(l.bareAck[:0]))
	}
}

// Deadline is when Flush next has work without new input. It is in the past
// if there is work now, and zero if there will be none.
func (l *Link) Deadline() time.Time {
	if l.in.ackOwed || l.out.canSend() {
		return overdue
	}
	return l.out.timer()
}

// AppendUnreliable starts a datagram that is not sent again: a heartbeat, or moves. It carries the
// current acknowledgements, so Flush no longer owes them.
func (l *Link) AppendUnreliable(dst []byte) []byte { return l.appendHeader(dst, 0) }

func (l *Link) appendHeader(dst []byte, segment uint32) []byte {
	l.in.ackOwed = false
	head := protocol.Data{Connection: l.connection, Ack: l.in.ack, Mask: l.in.mask, Segment: segment}
	return head.AppendFrame(append(dst, protocol.Magic))
}

// segment is a datagram's worth of frames, behind room for the header.
type segment struct {
	datagram [protocol.MaxDatagram]byte
	size     int
	transmission
}

// Segments are pooled so that an idle link holds no buffer and a busy one allocates none.
var segments = sync.Pool{New: func() any { return new(segment) }}

func newSegment(frames []byte) *segment {
	s := segments.Get().(*segment)
	s.size, s.transmission = headerSize, transmission{}
	s.append(frames)
	return s
}

func (s *segment) append(frames []byte) { s.size += copy(s.datagram[s.size:], frames) }
func (s *segment) room() int            { return len(s.datagram) - s.size }
func (s *segment) frames() []byte       { return s.datagram[headerSize:s.size] }
