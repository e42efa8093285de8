package webhooks

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/server/internal/tasks"
	"github.com/mapweave/mapweave/store"
)

// sweepEvery makes up for whatever else has left a map without a courier.
const sweepEvery = 10 * time.Minute

// sweeper finds the undelivered maps that nobody has open: at the start, and when a node has gone.
type sweeper struct {
	*post
	couriers *couriers
}

func (s *sweeper) run(ctx context.Context) {
	var sweptAt time.Time
	var before []string
	for more := true; more; more = tasks.Sleep(ctx, time.Second) {
		live := s.Nodes.Live()
		if time.Since(sweptAt) >= sweepEvery || slices.ContainsFunc(before, func(node string) bool { return !slices.Contains(live, node) }) {
			s.persist(ctx, func() error { return s.sweep(ctx, live) })
			sweptAt = time.Now()
		}
		before = live
	}
}

func (s *sweeper) sweep(ctx context.Context, live []string) error {
	ids, err := s.cursors.maps(ctx) // deleted maps are only here
	if err != nil {
		return err
	}
	stored, err := s.Store.Maps(ctx)
	if err != nil {
		return err
	}
	heir := len(live) == 0 || live[0] == s.Node
	for _, mapID := range slices.Compact(slices.Sorted(slices.Values(append(ids, stored...)))) {
		at, extent, err := s.cursors.find(ctx, mapID)
		switch {
		case errors.Is(err, store.ErrDamaged) || errors.Is(err, state.ErrNewer):
			s.Log.Warn("cannot find out which of a map's webhooks are due", "map", mapID, "cause", err)
		case err != nil:
			return err
		case at.Seq != extent.End && (at.Node == s.Node || heir && !slices.Contains(live, at.Node)):
			s.couriers.wake(ctx, mapID, func(*courier) {})
		}
	}
	return nil
}
