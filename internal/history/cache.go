package history

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/mapweave/mapweave/store"
)

const (
	// maxWarm is how many maps keep a copy of their state here, so that a look at the newest lines reads only those.
	maxWarm = 4
	// maxIdle is how long an unused index stays in memory.
	maxIdle = time.Minute
)

// cache keeps the indexes that are in use in memory. It is safe for concurrent use.
type cache struct {
	store store.Store

	mutex sync.Mutex
	open  map[string]*entry
	warm  []*entry // the most recently used last
}

type entry struct {
	turn   chan struct{} // holds one while the index is in use
	index  index
	usedAt time.Time
}

// Tidy frees the memory of the maps that nobody has asked about lately.
func (c *cache) Tidy(now time.Time) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	idle := func(e *entry) bool { return len(e.turn) == 0 && now.Sub(e.usedAt) > maxIdle }
	maps.DeleteFunc(c.open, func(_ string, e *entry) bool { return idle(e) })
	c.warm = slices.DeleteFunc(c.warm, idle)
}

func (c *cache) use(ctx context.Context, mapID string, keepWarm bool, work func(*index) error) error {
	e := c.find(mapID, keepWarm)
	select {
	case e.turn <- struct{}{}:
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	defer c.release(e)
	return work(&e.index)
}

func (c *cache) find(mapID string, keepWarm bool) *entry {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	e := c.open[mapID]
	if e == nil {
		e = &entry{turn: make(chan struct{}, 1)}
		e.index.shelf = shelf{c.store, mapID}
		c.open[mapID] = e
	}
	if e.usedAt = time.Now(); keepWarm {
		c.warm = append(slices.DeleteFunc(c.warm, func(other *entry) bool { return other == e }), e)
	}
	if len(c.warm) > maxWarm {
		coldest := c.warm[0]
		c.warm = slices.Delete(c.warm, 0, 1)
		select {
		case coldest.turn <- struct{}{}:
			coldest.index.state = nil
			<-coldest.turn
		default: // its user does that
		}
	}
	return e
}

func (c *cache) release(e *entry) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if e.usedAt = time.Now(); !slices.Contains(c.warm, e) {
		e.index.state = nil
	}
	<-e.turn
}
