package filestore

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/mapweave/mapweave/store"
)

// lives is kept in memory, since a node that is not in this process cannot have the folder.
type lives struct {
	mu    sync.Mutex
	until map[string]time.Time
}

// Heartbeat implements store.Leases.
func (l *lives) Heartbeat(ctx context.Context, node string) ([]string, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	l.until[node] = now.Add(store.LeaseTTL)
	maps.DeleteFunc(l.until, func(_ string, until time.Time) bool { return !until.After(now) })
	return slices.Sorted(maps.Keys(l.until)), ctx.Err()
}

// Retire implements store.Leases.
func (l *lives) Retire(ctx context.Context, node string) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.until, node)
	return ctx.Err()
}

func (l *lives) isAlive(node string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.until[node].After(time.Now())
}

// Claim implements store.Leases. A grant is never half made here.
func (s *Store) Claim(ctx context.Context, mapID, node string) (owner string, err error) {
	err = s.db.updateMap(ctx, mapID, func(e *entry) []change {
		if owner = e.node; owner == node || s.isAlive(owner) {
			return nil
		}
		owner = node
		return []change{{kind: setLease, mapID: mapID, key: node}}
	})
	if err != nil {
		return "", err
	}
	return owner, nil
}

// Release implements store.Leases.
func (s *Store) Release(ctx context.Context, mapID, node string) error {
	return s.db.updateMap(ctx, mapID, func(e *entry) []change {
		if e.node != node {
			return nil
		}
		return []change{{kind: setLease, mapID: mapID}}
	})
}

// Claimed implements store.Leases.
func (s *Store) Claimed(ctx context.Context) (map[string]string, error) {
	owners := map[string]string{}
	return owners, s.db.view(ctx, func(c catalogue) {
		for mapID, e := range c.entries {
			if e.node != "" {
				owners[mapID] = e.node
			}
		}
	})
}
