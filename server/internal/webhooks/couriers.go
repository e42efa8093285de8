package webhooks

import (
	"context"
	"sync"

	"github.com/mapweave/mapweave/server/internal/tasks"
)

// couriers runs at most one courier for each map. It is safe for concurrent use.
type couriers struct {
	post    *post
	running sync.WaitGroup

	mu    sync.Mutex
	byMap map[string]*courier
}

// wake has the map's log looked at, after mark has told its courier why.
func (all *couriers) wake(ctx context.Context, mapID string, mark func(*courier)) {
	all.mu.Lock()
	defer all.mu.Unlock()
	c := all.byMap[mapID]
	if c != nil {
		mark(c)
		c.bell.Ring()
		return
	}
	c = &courier{post: all.post, mapID: mapID, bell: tasks.NewBell()}
	mark(c)
	all.byMap[mapID] = c
	all.running.Go(func() {
		for again := true; again; again = !all.retire(ctx, c) {
			c.run(ctx)
		}
	})
}

// retire fails for a courier that was woken as it finished.
func (all *couriers) retire(ctx context.Context, c *courier) bool {
	all.mu.Lock()
	defer all.mu.Unlock()
	if ctx.Err() == nil && c.answerBell() {
		return false
	}
	delete(all.byMap, c.mapID)
	return true
}
