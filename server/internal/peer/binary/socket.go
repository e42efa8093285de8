package binary

import (
	"sync/atomic"
	"time"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/room"
	"github.com/mapweave/mapweave/server/internal/transport"
)

// maxGreeting holds the longest token.
const maxGreeting = ownShare

// Socket takes the bytes of one WebSocket, from one goroutine.
type Socket struct {
	listener *Listener
	path     transport.Path
	in       inflow
	greeting []byte // the frames up to the PlayerJoin
	peer     atomic.Pointer[Peer]

	started, refused bool
}

// Attach lets the client of a WebSocket join.
func (l *Listener) Attach(path transport.Path) *Socket {
	s := &Socket{listener: l, path: path, in: newInflow(&l.unfinished)}
	s.in.frames.Limit = maxGreeting
	return s
}

// Read takes the next bytes. It blocks while the sender is over its limits, because a stream loses nothing and so its sender repeats nothing.
func (s *Socket) Read(in *transport.Intake, bytes []byte) {
	if !s.started && len(bytes) > 0 {
		if s.started = true; bytes[0] != protocol.Magic {
			s.listener.Tally.Refused(transport.ErrOutdated, "from", s.path.Remote)
			s.refuse(transport.OutdatedClose(nil))
		}
		bytes = bytes[1:]
	}
	if s.refused {
		return
	}
	why := s.in.feed(bytes, func(frame []byte) { s.readFrame(in, frame) })
	if p := s.peer.Load(); why != nil && p != nil {
		s.refused = true
		p.member.Room.Post(func() { p.dismiss(why) })
	} else if why != nil {
		s.refuse(why.AppendFrame(nil))
	}
}

func (s *Socket) readFrame(in *transport.Intake, frame []byte) {
	id, _, _, _ := protocol.NextFrame(frame)
	switch p := s.peer.Load(); {
	case s.refused:
	case p != nil:
		for p.member.Deliver(in, s.path.Peer, frame, id == protocol.IDPose) != nil {
			in.Finish()
			select {
			case in.Now = <-time.After(time.Millisecond):
			case <-p.member.Room.Closed():
				return
			}
		}
	case len(s.greeting)+len(frame) > maxGreeting:
		s.refuse(closeTooLarge.AppendFrame(nil))
	default:
		if s.greeting = append(s.greeting, frame...); id.IsCommand() {
			s.join(in.Now)
		}
	}
}

func (s *Socket) join(now time.Time) {
	connect, join, why := transport.ReadGreeting(s.greeting)
	if s.greeting = nil; why == nil && !s.listener.Admission.Joins.Allow(s.path.Remote, now) {
		why = room.ErrTooFast
	}
	if why != nil {
		s.listener.Tally.Refused(why, "command", protocol.IDPlayerJoin, "from", s.path.Remote)
		s.refuse(refusedConnect(&connect, why).AppendFrame(nil))
		return
	}
	var joined *Peer
	if refusal := s.listener.admit(connect, join, s.path, now, func(p *Peer) connection {
		joined = p
		return &streamed{peer: p, clock: &p.member.Room.Clock, to: s.path}
	}); refusal != nil {
		s.refuse(refusal.AppendFrame(nil))
		return
	}
	s.peer.Store(joined)
	s.in.frames.Limit = protocol.MaxRequest
}

func (s *Socket) refuse(closeFrame []byte) {
	if !s.refused {
		s.refused = true
		s.path.Stream.Send(closeFrame, true)
		s.path.Stream.Close()
	}
}

// HasPlayer may be called from any goroutine.
func (s *Socket) HasPlayer() bool { return s.peer.Load() != nil }

// Close says that the WebSocket has ended. Its player has a few seconds to reconnect.
func (s *Socket) Close() {
	s.in.release()
	if p := s.peer.Load(); p != nil {
		p.member.Room.Post(p.connection.forget)
	}
}
