package webhooks

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/mapweave/mapweave/server/internal/tasks"
)

const (
	// saveEvery is how much delivery a crash can make the next courier repeat.
	saveEvery  = 5 * time.Second
	saveAtStop = time.Second
	firstPause = time.Second
	maxPause   = time.Minute
)

var errRelieved = errors.New("another node delivers the map now")

// courier delivers one map's messages, each only after the one before it. So two couriers
// of a map, as in a failover, can only repeat messages, and need no lock between them.
type courier struct {
	*post
	mapID string
	bell  tasks.Bell
	// While this node owns the map, or has yet to report that it deleted it, the courier gives way to no other.
	owned, deleted atomic.Bool

	feed    *feed
	saved   position
	savedAt time.Time
}

// run returns when nothing is left to do, or the context ends.
func (c *courier) run(ctx context.Context) {
	defer c.saveLast(ctx)
	for c.catchUp(ctx) && c.owned.Load() {
		var save <-chan time.Time
		if c.saved != c.feed.delivered {
			save = time.After(time.Until(c.savedAt.Add(saveEvery)))
		}
		select {
		case <-c.bell:
		case <-save:
		case <-ctx.Done():
		}
	}
}

func (c *courier) answerBell() (rung bool) {
	select {
	case <-c.bell:
		return true
	default:
		return false
	}
}

// catchUp tries until all is delivered, and reports whether it was.
func (c *courier) catchUp(ctx context.Context) bool {
	for pause := firstPause; ctx.Err() == nil; {
		idle := false
		c.answerBell() // this step sees whatever it rang for
		err := tasks.Catch(func() (err error) {
			idle, err = c.step(ctx, pause > firstPause)
			return err
		})
		switch {
		case errors.Is(err, errRelieved):
			c.feed = nil
			return false
		case err == nil && idle:
			return true
		case err == nil:
			pause = firstPause
		case ctx.Err() == nil:
			c.Log.Warn("cannot deliver a webhook; it will be tried again", "map", c.mapID, "cause", err)
			tasks.Sleep(ctx, pause/2+rand.N(pause/2))
			pause = min(2*pause, maxPause)
		}
	}
	return false
}

func (c *courier) step(ctx context.Context, retry bool) (idle bool, err error) {
	switch {
	case c.feed == nil:
		err = c.begin(ctx)
	case c.saved != c.feed.delivered && time.Since(c.savedAt) >= saveEvery:
		err = c.save(ctx)
	case retry:
		err = c.giveWay(ctx)
	}
	if err != nil {
		return false, err
	}
	m, due, err := c.feed.next(ctx)
	switch {
	case err != nil:
	case m != nil:
		if err = c.endpoint.send(ctx, *m); err == nil {
			c.feed.done()
		}
	case due.IsZero():
		return true, nil
	default:
		tasks.Sleep(ctx, min(time.Until(due), lookEvery))
	}
	return false, err
}

// begin puts this node's name on the cursor, at which an earlier courier gives way.
func (c *courier) begin(ctx context.Context) error {
	from, extent, err := c.cursors.find(ctx, c.mapID)
	if err != nil {
		return err
	}
	if from.Node == "" && c.deleted.Load() && extent.Deleted > 0 {
		from.Seq = extent.Deleted - 1
	}
	if from.Node != c.Node {
		err = c.cursors.put(ctx, c.mapID, c.Node, from.position)
	}
	if err == nil {
		c.feed, c.saved, c.savedAt = newFeed(c.cursors, c.mapID, from.position), from.position, time.Now()
	}
	return err
}

func (c *courier) giveWay(ctx context.Context) error {
	if c.owned.Load() || c.deleted.Load() {
		return nil
	}
	stored, err := c.cursors.get(ctx, c.mapID)
	if err == nil && stored != nil && stored.Node != c.Node && c.Nodes.IsLive(stored.Node) {
		return errRelieved
	}
	return err
}

func (c *courier) save(ctx context.Context) error {
	err := c.giveWay(ctx)
	if err == nil {
		err = c.cursors.put(ctx, c.mapID, c.Node, c.feed.delivered)
	}
	if err == nil {
		c.saved, c.savedAt = c.feed.delivered, time.Now()
	}
	return err
}

// saveLast may fail, which costs only repeats.
func (c *courier) saveLast(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), saveAtStop)
	defer cancel()
	switch {
	case c.feed == nil:
	case c.feed.ended():
		c.deleted.Store(false)
		_ = c.cursors.remove(ctx, c.mapID)
	case c.saved != c.feed.delivered:
		_ = c.save(ctx)
	}
	c.feed = nil
}
