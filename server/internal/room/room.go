// Package room runs each open map on a goroutine of its own. A room takes its players' commands to the
// map's replica, and has each protocol's audience tell them what comes of it.
package room

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/cluster"
	"github.com/mapweave/mapweave/server/internal/fanout"
	"github.com/mapweave/mapweave/server/internal/internode"
	"github.com/mapweave/mapweave/server/internal/replica"
	"github.com/mapweave/mapweave/server/internal/tasks"
)

const (
	sweepEvery          = time.Second
	sweepEveryInCluster = 500 * time.Millisecond
	// linger is how long an empty room stays open, for a player who comes straight back.
	linger = 5 * time.Second
	// stopFlushWait is how long a stopping room waits for anything but its own commits.
	stopFlushWait = 400 * time.Millisecond
	// stopHookWait is how long it first waits for hooks.
	stopHookWait = 3 * time.Second
	stopCheck    = 10 * time.Millisecond
	// cutOffAfter is how long a room that is off the bus waits for the owner before it sends its players on.
	cutOffAfter = 3 * time.Second
)

// ErrClosed means that the room closed before it had answered.
var ErrClosed = errors.New("the server is not taking players")

// Room is one open map on this node.
type Room struct {
	// Any goroutine may use these, and Status, Closed, Post, Offer and Call.
	*Services
	Map       string
	directory *Directory
	mailbox   mailbox
	closed    chan struct{}
	fault     error // why the room closed, if not for being empty; set before closed is closed
	status    atomic.Pointer[Status]
	position  atomic.Uint64
	mayMake   atomic.Bool // someone has come who may bring the map into being

	// The rest belongs to the room's goroutine.
	Clock  Clock
	Crowd  *fanout.Crowd
	Roster Roster
	remote remote
	judge  *commands.Judge
	driver *driver // nil until the map has been loaded

	refusal         *commands.Refusal // set once the room takes nothing more
	stopBy, hooksBy time.Time
	usedAt          time.Time
}

// Status is a room as of its last round.
type Status struct {
	Owned            bool
	Players, Objects int
	Nodes            []string // the others that have players here
}

// OpenMap is a map that some node owns.
type OpenMap struct {
	Node             string
	Players, Objects int
}

func newRoom(d *Directory, mapID string) *Room {
	r := &Room{
		Services: d.services, Map: strings.Clone(mapID), directory: d, mailbox: mailbox{bell: tasks.NewBell()}, closed: make(chan struct{}),
		Crowd: fanout.NewCrowd(d.services.Pacer), judge: commands.NewJudge(d.services.Rules),
	}
	r.status.Store(&Status{})
	r.remote = remote{room: r, lane: r.Crowd.NewLane(fanout.Cost{})}
	r.Roster = Roster{room: r, members: map[uint64]*Member{}, seated: map[string]*Member{}}
	for _, p := range d.protocols {
		r.Roster.audiences = append(r.Roster.audiences, p.Open(r))
	}
	return r
}

// Status may be a round old.
func (r *Room) Status() Status { return *r.status.Load() }

// Position is how far the view has read the log, as of the last round.
func (r *Room) Position() uint64 { return r.position.Load() }

// Closed is closed when the room is.
func (r *Room) Closed() <-chan struct{} { return r.closed }

// Audience returns what the protocol's Open returned.
func (r *Room) Audience(p Protocol) Audience {
	return r.Roster.audiences[slices.Index(r.directory.protocols, p)]
}

// Post has the room's goroutine make the call, unless the room closes first.
func (r *Room) Post(call func()) { r.mailbox.post(call) }

// Offer is Post for what may be dropped under overload.
func (r *Room) Offer(call func()) { r.offer(letter{call: call}, time.Now()) }

func (r *Room) offerJoin(call func(), now time.Time) bool {
	return r.offer(letter{call: call, join: true}, now)
}

func (r *Room) offer(l letter, now time.Time) bool {
	taken := r.mailbox.offer(l, nil, false, now)
	if taken {
		r.mailbox.bell.Ring()
	} else {
		r.Tally.MailboxFull.Inc()
	}
	return taken
}

// Await returns the first result, or why none will come.
func Await[T any](ctx context.Context, r *Room, results <-chan T) (result T, err error) {
	select {
	case result = <-results:
	case <-r.closed:
		err = cmp.Or(r.fault, ErrClosed)
	case <-ctx.Done():
		err = ctx.Err()
	}
	return result, err
}

// View is the map as players have heard it.
func (r *Room) View() *state.State { return r.driver.View() }

// Refusal returns why the room takes no more commands, or nil.
func (r *Room) Refusal() *commands.Refusal { return r.refusal }

// OwnerSilence returns how long another node that owns the map has not been heard.
func (r *Room) OwnerSilence() time.Duration { return r.driver.OwnerSilence(r.Clock.Now) }

