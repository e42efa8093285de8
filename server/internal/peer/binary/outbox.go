package binary

import (
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/peer"
)

// outbox is what waits for one client's reliable stream, and when it goes.
type outbox struct {
	peer     *Peer
	awake    bool
	deferred bool // it is to be woken in its turn
	read     int  // how many of the bulletin's postings it has
	settled  int  // how many of the audience's motions it has
	queue    peer.Queue

	done, toldDone uint64 // serials
}

// waitsItsTurn is true in a great crowd, where all who await an answer would otherwise wait for a burst to all others.
func (o *outbox) waitsItsTurn() bool {
	p := o.peer
	return p.audience.staggered && !p.answering && p.audience.room.Clock.Now.Sub(p.requests.askedAt) >= awaitsAnswer
}

func (o *outbox) wake() {
	if o.deferred = o.waitsItsTurn(); !o.deferred {
		o.peer.audience.peers.Wake(o.peer)
	}
}

// takeTurn has what was deferred sent in this round.
func (o *outbox) takeTurn() {
	if o.readBulletin(); o.deferred {
		o.deferred = false
		o.peer.audience.peers.Wake(o.peer)
	}
}

func (o *outbox) readBulletin() { o.peer.audience.bulletin.read(o.peer) }

// enqueue holds changes back from a client that has not asked for the scene, so that its cursor never skips one.
func (o *outbox) enqueue(n *peer.Notice) {
	if o.readBulletin(); o.peer.connection.isOpen() && (o.peer.ready || !n.Scene) {
		o.queue.Add(n)
		o.wake()
	}
}

func (o *outbox) enqueueFeed(f *peer.Feed) {
	if o.readBulletin(); o.peer.connection.isOpen() {
		o.queue.AddFeed(f)
		o.wake()
	}
}

// Settled implements room.Peer.
func (o *outbox) Settled(serial uint64) {
	if o.done = max(o.done, serial); o.done > o.toldDone {
		o.wake()
	}
}

// Flag implements peer.Flusher.
func (o *outbox) Flag() *bool { return &o.awake }

// Flush implements peer.Flusher. A Done waits for an empty queue, so it never comes before what it covers.
func (o *outbox) Flush() (busy bool) {
	p, room := o.peer, o.peer.audience.room
	if !p.seated || !p.connection.isOpen() {
		o.queue = peer.Queue{}
		return false
	}
	if o.readBulletin(); o.done > o.toldDone {
		p.audience.motions.settle(p)
	}
	if o.write() && o.done > o.toldDone {
		o.toldDone = o.done
		o.WritePacket(&protocol.Done{Serial: o.done})
	}
	if o.queue.Overfull() {
		o.shrink()
	}
	busy = p.connection.flush()
	if o.queue.Len() > 0 && p.connection.isOpen() && p.connection.hasRoom() {
		room.Clock.WakeAt(room.Clock.Now)
	}
	busy = busy || o.queue.Len() > 0
	o.deferred = busy && o.waitsItsTurn()
	return busy && !o.deferred
}

// write passes the queue to the connection, and reports whether that took all of it.
func (o *outbox) write() bool {
	o.queue.Write(o, o.peer.audience.Tally)
	return o.queue.Len() == 0
}

func (o *outbox) shrink() {
	p := o.peer
	if !o.queue.Shrink(p.member.User, p.view().Seq, p.audience.Tally, func(since uint64) {
		// Motions that were waiting to be settled lie after since too.
		p.catchUp(min(since, p.audience.motions.before(p.view().Seq)))
		p.sight.introduceAgain()
	}) {
		p.connection.close(&protocol.Close{Retry: true, Code: "too_slow", Reason: "the client fell too far behind"})
	}
}

// WriteNotice implements peer.Writer.
func (o *outbox) WriteNotice(n *peer.Notice) bool {
	switch {
	case !o.peer.connection.hasRoom():
		return false
	case n.Introduces != nil && n.Introduces.Moved:
		// The client has dropped the poses that overtook this.
		o.WritePacket(introduction(n.Introduces))
		return true
	case n.Encoded[0] == nil:
		n.Encoded[0] = n.Packet.AppendFrame(make([]byte, 0, 128))
	}
	o.peer.connection.write(n.Encoded[0], true)
	o.peer.audience.sent++
	return true
}

// HasRoom implements peer.Writer.
func (o *outbox) HasRoom(f *peer.Feed) bool {
	a := o.peer.audience
	return o.peer.connection.hasRoom() && (!f.Scene || a.round.Allow(objectsPerFrame, &a.room.Clock))
}

// WritePacket implements peer.Writer.
func (o *outbox) WritePacket(packet protocol.Packet) {
	a := o.peer.audience
	a.scratch = packet.AppendFrame(a.scratch[:0])
	o.peer.connection.write(a.scratch, false)
	a.sent++
}
