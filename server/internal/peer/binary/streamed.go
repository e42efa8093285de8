package binary

import (
	"math"
	"time"

	"github.com/mapweave/mapweave/internal/udp"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/peer"
	"github.com/mapweave/mapweave/server/internal/room"
	"github.com/mapweave/mapweave/server/internal/transport"
)

const (
	// streamGrace is how long a seat outlasts its WebSocket.
	streamGrace = 2 * time.Second
	// backlogCheck is how often a congested WebSocket is looked at, as it does not say when it has room.
	backlogCheck = 5 * time.Millisecond
)

// streamed is a connection over a WebSocket.
type streamed struct {
	peer  *Peer
	clock *room.Clock
	to    transport.Path
	out   outflow

	accepted        bool
	sentAt, endedAt time.Time
}

func (s *streamed) path() transport.Path { return s.to }
func (s *streamed) isOpen() bool         { return s.accepted && s.endedAt.IsZero() }
func (*streamed) isLossy() bool          { return false }
func (s *streamed) open()                { s.accepted = true }

// read may come before the join has been answered.
func (s *streamed) read(_ udp.Peer, frame []byte) { s.peer.readWhole(frame) }

func (s *streamed) hasRoom() bool {
	if s.out.waits() || s.to.Congested() {
		s.clock.WakeAt(s.clock.Now.Add(backlogCheck))
		return false
	}
	return true
}

func (s *streamed) write(frame []byte, lasting bool) { s.out.write(frame, lasting, s.send) }

func (s *streamed) send(bytes []byte) {
	s.to.Stream.Send(bytes, true)
	s.peer.spend(len(bytes))
	s.sentAt = s.clock.Now
}

func (s *streamed) isBlocked() bool { return !s.isOpen() || s.out.waits() || s.to.Congested() }

func (s *streamed) sendLoose(frames *looseFrames) { s.send(frames.bytes) }

func (s *streamed) flush() (busy bool) {
	if s.out.waits() {
		s.out.drain(transport.MaxBacklog-s.to.Stream.Backlog(), s.send)
		s.clock.WakeAt(s.clock.Now.Add(time.Millisecond))
	}
	return s.out.waits()
}

func (s *streamed) sweep() (silent bool) {
	// The WebSocket has pings of its own, but a browser hides those from its page.
	if s.isOpen() && s.clock.Now.Sub(s.sentAt) >= heartbeatAfter && s.peer.queue.Len() == 0 {
		s.peer.enqueue(&peer.Notice{Packet: &protocol.Ping{Header: s.clock.Header(protocol.ServerUser)}})
	}
	return !s.endedAt.IsZero() && s.clock.Now.Sub(s.endedAt) >= streamGrace
}

func (s *streamed) close(why *protocol.Close) {
	if s.endedAt.IsZero() {
		s.out.drain(math.MaxInt, s.send) // a Close cannot start in mid-frame
		s.send(why.AppendFrame(nil))
	}
	s.forget()
}

func (s *streamed) forget() {
	if s.endedAt.IsZero() {
		s.to.Stream.Close()
		s.endedAt, s.out = s.clock.Now, outflow{}
	}
}