// OwnerAddress returns where clients reach the map's owner, if that is another node which is being heard and has said so.
func (r *Room) OwnerAddress() string {
	if r.driver.Owns() || r.OwnerSilence() > 2*sweepEveryInCluster {
		return ""
	}
	return r.Leases.Address(r.driver.Owner())
}

// Submit asks the map's owner. The asker may be nil.
func (r *Room) Submit(request commands.Request, asker replica.Asker) {
	r.driver.Submit(&replica.Pending{Request: replica.Request{Request: request}, Asker: asker})
}

func (r *Room) submitLeave(user string, client uint64, asker replica.Asker) {
	r.Submit(commands.Request{Command: &protocol.PlayerLeave{Header: r.Clock.Header(user)}, Client: client}, asker)
}

// ReadLog visits, on another goroutine, the view's events after a position. The room's goroutine then calls done.
func (r *Room) ReadLog(after uint64, visit func(*state.Event), done func(error)) {
	until := journal.AtSeq(r.View().Seq)
	beside(r.driver, func(ctx context.Context) (uint64, error) {
		return journal.Read(ctx, r.Store, r.Map, after, until, visit)
	}, func(_ uint64, err error) { done(err) })
}

// SetCreators takes the list as the store had it at a time.
func (r *Room) SetCreators(creators state.Creators, readAt time.Time) {
	if r.driver.SetCreators(creators, readAt, r.Clock.Now) {
		r.Roster.rightsChanged("")
	}
}

// Receive takes a message from another node.
func (r *Room) Receive(message any) {
	switch m := message.(type) {
	case *replica.Forward:
		r.driver.TakeForward(m, r.Clock.Now, r.StoreAway(r.Clock.Now))
	case *replica.Outcome:
		r.driver.TakeOutcome(m, r.Clock.Now)
	case internode.Relays:
		r.remote.receive(m)
		r.Crowd.Hurry(r.Clock.Now)
	case *internode.Gone:
		r.driver.Doubt(m.Node, r.Clock.Now)
	}
}

// IsMine is true of every seat on a lone server, whose name may change with its container.
func (r *Room) IsMine(seat *state.Seat) bool { return r.alone() || seat.Node == r.Node }

// run is the room's whole life. A bug costs one map its players, and not the process.
func (r *Room) run(here bool) {
	defer close(r.closed)
	for {
		r.fault = tasks.Catch(func() error { return r.live(here) })
		stopping := r.refusal != nil || r.Tasks.Life.Err() != nil
		// Mail that came during the unloading opens the room again.
		if !r.directory.remove(r, r.fault != nil || stopping) {
			continue
		}
		if r.refusal = ErrStopping; errors.Is(r.fault, commands.ErrNoMap) || errors.Is(r.fault, commands.ErrMapDeleted) {
			r.refusal = commands.AsRefusal(r.fault)
		} else if r.fault != nil && !stopping {
			r.refusal = ErrMapFailed
			r.Tally.Log.Error("cannot serve the map", "map", r.Map, "cause", r.fault)
		}
		if err := tasks.Catch(r.dismiss); err != nil {
			r.Tally.Log.Error("cannot let go of the map's players", "map", r.Map, "cause", err)
		}
		return
	}
}

// live opens the map, serves it, and gives it up once it is empty.
func (r *Room) live(here bool) (err error) {
	// Listening starts before loading, so that little falls between the two.
	defer r.Others.Listen(cluster.Map(r.Map), func(message any) { r.Offer(func() { r.Receive(message) }) })()
	if err := r.mustExist(); err != nil {
		return err
	}
	if r.driver, err = openDriver(r, here); err != nil {
		return err
	}
	r.usedAt, r.Clock.sweepAt = r.Clock.Now, r.Clock.Now
	if r.View().Access.Deleted {
		return commands.ErrMapDeleted
	}
	r.Roster.resume()
	timer := time.NewTimer(0)
	defer timer.Stop()
	var mail bundle
	for armed := (time.Time{}); r.driver.err == nil; {
		select {
		case <-r.mailbox.bell:
		case <-timer.C:
			armed = time.Time{}
		case <-r.Tasks.Life.Done():
			return nil
		}
		mail = r.mailbox.swap(mail)
		if r.round(&mail); r.View().Access.Deleted {
			return commands.ErrMapDeleted
		} else if r.finished() {
			break
		}
		// A timer that fires early costs less than setting it in every round.
		if armed.IsZero() || r.Clock.due.Before(armed) {
			armed = r.Clock.due
			timer.Reset(time.Until(armed))
		}
	}
	if r.status.Store(&Status{}); r.driver.err == nil && r.refusal == nil {
		r.driver.unload()
	}
	return r.driver.err
}

