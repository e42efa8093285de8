package client

import (
	"errors"
	"fmt"
	"time"

	"github.com/mapweave/mapweave/internal/link"
	"github.com/mapweave/mapweave/internal/seal"
	"github.com/mapweave/mapweave/protocol"
)

const (
	heartbeatEvery = 500 * time.Millisecond
	binarySilence  = 3 * time.Second
	resetPatience  = 250 * time.Millisecond
)

var (
	errReset       = errors.New("the server no longer knows this connection")
	errNeedsTicket = fmt.Errorf("only an HS256 token of at most %d bytes can seal UDP; trade this one for a ticket, as Dial does", seal.MaxToken)
)

// binaryWire speaks docs/binary-protocol.md. This file has the connection, stream.go what
// comes over it, and outbox.go what goes out.
type binaryWire struct {
	*Session
	connect   protocol.Connect // its Branch and Since are the cursor
	handshake handshake
	channel   *channel // nil until the Accept
	sentAt    time.Time

	// Reused.
	frames, datagram, opened []byte

	branch uint64 // that the server is on
	slots  *slots // nil until the first Welcome
	poses  ownPoses
	outbox outbox
}

func newBinaryWire(s *Session) *binaryWire {
	return &binaryWire{Session: s, connect: protocol.Connect{Version: protocol.Version, Client: randomID()}}
}

func (b *binaryWire) restart(token string) error {
	b.connect.Attempt++
	b.connect.Redirectable = b.redirectable
	b.channel = nil
	b.handshake = handshake{open: protocol.Open{Nonce: randomID()}, frames: b.join.AppendFrame(b.connect.AppendFrame(nil))}
	if token == "" {
		return nil
	}
	claims, signature, ok := seal.SplitToken(token)
	if !ok {
		return errNeedsTicket
	}
	suite := seal.GCM
	if b.options.WithoutGCM {
		suite = seal.CTRHMAC
	}
	b.handshake.secret = seal.Secret{Suite: suite, Signature: signature}
	b.handshake.open.Suite, b.handshake.open.Claims = uint16(suite), claims
	return nil
}

func (b *binaryWire) greet(now time.Time) {
	if b.channel != nil { // accepted, and waiting for the Welcome
		b.sendOutside(now, nil)
		return
	}
	b.datagram = b.handshake.greeting(b.datagram[:0])
	b.send(b.datagram)
}

func (b *binaryWire) unanswered() {
	switch refusal := b.handshake.unproven; {
	case refusal == nil || b.channel != nil:
		b.Disconnect(errSilent)
	case b.onlineAt.IsZero():
		refusal.Address = "" // anyone could have named it
		b.closed(refusal)
	default: // A forged one must not cost the edits that are pending.
		b.Disconnect(&CloseError{refusal.Code, refusal.Reason})
	}
}

func (b *binaryWire) receive(now time.Time, datagram []byte) {
	d, ok := link.Parse(datagram)
	switch {
	case !ok:
	case b.channel == nil:
		b.takeAnswer(now, d)
	case d.Kind == link.Reset && d.Connection == b.channel.id:
		b.doubtReset(now)
	case d.Kind == link.Traffic && d.Connection == b.channel.id:
		b.takeTraffic(now, d)
	}
}

// doubtReset asks before it believes what anyone could have sent. A server that has the connection acknowledges even an old segment.
func (b *binaryWire) doubtReset(now time.Time) {
	switch {
	case b.handshake.secret.Suite == seal.Clear || b.state != Online: // there is no proof, or nothing to lose
		b.Disconnect(errReset)
	case b.channel.resetAt.IsZero():
		b.channel.resetAt = now.Add(resetPatience)
		b.sendOutside(now, &protocol.Segment{})
	}
}

func (b *binaryWire) takeAnswer(now time.Time, d link.Datagram) {
	switch p := d.Packet.(type) {
	case *protocol.Challenge:
		if b.handshake.challenged(p) {
			b.heard, b.greetAt = now, now
		}
	case *protocol.Accept:
		if b.channel = b.handshake.accepted(p, d); b.channel != nil {
			b.heard, b.sentAt = now, now
		}
	case *protocol.Close:
		if b.handshake.refused(p, d) {
			b.closed(p)
		}
	}
}

func (b *binaryWire) takeTraffic(now time.Time, d link.Datagram) {
	if b.opened == nil && b.handshake.secret.Suite != seal.Clear {
		b.opened = make([]byte, protocol.MaxDatagram)
	}
	frames, _, ok := b.channel.opener.Open(b.opened, d.Prefix, d.Body)
	if !ok {
		return
	}
	b.heard, b.channel.resetAt = now, time.Time{}
	// What cannot be read outside the stream is as good as lost.
	_ = b.channel.link.Receive(now, frames,
		func(id protocol.ID, body []byte) { b.takeOutside(now, id, body) },
		func(bytes []byte) { b.takeStream(now, bytes) })
}

func (b *binaryWire) closed(p *protocol.Close) {
	if why := (&CloseError{p.Code, p.Reason}); p.Retry {
		b.movedTo = p.Address
		b.Disconnect(why)
	} else {
		b.dismissed(why)
	}
}

func (b *binaryWire) flush(now time.Time) {
	if now.Sub(b.heard) >= binarySilence {
		b.Disconnect(errSilent)
		return
	}
	if !b.channel.resetAt.IsZero() && !now.Before(b.channel.resetAt) {
		b.Disconnect(errReset)
		return
	}
	if !now.Before(b.outbox.settleAt) {
		b.settleMotion()
	}
	if !b.poses.repeatAt.IsZero() && !now.Before(b.poses.repeatAt) {
		b.repeatPose()
	}
	b.flushLink(now)
	if now.Sub(b.sentAt) >= heartbeatEvery || b.poses.owesReport(now.Add(-heartbeatEvery)) {
		b.sendOutside(now, nil)
	}
}

func (b *binaryWire) flushLink(now time.Time) {
	b.channel.link.Flush(now, func(frames []byte) { b.sendFrames(now, frames) })
}

func (b *binaryWire) deadline() time.Time {
	timers := earliest(earliest(b.heard.Add(binarySilence), b.sentAt.Add(heartbeatEvery)), b.channel.resetAt)
	return earliest(earliest(timers, b.poses.repeatAt), earliest(b.channel.link.Deadline(), b.outbox.settleAt))
}

// sendOutside sends a packet that is not sent again. With nil, it is a heartbeat.
func (b *binaryWire) sendOutside(now time.Time, packet protocol.Packet) {
	if b.frames = b.channel.link.AppendOwedAck(b.frames[:0]); packet != nil {
		b.frames = appendAnonymous(b.frames, packet)
	}
	if b.poses.owesReport(now) && len(b.frames) < link.MaxFrames/2 {
		b.poses.reported, b.poses.reportedAt = b.poses.received, now
		b.frames = (&protocol.PosesReceived{Count: b.poses.received}).AppendFrame(b.frames)
	}
	b.sendFrames(now, b.frames)
}

func (b *binaryWire) sendFrames(now time.Time, frames []byte) {
	b.datagram, b.sentAt = b.channel.sealer.Append(b.datagram[:0], b.channel.prefix, frames), now
	b.send(b.datagram)
}
