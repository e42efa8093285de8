// Package room runs each open map on a goroutine of its own. A room takes its players' commands to the
// map's replica, and has each protocol's audience tell them what comes of it.
package room

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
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
	"github.com/mapweave/mapweave/store"
)

const (
	sweepEvery          = time.Second
	sweepEveryInCluster = 500 * time.Millisecond
	// cutOffAfter is how long a room that is off the bus waits for the owner before it sends its players on.
	cutOffAfter = 3 * time.Second
)

// ErrClosed means that the room closed before it had answered.
var ErrClosed = errors.New("the server is not taking players")

// Room is one open map on this node.
type Room struct {
	// Any goroutine may use these, and Status, Closed, Post, Offer and Call.
	*Services
	gauges
	Map       string
	directory *Directory
	mailbox   mailbox
	closed    chan struct{}
	fault     error // why the room closed, if not for being empty; set before closed is closed
	makers    makers

	// The rest belongs to the room's goroutine.
	Clock    Clock
	Crowd    *fanout.Crowd
	Roster   Roster
	remote   remote
	lifespan lifespan
	judge    *commands.Judge
	driver   *driver // nil until the map has been loaded
}

func newRoom(d *Directory, mapID string) *Room {
	r := &Room{
		Services: d.services, Map: strings.Clone(mapID), directory: d, mailbox: mailbox{bell: tasks.NewBell()}, closed: make(chan struct{}),
		Crowd: fanout.NewCrowd(d.services.Pacer), judge: commands.NewJudge(d.services.Rules),
	}
	r.clearStatus()
	r.lifespan.room = r
	r.remote = remote{room: r, lane: r.Crowd.NewLane(fanout.Cost{})}
	r.Roster = Roster{room: r, members: map[uint64]*Member{}, seated: map[string]*Member{}}
	for _, p := range d.protocols {
		r.Roster.audiences = append(r.Roster.audiences, p.Open(r))
	}
	return r
}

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
func (r *Room) Refusal() *commands.Refusal { return r.lifespan.refusal }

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
		stopping := r.lifespan.refusal != nil || r.Tasks.Life.Err() != nil
		// Mail that came during the unloading opens the room again.
		if !r.directory.remove(r, r.fault != nil || stopping) {
			continue
		}
		if r.lifespan.refusal = ErrStopping; errors.Is(r.fault, commands.ErrNoMap) || errors.Is(r.fault, commands.ErrMapDeleted) {
			r.lifespan.refusal = commands.AsRefusal(r.fault)
		} else if errors.Is(r.fault, store.ErrDamaged) && !stopping {
			r.lifespan.refusal = ErrMapDamaged
			r.Tally.Log.Error("cannot serve the map; `mapweave verify` says what a repair would lose", "map", r.Map, "cause", r.fault)
		} else if r.fault != nil && !stopping {
			r.lifespan.refusal = ErrMapFailed
			r.Tally.Log.Error("cannot serve the map", "map", r.Map, "cause", r.fault)
		}
		if err := tasks.Catch(r.lifespan.dismiss); err != nil {
			r.Tally.Log.Error("cannot let go of the map's players", "map", r.Map, "cause", err)
		}
		return
	}
}

// live opens the map, serves it, and gives it up once it is empty.
func (r *Room) live(here bool) (err error) {
	// Listening starts before loading, so that little falls between the two.
	defer r.Others.Listen(cluster.Map(r.Map), func(message any) { r.Offer(func() { r.Receive(message) }) })()
	maker := r.makers.try()
	if err := r.mustExist(maker); err != nil {
		return err
	}
	if r.driver, err = openDriver(r, here, maker.known()); err != nil {
		return err
	}
	r.lifespan.usedAt, r.Clock.sweepAt = r.Clock.Now, r.Clock.Now
	if r.View().Access.Deleted {
		return commands.ErrMapDeleted
	}
	r.Roster.resume()
	// One bell for all three reasons to wake costs less than a select.
	timer := time.AfterFunc(0, r.mailbox.bell.Ring)
	defer timer.Stop()
	defer context.AfterFunc(r.Tasks.Life, r.mailbox.bell.Ring)()
	var mail bundle
	for armed := (time.Time{}); r.driver.err == nil; {
		if <-r.mailbox.bell; r.Tasks.Life.Err() != nil {
			return nil
		}
		mail = r.mailbox.swap(mail)
		if r.round(&mail); r.View().Access.Deleted {
			return commands.ErrMapDeleted
		} else if r.lifespan.finished() {
			break
		}
		// A timer that fires early costs less than setting it in every round.
		if !armed.After(r.Clock.Now) || r.Clock.due.Before(armed) {
			armed = r.Clock.due
			timer.Reset(time.Until(armed))
		}
	}
	if r.clearStatus(); r.driver.err == nil && r.lifespan.refusal == nil {
		r.driver.unload()
	}
	return r.driver.err
}

// mustExist keeps a join that may make no map from storing anything.
func (r *Room) mustExist(by maker) error {
	if by != nobody {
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
	if mail.read(); mail.gathered {
		r.Crowd.Hurry(r.Clock.Now)
	}
	every := sweepEveryInCluster
	if r.alone() {
		every = sweepEvery
	}
	if r.Clock.sweepDue(every) && r.lifespan.refusal == nil {
		r.sweep()
	}
	r.driver.work()
	// Before the flush, so that the list of maps never lags behind what a player has heard.
	r.publish(r.View(), r.driver.Owns(), r.remote.nodes)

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

	if oldest := r.Clock.oldestMove; !oldest.IsZero() {
		lag := time.Since(oldest)
		r.Pacer.Observe(lag)
		r.Tally.FanOut.Observe(lag.Seconds())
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