// mustExist keeps a join that may make no map from storing anything.
func (r *Room) mustExist() error {
	if r.mayMake.Load() {
		return nil
	}
	ctx, cancel := r.WhileStoreAnswers()
	defer cancel()
	exists, err := journal.Exists(ctx, r.Store, r.Map)
	if err == nil && !exists {
		return commands.ErrNoMap
	}
	return err
}

func (r *Room) round(mail *bundle) {
	r.Clock.beginRound(mail.since)
	mail.read()
	every := sweepEveryInCluster
	if r.alone() {
		every = sweepEvery
	}
	if r.Clock.sweepDue(every) && r.refusal == nil {
		r.sweep()
	}
	r.driver.work()

	moves := r.Crowd.Due(r.Clock.Now)
	for _, audience := range r.Roster.audiences {
		audience.Flush(moves)
	}
	if moves {
		r.remote.send()
		r.Clock.noteMove(r.Clock.Received)
	}
	r.Clock.WakeAt(r.Crowd.Next())
	if r.driver.Unsent() {
		r.Clock.WakeAt(r.Clock.Now)
	}
	r.report()
}

func (r *Room) report() {
	if oldest := r.Clock.oldestMove; !oldest.IsZero() {
		lag := time.Since(oldest)
		r.Pacer.Observe(lag)
		r.Tally.FanOut.Observe(lag.Seconds())
	}
	r.position.Store(r.View().Seq)
	owned, players, objects := r.driver.Owns(), r.View().PlayerCount(), r.View().Scene.Live()
	if old := r.status.Load(); old.Owned != owned || old.Players != players || old.Objects != objects || !slices.Equal(old.Nodes, r.remote.nodes) {
		r.status.Store(&Status{Owned: owned, Players: players, Objects: objects, Nodes: r.remote.nodes})
	}
}

func (r *Room) sweep() {
	d, now := r.driver, r.Clock.Now
	r.Roster.sweep()
	d.Tick(now, r.Leases.IsLive(d.Owner()))
	if r.alone() {
		return
	}
	r.remote.sweep()
	switch offBus := !r.Others.Connected(); {
	case d.Owns() && offBus:
		d.checkLease()
	case offBus && d.OwnerSilence(now) >= cutOffAfter, !d.Owns() && d.Behind() && r.StoreAway(now):
		// This room cannot follow the map, and another node may.
		for _, m := range r.Roster.seated {
			m.peer.Interrupt(commands.ErrStoreAway)
		}
	}
}

// stop makes the room finish what it has.
func (r *Room) stop() {
	for _, audience := range r.Roster.audiences {
		audience.Stop()
	}
	for _, m := range r.Roster.seated {
		m.submitHeld()
	}
	r.driver.Retire()
	r.refusal, r.stopBy, r.hooksBy = ErrStopping, r.Clock.Now.Add(stopFlushWait), r.Clock.Now.Add(stopHookWait)
}

// finished reports whether the room can close.
func (r *Room) finished() bool {
	d, now := r.driver, r.Clock.Now
	if r.refusal != nil {
		if r.Clock.WakeAt(now.Add(stopCheck)); now.Before(r.hooksBy) && r.Roster.awaitsHooks() {
			r.stopBy = now.Add(stopFlushWait)
			return false
		}
		return !d.Committing() && (now.After(r.stopBy) || d.Waiting() == 0 && !slices.ContainsFunc(r.Roster.audiences, Audience.Unsent))
	}
	if d.Committing() || d.Waiting() > 0 || len(r.Roster.members) > 0 || r.Roster.awaitsHooks() || d.Owns() && (r.View().PlayerCount() > 0 || len(d.Listeners()) > 0) {
		r.usedAt = now
	}
	return now.Sub(r.usedAt) >= linger
}

// dismiss lets go of everyone who is in a room that has closed, or is waiting to get in.
func (r *Room) dismiss() error {
	r.Clock.Now = time.Now()
	for _, m := range r.Roster.members {
		switch {
		case m.Avatar == nil:
			m.refuseJoin(m.asked, r.refusal)
		case r.refusal == ErrStopping:
			m.peer.Interrupt(r.refusal)
		case r.refusal == commands.ErrMapDeleted:
			m.Bar = r.refusal
			m.peer.End(&protocol.PlayerLeave{Header: r.Clock.Header(m.User)}, Barred)
		default:
			m.peer.End(&protocol.PlayerLeave{Header: r.Clock.Header(m.User)}, Failed)
		}
		m.Drop()
	}
	for _, l := range r.mailbox.swap(bundle{}).letters {
		if l.join {
			l.call()
		}
	}
	for _, audience := range r.Roster.audiences {
		audience.Flush(false)
	}
	return nil
}
