package server

import (
	"fmt"
	"runtime/debug"
	"strings"
	"sync/atomic"
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/internal/udp"
)

// room is one open map on this node. It keeps what its players have been told, and
// passes their requests to the map's owner, which is in this room or on another node.
type room struct {
	// Shared with other goroutines.
	server  *Server
	id      string
	mailbox mailbox
	closed  chan struct{}
	fault   error // why the room closed, if not for being empty; set before closed is closed
	load    struct {
		players, objects atomic.Int64
		nodes            atomic.Pointer[[]string] // the others that have players here
		owned            atomic.Bool
	}

	// The rest belongs to the room's goroutine. Most of it starts afresh if the room reopens.
	stopBy time.Time // zero unless the server is stopping
	roomState
}

type roomState struct {
	view  *state.State // the log as far as players have heard it
	judge *commands.Judge

	sessions map[uint64]*session // by client id
	seated   []*session          // those whose join was accepted
	busy     []*session          // those that have something to send

	now      time.Time
	received time.Time // when this round's first message arrived
	due      time.Time // when the next round is needed without mail
	sweepAt  time.Time
	usedAt   time.Time

	batch    udp.Batch
	scratch  []byte
	sent     int
	replayed int // in this round

	saveQuery  *saveQuery
	lastHinted uint64 // the arrival whose peer was offered last

	requests
	ownership
	following
	crowd
	objectMoves
}

func newRoom(server *Server, id string) *room {
	return &room{
		server: server, id: strings.Clone(id), mailbox: mailbox{bell: make(chan struct{}, 1)},
		closed: make(chan struct{}),
	}
}

func (r *room) post(call func()) { r.mailbox.post(call) }

// offer is post for what may be dropped under overload.
func (r *room) offer(call func()) {
	if r.mailbox.offer(letter{call: call}, nil, time.Now()) {
		r.mailbox.ring()
	} else {
		r.server.counts.mailboxFull.Inc()
	}
}

// serve runs rounds until the room has nothing left to do, or has failed.
func (r *room) serve() {
	defer func() {
		// A bug costs one map its players, not the server. The map opens again from its log.
		if cause := recover(); cause != nil {
			r.fault = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	timer := time.NewTimer(0)
	defer timer.Stop()
	var mail bundle
	var armed time.Time
	for r.fault == nil {
		select {
		case <-r.mailbox.bell:
		case <-timer.C:
			armed = time.Time{}
		case <-r.server.life.Done():
			return
		}
		mail = r.mailbox.swap(mail)
		r.round(&mail)
		if r.finished() {
			return
		}
		// A timer that fires early costs less than setting it in every round.
		if armed.IsZero() || r.due.Before(armed) {
			armed = r.due
			timer.Reset(time.Until(armed))
		}
	}
}

func (r *room) round(mail *bundle) {
	r.now, r.received, r.due = time.Now(), mail.since, r.sweepAt
	if !r.now.Before(r.settleAt) {
		r.settle()
	}
	start := 0
	for i := range mail.letters {
		l := &mail.letters[i]
		switch message := mail.data[start:l.end]; {
		case l.call != nil:
			l.call()
		case l.join != nil:
			r.readJoin(l.join)
		case l.session.isText():
			r.readText(l.session, l.from, message)
		case l.session.overUDP():
			r.readDatagram(l.session, l.from, message)
		default:
			r.readFrames(l.session, message)
		}
		start = l.end
	}
	if !r.now.Before(r.sweepAt) {
		r.sweep()
	}
	r.exchange()
	r.flush()
}

// flush sends what is due to every player.
func (r *room) flush() {
	r.flushObjectMoves()
	r.drainBusy()
	r.flushMoves()
	r.flushBatch()
	r.load.players.Store(int64(r.view.PlayerCount()))
	r.load.objects.Store(int64(r.view.Scene.Live()))
	if !r.oldestMove.IsZero() {
		lag := time.Since(r.oldestMove)
		r.server.pacer.observe(lag)
		r.server.metrics.FanOut.Observe(lag.Seconds())
		r.oldestMove = time.Time{}
	}
}

func (r *room) flushBatch() {
	if r.batch != nil {
		r.batch.Flush()
		r.server.batches.Put(r.batch)
		r.batch = nil
	}
	r.server.counts.delivered.Add(uint64(r.sent))
	r.sent = 0
}

func (r *room) sendDatagram(to udp.Peer, datagram []byte) {
	if r.batch == nil {
		r.batch = r.server.batches.Get().(udp.Batch)
	}
	r.batch.Add(to, datagram)
}

// wakeAt asks for a round. The request lasts for this round only.
func (r *room) wakeAt(t time.Time) {
	if t.Before(r.due) {
		r.due = t
	}
}

func (r *room) moment() commands.Moment {
	return commands.Moment{Now: r.now.UnixMilli(), StoreAway: r.server.health.Trouble(r.now) != nil}
}
