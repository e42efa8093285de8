package server

import (
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/mapweave/mapweave/internal/udp"
	"github.com/mapweave/mapweave/protocol"
)

// Stream is one WebSocket. Rooms call it, so it never blocks. It must be comparable.
type Stream interface {
	// Send copies the message. Binary messages may be joined.
	Send(message []byte, binary bool)
	// Backlog is how many bytes are not yet written.
	Backlog() int
	// Close closes once what is queued has been written.
	Close()
	RemoteAddr() netip.AddrPort
}

// Attachment takes what one stream receives, from one goroutine.
type Attachment struct {
	intake  intake
	from    source
	connect *protocol.Connect
	session atomic.Pointer[session] // of the binary protocol
	vacancy atomic.Pointer[time.Timer]
}

// Attach lets a stream's peer join.
func (s *Server) Attach(stream Stream) *Attachment {
	a := &Attachment{
		from: source{Peer: udp.Peer{Remote: stream.RemoteAddr()}, stream: stream, streamEnded: new(atomic.Bool)},
		intake: intake{
			Server: s,
			reply:  func(_ source, message []byte, binary bool) { stream.Send(message, binary) },
			posted: func(to *room) { to.mailbox.ring() },
		},
	}
	a.watchVacancy(false)
	return a
}

// watchVacancy closes a stream that has no player at two checks in a row. A binary one closes with its session.
func (a *Attachment) watchVacancy(wasVacant bool) {
	a.vacancy.Store(time.AfterFunc(vacancyCheck, func() {
		switch vacant := a.intake.directory.findText(a.from.address(), nil) == nil; {
		case a.from.streamEnded.Load() || a.session.Load() != nil:
		case vacant && wasVacant:
			a.from.stream.Close()
		default:
			a.watchVacancy(vacant)
		}
	}))
}

func (a *Attachment) receive() *intake {
	a.intake.now = time.Now()
	a.intake.counts.received.Add(1)
	return &a.intake
}

// Text takes one message of the text protocol.
func (a *Attachment) Text(message []byte) { a.receive().text(a.from, message) }

// Frame takes one whole frame of the binary protocol. It blocks while the sender is over its
// limits, because a stream loses nothing and so its sender repeats nothing.
func (a *Attachment) Frame(frame []byte) {
	in := a.receive()
	switch s := a.session.Load(); {
	case s != nil:
		for in.pass(s, a.from, frame) != nil {
			select {
			case in.now = <-time.After(time.Millisecond):
			case <-s.room.closed:
				return
			}
		}
	case a.connect == nil:
		a.connect = &protocol.Connect{}
		if id, body, _, err := protocol.NextFrame(frame); err != nil || id != protocol.IDConnect || a.connect.Decode(body) != nil {
			a.refuse(&protocol.Close{Reason: "the first frame must be a Connect"})
		}
	default:
		joined, refused := in.binaryJoin(a.from, a.connect, frame)
		if a.session.Store(joined); refused != nil {
			a.refuse(refused)
		}
	}
}

func (a *Attachment) refuse(why *protocol.Close) {
	a.from.stream.Send(why.AppendFrame(nil), true)
	a.from.stream.Close()
}

// Close says that the stream has ended. A text player leaves; a binary one has a few seconds to reconnect.
func (a *Attachment) Close() {
	a.from.streamEnded.Store(true)
	a.vacancy.Load().Stop()
	if s := a.session.Load(); s != nil {
		s.room.post(func() { s.room.detach(s) })
	}
	d := &a.intake.directory
	d.mu.Lock()
	known := d.byAddress[a.from.address()]
	d.mu.Unlock()
	for _, s := range []*session{known.seated, known.latest} {
		if s != nil {
			s.room.post(func() { s.room.evict(s, "its WebSocket closed") })
		}
	}
}
