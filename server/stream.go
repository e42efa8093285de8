package server

import (
	"net/netip"
	"time"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/udp"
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
	session *session // of the binary protocol
}

// Attach lets a stream's peer join.
func (s *Server) Attach(stream Stream) *Attachment {
	return &Attachment{
		from: source{Peer: udp.Peer{Remote: stream.RemoteAddr()}, stream: stream},
		intake: intake{
			Server: s,
			reply:  func(_ source, message []byte, binary bool) { stream.Send(message, binary) },
			posted: func(to *room) { to.mailbox.ring() },
		},
	}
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
	switch {
	case a.session != nil:
		for in.pass(a.session, a.from, frame) != nil && sleep(in.life, time.Millisecond) {
			in.now = time.Now()
		}
	case a.connect == nil:
		a.connect = &protocol.Connect{}
		if id, body, _, err := protocol.NextFrame(frame); err != nil || id != protocol.IDConnect || a.connect.Decode(body) != nil {
			a.refuse(&protocol.Close{Reason: "the first frame must be a Connect"})
		}
	default:
		var refused *protocol.Close
		if a.session, refused = in.binaryJoin(a.from, a.connect, frame); refused != nil {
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
	if s := a.session; s != nil {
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
