// Package link is the reliable stream of one binary connection: bytes arrive
// once and in order over datagrams that may be lost, repeated or reordered.
//
// It has no I/O, clock or goroutine. Its owner passes in what arrived and the
// time, and calls Flush after input and at the Deadline.
package link

import (
	"errors"
	"io"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

// reach is how far beyond a gap a receiver holds segments: the bits of Ack.Mask.
const reach = 64

// overdue is the Deadline of work that can be done at once.
var overdue = time.Unix(1, 0)

// Link is both directions of one connection. It is not safe for concurrent use.
type Link struct {
	in      receiver
	out     sender
	scratch [headRoom]byte
}

// New returns a link on which nothing has been sent or received.
func New() *Link { return &Link{out: sender{window: initialWindow}} }

// Queue copies bytes into the stream.
func (l *Link) Queue(bytes []byte) { l.out.add(bytes) }

// Room is how many more bytes would keep a window waiting unsent. Queue takes any number.
func (l *Link) Room() int { return max(0, int(l.out.window)-l.out.unsent()) * MaxSegment }

// Idle reports whether nothing is queued or unacknowledged.
func (l *Link) Idle() bool { return len(l.out.queue) == 0 }

// Receive takes the frames of one datagram. It passes on those that are outside the stream, and then what is now
// next in it, in slices that are valid during the call. With a nil stream it ignores the segment, which
// then comes again and slows the sender down. It stops at a frame that cannot be read.
func (l *Link) Receive(now time.Time, frames []byte, outside func(id protocol.ID, body []byte), stream func(bytes []byte)) error {
	for {
		id, body, rest, err := protocol.NextFrame(frames)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		switch frames = rest; id {
		case protocol.IDAck:
			var ack protocol.Ack
			if err := ack.Decode(body); err != nil {
				return err
			}
			l.out.acknowledge(now, ack.Through, ack.Mask)
		case protocol.IDSegment:
			var head protocol.Segment
			if err := head.Decode(body); err != nil || len(rest) > MaxSegment {
				return errSegment
			}
			if stream != nil {
				l.in.accept(head.Number, rest, stream)
			}
			return nil
		default:
			outside(id, body)
		}
	}
}

var errSegment = errors.New("a segment is too long, or has no number")

// Flush sends what is due: resends, new segments, and an owed acknowledgement.
// Each call of send has the frames of one datagram, which are valid during it.
func (l *Link) Flush(now time.Time, send func(frames []byte)) {
	if !l.Idle() {
		l.out.flush(now, func(number uint32, s *segment) {
			head := protocol.Segment{Number: number}
			send(s.behind(head.AppendFrame(l.appendAck(l.scratch[:0]))))
		})
	}
	if l.in.ackOwed {
		send(l.appendAck(l.scratch[:0]))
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

// AppendOwedAck saves Flush a datagram, if the caller is about to send one anyway.
func (l *Link) AppendOwedAck(dst []byte) []byte {
	if !l.in.ackOwed {
		return dst
	}
	return l.appendAck(dst)
}

func (l *Link) appendAck(dst []byte) []byte {
	l.in.ackOwed = false
	ack := protocol.Ack{Through: l.in.ack, Mask: l.in.mask}
	return ack.AppendFrame(dst)
}
