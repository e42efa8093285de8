package client

import (
	"crypto/rand"
	"encoding/binary"
	"errors"
	"time"

	"github.com/mapweave/mapweave/internal/link"
	"github.com/mapweave/mapweave/protocol"
)

const (
	heartbeatEvery = 500 * time.Millisecond
	binarySilence  = 3 * time.Second
)

// binaryWire speaks docs/binary-protocol.md. This file has the connection, stream.go what
// comes over it, and outbox.go what goes out.
type binaryWire struct {
	*Session
	connect protocol.Connect
	accept  protocol.Accept
	link    *link.Link // nil until the Accept
	sentAt  time.Time
	scratch []byte

	origin int64
	cursor uint64
	slots  map[uint16]*slot
	slotOf map[string]uint16
	outbox outbox
}

func newBinaryWire(s *Session) *binaryWire {
	var secret [8]byte
	_, _ = rand.Read(secret[:]) // never fails
	id := binary.LittleEndian.Uint64(secret[:]) | 1
	return &binaryWire{Session: s, connect: protocol.Connect{Version: protocol.Version, Client: id}}
}

func (b *binaryWire) restart() {
	b.connect.Attempt++
	b.connect.Cookie, b.connect.Origin, b.connect.Since = 0, b.origin, b.cursor
	b.link = nil
}

func (b *binaryWire) greeting() []byte {
	if b.link != nil { // accepted, and waiting for the Welcome
		return b.link.AppendUnreliable(b.scratch[:0])
	}
	b.scratch = b.join.AppendFrame(b.connect.AppendFrame(append(b.scratch[:0], protocol.Magic)))
	return b.scratch
}

func (b *binaryWire) receive(now time.Time, datagram []byte) {
	if len(datagram) == 0 || datagram[0] != protocol.Magic {
		return
	}
	id, body, frames, err := protocol.NextFrame(datagram[1:])
	if err != nil {
		return
	}
	var data protocol.Data
	var moves protocol.Moves
	switch {
	case id != protocol.IDData && id != protocol.IDMoves:
		if packet, err := protocol.Decode(id, body); err == nil {
			b.control(now, packet)
		}
	case b.link == nil:
	case id == protocol.IDMoves && moves.Decode(body) == nil && moves.Tag == b.accept.Tag:
		b.heard = now
		b.takeMoves(now, moves.Tick, frames)
	case id == protocol.IDData && data.Decode(body) == nil && data.Connection == b.accept.Connection:
		b.heard = now
		b.link.Receive(now, &data, frames, func(frames []byte) { b.takeStream(now, frames) })
	}
}

func (b *binaryWire) control(now time.Time, packet protocol.Packet) {
	accepted, echo := b.link != nil, b.connect.Client
	if accepted {
		echo = b.accept.Connection
	}
	switch p := packet.(type) {
	case *protocol.Challenge:
		if p.Echo == echo && accepted {
			migrate := protocol.Migrate{Connection: echo, Cookie: p.Cookie}
			b.send(migrate.AppendFrame(append(b.scratch[:0], protocol.Magic)))
		} else if p.Echo == echo && p.Cookie != b.connect.Cookie {
			b.connect.Cookie, b.heard, b.greetAt = p.Cookie, now, now
		}
	case *protocol.Accept:
		if !accepted && p.Client == echo && p.Attempt == b.connect.Attempt {
			b.accept, b.link, b.heard, b.sentAt = *p, link.New(p.Connection), now, now
		}
	case *protocol.Close:
		if p.Echo == echo {
			b.closed(p)
		}
	}
}

func (b *binaryWire) closed(p *protocol.Close) {
	if p.Retry {
		b.Disconnect(errors.New(p.Reason))
	} else {
		b.dismissed(p.Reason)
	}
}

func (b *binaryWire) flush(now time.Time) {
	if now.Sub(b.heard) >= binarySilence {
		b.Disconnect(errSilent)
		return
	}
	if !now.Before(b.outbox.settleAt) {
		b.settleMove()
	}
	b.flushLink(now)
	if now.Sub(b.sentAt) >= heartbeatEvery {
		b.sendUnreliable(now, b.link.AppendUnreliable(b.scratch[:0]))
	}
}

func (b *binaryWire) flushLink(now time.Time) {
	b.link.Flush(now, func(datagram []byte) {
		b.sentAt = now
		b.send(datagram)
	})
}

func (b *binaryWire) deadline() time.Time {
	timers := earliest(b.heard.Add(binarySilence), b.sentAt.Add(heartbeatEvery))
	return earliest(timers, earliest(b.link.Deadline(), b.outbox.settleAt))
}

func (b *binaryWire) sendUnreliable(now time.Time, datagram []byte) {
	b.scratch, b.sentAt = datagram, now
	b.send(datagram)
}
