// Package operator is what an operator can do to maps, their people and their past.
// It reads the store by itself, and makes every change through a map's room.
package operator

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/history"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/server/internal/bans"
	"github.com/mapweave/mapweave/server/internal/room"
	"github.com/mapweave/mapweave/store"
)

// What the operations return, besides a *commands.Refusal and trouble with the store.
var (
	ErrNoMap    = errors.New("there is no such map")
	ErrNoPlayer = errors.New("the user is not on that map")
	ErrNoBan    = errors.New("there is no such ban")
	ErrNoMoment = history.ErrNoMoment
	ErrPruned   = journal.ErrPruned
)

// Rooms is the open maps of all nodes.
type Rooms interface {
	// Operate opens the map if need be, and returns once the request is durable.
	Operate(ctx context.Context, mapID string, request commands.Request) (commands.Report, error)
	// ReadOwned reads the map's state on its room's goroutine, if this node owns it.
	ReadOwned(ctx context.Context, mapID string, read func(*state.State)) (owned bool, err error)
	// IsOpen reports whether this node has a room for the map.
	IsOpen(mapID string) bool
	// Open returns the maps that are open on any node.
	Open(ctx context.Context) map[string]room.OpenMap
	// Positions returns how far the log goes of each map that this node owns.
	Positions() map[string]uint64
}

// Options is what the operations work on.
type Options struct {
	Store  store.Store
	Opener *journal.Opener
	Rules  *commands.Rules
	Rooms  Rooms
	Bans   *bans.List
	Log    *slog.Logger
	// Deleted is told of each map that has left the store.
	Deleted func(mapID string)

	Retention, EmptyMapLife time.Duration // zero is for ever
}

// Operator has all the operations.
type Operator struct {
	*Catalog
	*People
	*Moderation
	*Scenes
	*Batches
	*Past
	*NamedMoments
}

// New returns the operations, and the work that is to run beside them.
func New(o Options) (Operator, *Upkeep) {
	maps := &access{store: o.Store, opener: o.Opener, rooms: o.Rooms, deleted: o.Deleted}
	past := &Past{maps: maps, history: history.New(o.Store)}
	scenes := &Scenes{maps: maps, past: past, rules: o.Rules}
	moments := &NamedMoments{maps, past}
	catalog := &Catalog{maps: maps, scenes: scenes}
	upkeep := &Upkeep{store: o.Store, log: o.Log, indexer: &indexer{past: past}}
	if o.EmptyMapLife > 0 {
		upkeep.sweeps = append(upkeep.sweeps, sweep{"deleted maps that nobody had edited", (&expiry{maps, o.EmptyMapLife, map[string]uint64{}}).expire})
	}
	if o.Retention > 0 {
		upkeep.sweeps = append(upkeep.sweeps, sweep{"pruned the history", (&pruner{past, moments, o.Retention}).prune})
	}
	return Operator{catalog, &People{maps, o.Rules}, &Moderation{maps, o.Bans}, scenes, &Batches{maps}, past, moments}, upkeep
}
