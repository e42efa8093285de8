package binary

import (
	"time"

	"github.com/mapweave/mapweave/internal/link"
	"github.com/mapweave/mapweave/internal/udp"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/room"
	"github.com/mapweave/mapweave/server/internal/transport"
)

// heartbeatAfter and the room's sweeps keep heartbeats within 2 s.
const heartbeatAfter = 900 * time.Millisecond

// datagrams is a connection over UDP.
type datagrams struct {
	peer    *Peer
	clock   *room.Clock
	channel *transport.Channel
	link    *link.Link // nil unless it is open
	in      inflow
	out     outflow
	moving  migration
	riders  []byte // loose frames that wait for a datagram of the stream

	heardAt, sentAt time.Time
}

func newDatagrams(p *Peer, channel *transport.Channel) *datagrams {
	return &datagrams{peer: p, clock: &p.member.Room.Clock, channel: channel}
}

func (d *datagrams) path() transport.Path { return d.channel.Path }
func (d *datagrams) isOpen() bool         { return d.link != nil }
func (*datagrams) isLossy() bool          { return true }

func (d *datagrams) open() {
	d.link, d.in = link.New(), newInflow(&d.peer.audience.unfinished)
	d.heardAt, d.sentAt = d.clock.Now, d.clock.Now
	d.channel.Accept(d.peer.audience.sender)
}

func (d *datagrams) read(from udp.Peer, frames []byte) {
	p := d.peer
	if !d.isOpen() {
		return
	}
	if from.Remote == d.channel.Path.Remote {
		d.channel.Path.Peer = from
	} else if d.moving.follow(p, d.channel, from, frames) {
		p.member.Reseat()
	} else if !d.channel.Sealed() {
		return
	}
	d.heardAt = d.clock.Now
	stream := d.readStream
	if p.isSwamped() {
		stream = nil
	}
	if d.link.Receive(d.clock.Now, frames, d.readOutside, stream) != nil {
		p.member.Room.Tally.Malformed.Inc()
	}
	if p.queue.Len() > 0 || d.isOpen() && (d.out.waits() || !d.link.Deadline().IsZero()) {
		p.wake()
	}
}

func (d *datagrams) readOutside(id protocol.ID, body []byte) {
	if !d.peer.queue.Overfull() { // each could add a refusal
		d.peer.requests.read(id, body, false)
	}
}

func (d *datagrams) readStream(bytes []byte) {
	if !d.isOpen() {
		return
	}
	if why := d.in.feed(bytes, d.peer.readWhole); why != nil && d.isOpen() {
		d.peer.dismiss(why)
	}
}

func (d *datagrams) hasRoom() bool { return !d.out.waits() && d.link.Room() > 0 }

func (d *datagrams) write(frame []byte, lasting bool) { d.out.write(frame, lasting, d.link.Queue) }

func (d *datagrams) isBlocked() bool { return !d.isOpen() }

func (d *datagrams) sendLoose(frames *looseFrames) {
	packed := frames.packed()
	if d.peer.awake && len(packed) < link.MaxFrames/2 {
		// One datagram may do for these and the stream.
		d.riders = packed
		d.peer.Flush()
		packed, d.riders = d.riders, nil
	}
	for len(packed) > 0 && d.isOpen() {
		size := min(len(packed), link.MaxFrames)
		d.send(packed[:size])
		packed = packed[size:]
	}
}

func (d *datagrams) send(frames []byte) {
	if a := d.peer.audience; len(d.riders) > 0 && len(d.riders)+len(frames) <= link.MaxFrames {
		a.scratch = append(append(a.scratch[:0], d.riders...), frames...)
		frames, d.riders = a.scratch, nil
	}
	d.channel.Send(d.peer.audience.sender, frames)
	d.peer.spend(len(frames))
	d.sentAt = d.clock.Now
}

func (d *datagrams) flush() (busy bool) {
	if !d.isOpen() {
		return false
	}
	d.out.drain(d.link.Room(), d.link.Queue)
	d.link.Flush(d.clock.Now, d.send)
	if d.out.waits() && d.link.Room() > 0 {
		d.clock.WakeAt(d.clock.Now)
	}
	deadline := d.link.Deadline()
	d.clock.WakeAt(deadline)
	return !deadline.IsZero() || d.out.waits()
}

func (d *datagrams) sweep() (silent bool) {
	if d.isOpen() && d.clock.Now.Sub(d.sentAt) >= heartbeatAfter {
		d.send(nil)
	}
	return d.clock.Now.Sub(d.heardAt) >= silence
}

func (d *datagrams) close(why *protocol.Close) {
	d.channel.Close(d.peer.audience.sender, why, d.clock.Now)
	d.forget()
}

func (d *datagrams) forget() {
	d.channel.Forget()
	d.in.release()
	d.link, d.out = nil, outflow{}
}
