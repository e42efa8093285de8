package node

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/mapweave/mapweave/server/internal/cluster"
	"github.com/mapweave/mapweave/server/internal/room"
	"github.com/mapweave/mapweave/server/internal/tasks"
	"github.com/mapweave/mapweave/store"
)

const resumeAtOnce = 64

// resume opens the maps that had players here when the last server stopped.
func resume(ctx context.Context, m *Maps) error {
	s := m.services
	waited, cancel := s.WhileStoreAnswers()
	defer cancel()
	owners, err := s.Store.Claimed(waited)
	if err != nil {
		return fmt.Errorf("cannot read the open maps from the store: %w", err)
	}
	elsewhere := func(node string) bool { return node != s.Node && s.Leases.IsLive(node) }
	nodes := slices.Compact(slices.Sorted(maps.Values(owners)))
	// A lone server that was killed may have had another name, whose leases have yet to run out.
	for patience := time.Now().Add(store.LeaseTTL + 2*cluster.HeartbeatEvery); s.Others == nil && slices.ContainsFunc(nodes, elsewhere) && time.Now().Before(patience); {
		if !tasks.Sleep(ctx, cluster.HeartbeatEvery/2) {
			return ctx.Err()
		}
	}
	wanted := map[string]func(mapID string) bool{}
	for _, node := range nodes {
		switch away := elsewhere(node); {
		case away && s.Others != nil:
			wanted[node] = hostedMaps(ctx, m.others, node)
		default:
			wanted[node] = func(string) bool { return !away }
		}
	}
	var opening errgroup.Group
	opening.SetLimit(resumeAtOnce)
	for mapID, node := range owners {
		if wanted[node](mapID) {
			opening.Go(func() error {
				takeUp(ctx, m, mapID)
				return ctx.Err()
			})
		}
	}
	return opening.Wait()
}

// hostedMaps returns whether this node had players on a map that the other one owns. If that does not say, it may have.
func hostedMaps(ctx context.Context, others *otherNodes, owner string) func(mapID string) bool {
	owned, answered := others.ownedMaps(ctx, owner)
	hosted := map[string]bool{}
	for _, o := range owned {
		hosted[o.Map] = slices.Contains(o.Nodes, others.Node)
	}
	return func(mapID string) bool { return !answered || hosted[mapID] }
}

// takeUp opens a map now, or else when the store is back, since not every client joins again.
// A map that fails otherwise has logged why, and refuses its joins.
func takeUp(ctx context.Context, m *Maps, mapID string) {
	s := m.services
	if _, err := ask(ctx, m.rooms, mapID, func(_ *room.Room, done func(bool)) { done(true) }); err == nil || !s.StoreAway(time.Now()) {
		return
	}
	s.Tasks.Go(func() {
		for tasks.Sleep(s.Tasks.Life, cluster.HeartbeatEvery) {
			if !s.StoreAway(time.Now()) {
				takeUp(s.Tasks.Life, m, mapID)
				return
			}
		}
	})
}
