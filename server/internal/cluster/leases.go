package cluster

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync/atomic"
	"time"

	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/server/internal/tasks"
	"github.com/mapweave/mapweave/store"
)

// HeartbeatEvery is how often a node renews its leases.
const HeartbeatEvery = 500 * time.Millisecond

// Leases keeps one node alive in the store, and claims maps in its name. It is safe for concurrent use.
type Leases struct {
	Nodes

	node, address string
	store         store.Leases
	bus           Bus // nil for a server on its own
	health        *journal.Health
	log           *slog.Logger
	resting       atomic.Bool // a lone server with no map open has no heartbeat
	needed        tasks.Bell
}

// NewLeases returns leases that count once KeepAlive runs. The address, if there is one, is where clients reach the node.
func NewLeases(node, address string, in store.Leases, bus Bus, health *journal.Health, log *slog.Logger) *Leases {
	return &Leases{Nodes: Nodes{addresses: map[string]string{}}, node: node, address: address, store: in, bus: bus, health: health, log: log, needed: tasks.NewBell()}
}

// TakeName makes the first heartbeat. It waits out a server of the same name that has been killed.
func (l *Leases) TakeName(ctx context.Context) error {
	for patience := time.Now().Add(store.LeaseTTL + 2*HeartbeatEvery); ; {
		err := l.heartbeat(ctx, time.Now())
		if err == nil || time.Now().After(patience) || !tasks.Sleep(ctx, HeartbeatEvery/2) {
			return err
		}
	}
}

// KeepAlive renews the leases until ctx ends, or another server has taken the name.
// It doubles as the probe that notices an outage while nobody edits.
func (l *Leases) KeepAlive(ctx context.Context, busy func() bool) error {
	if l.bus != nil {
		defer l.bus.Listen(roll, func(call []byte) {
			fields := append(strings.Split(string(call), "\x00"), "")
			l.hear(fields[0], fields[1])
		})()
	}
	for away := false; ; {
		started := time.Now()
		err := l.heartbeat(ctx, started)
		if errors.Is(err, store.ErrNameTaken) {
			return err
		}
		if trouble := l.health.Trouble(time.Now()); ctx.Err() == nil && away != (trouble != nil) {
			if away = !away; away {
				l.log.Error("the store is away, so edits are refused", "cause", trouble)
			} else {
				l.log.Info("the store is back")
			}
		}
		next := time.After(HeartbeatEvery - time.Since(started))
		// Set first, so that a map which opens just now either sees it or is seen.
		if l.resting.Store(l.bus == nil && err == nil); busy() {
			l.resting.Store(false)
		}
		if l.resting.Load() {
			next = nil
		}
		select {
		case <-next:
		case <-l.needed:
		case <-ctx.Done():
			return nil
		}
	}
}

func (l *Leases) heartbeat(ctx context.Context, now time.Time) error {
	listening := l.bus != nil && l.bus.Connected()
	if listening {
		l.bus.Send(roll, []byte(l.node+"\x00"+l.address))
		l.hear(l.node, "")
	}
	return l.health.Watch(journal.Heartbeats, func() error {
		ctx, cancel := context.WithTimeout(ctx, journal.AwayAfter)
		defer cancel()
		live, err := l.store.Heartbeat(ctx, l.node)
		if err == nil {
			l.update(live, now, listening)
		}
		return err
	})
}

// EnsureAlive returns once a lease that this node takes would count, and Nodes is fresh.
func (l *Leases) EnsureAlive(ctx context.Context) error {
	if err := l.health.Trouble(time.Now()); err != nil {
		return err
	}
	if l.resting.Load() {
		l.needed.Ring()
	}
	return l.awaitBeat(ctx, store.LeaseTTL/3, l.needed.Ring)
}

// Claim returns the map's owner. A map without one that can be reached goes to this node if here
// is set, and otherwise to the node that its id picks.
func (l *Leases) Claim(ctx context.Context, mapID string, here bool) (owner string, err error) {
	if err := l.EnsureAlive(ctx); err != nil {
		return "", err
	}
	candidate := l.node
	if l.bus != nil && l.bus.Connected() && !here {
		candidate = l.pick(mapID, l.node)
	}
	if owner, err = l.store.Claim(ctx, mapID, candidate); err != nil || owner == l.node || !l.absent(owner) {
		return owner, err
	}
	// Breaking a lease is safe: it is the log that keeps the old owner from writing.
	l.log.Warn("taking the map from a node that is not on NATS", "map", mapID, "node", owner)
	if err := l.store.Release(ctx, mapID, owner); err != nil {
		return "", err
	}
	return l.store.Claim(ctx, mapID, candidate)
}

// Release gives up a map.
func (l *Leases) Release(ctx context.Context, mapID string) {
	if err := l.store.Release(ctx, mapID, l.node); err != nil {
		l.log.Warn("cannot release the map; it opens again at the next start", "map", mapID, "cause", err)
	}
}

// Retire lets others, or the next start under another name, have this node's maps at once.
func (l *Leases) Retire(ctx context.Context) {
	if err := l.store.Retire(ctx, l.node); err != nil {
		l.log.Warn("cannot give up the leases; they run out by themselves", "cause", err)
	}
}
