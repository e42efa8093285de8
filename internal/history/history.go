// Package history answers questions about a map's past: who changed what, and
// where the log stood at a time. It reads an index, which it makes from the log
// and keeps in the store: for each stretch of the log a summary, its lines, and their edits as steps that can be reversed.
package history

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/revert"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/store"
)

const (
	// maxWarm is how many maps keep a copy of their state here, so that a look at the newest lines reads only those.
	maxWarm = 4
	// maxIdle is how long an unused index stays in memory.
	maxIdle  = time.Minute
	attempts = 3
)

// History is safe for concurrent use.
type History struct {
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

// New returns the history of a store's maps.
func New(from store.Store) *History { return &History{store: from, open: map[string]*entry{}} }

// Page returns up to limit lines that end before a position, or any if that is zero.
func (h *History) Page(ctx context.Context, mapID string, filter Filter, before uint64, limit int) (Page, error) {
	return ask(ctx, h, mapID, func(v *view) (Page, error) {
		return v.page(ctx, filter, cmp.Or(before, journal.Now.Seq), max(1, limit))
	})
}

// Position returns where the log stood at the end of a Unix millisecond.
// It fails with ErrNoMoment or journal.ErrPruned if that lies outside the history.
func (h *History) Position(ctx context.Context, mapID string, at int64, now time.Time) (uint64, error) {
	return ask(ctx, h, mapID, func(v *view) (uint64, error) { return v.position(ctx, at, now.UnixMilli()) })
}

// Before is Position for pruning: it gives a position that is certainly no later than the time, or zero.
func (h *History) Before(ctx context.Context, mapID string, at int64) (seq uint64, err error) {
	err = h.use(ctx, mapID, false, func(x *index) error {
		if err := x.update(ctx, journal.Now.Seq); err != nil {
			return err
		}
		c, err := x.cross(ctx, at)
		if err == nil && !c.early() {
			seq = c.best.seq
		}
		return err
	})
	return seq, err
}

// PlanRevert works out how to take back, from the map as it is now, what a user did in the lines that end after a position.
func (h *History) PlanRevert(ctx context.Context, mapID string, now *state.State, user string, after uint64) (revert.Plan, error) {
	work, err := ask(ctx, h, mapID, func(v *view) (revert.Work, error) { return v.workOf(ctx, user, after) })
	if err != nil {
		return revert.Plan{}, err
	}
	return revert.Make(now, work)
}

// Index saves the index up to a position, so that later questions need not wait for that.
func (h *History) Index(ctx context.Context, mapID string, until uint64) error {
	return h.use(ctx, mapID, false, func(x *index) error {
		if err := x.update(ctx, until); err != nil {
			return err
		}
		return x.saveLast(ctx)
	})
}

// Tidy frees the memory of the maps that nobody has asked about lately.
func (h *History) Tidy(now time.Time) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	idle := func(e *entry) bool { return len(e.turn) == 0 && now.Sub(e.usedAt) > maxIdle }
	maps.DeleteFunc(h.open, func(_ string, e *entry) bool { return idle(e) })
	h.warm = slices.DeleteFunc(h.warm, idle)
}

func ask[T any](ctx context.Context, h *History, mapID string, question func(*view) (T, error)) (answer T, err error) {
	for range attempts {
		var v view
		err = h.use(ctx, mapID, true, func(x *index) error {
			err := x.update(ctx, journal.Now.Seq)
			v = x.view
			return err
		})
		if err == nil {
			answer, err = question(&v)
		}
		if !errors.Is(err, errStale) {
			break
		}
	}
	return answer, err
}

func (h *History) use(ctx context.Context, mapID string, keepWarm bool, work func(*index) error) error {
	e := h.find(mapID, keepWarm)
	select {
	case e.turn <- struct{}{}:
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	defer h.release(e)
	return work(&e.index)
}

func (h *History) find(mapID string, keepWarm bool) *entry {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	e := h.open[mapID]
	if e == nil {
		e = &entry{turn: make(chan struct{}, 1)}
		e.index.shelf = shelf{h.store, mapID}
		h.open[mapID] = e
	}
	if e.usedAt = time.Now(); keepWarm {
		h.warm = append(slices.DeleteFunc(h.warm, func(other *entry) bool { return other == e }), e)
	}
	if len(h.warm) > maxWarm {
		coldest := h.warm[0]
		h.warm = slices.Delete(h.warm, 0, 1)
		select {
		case coldest.turn <- struct{}{}:
			coldest.index.state = nil
			<-coldest.turn
		default: // its user does that
		}
	}
	return e
}

func (h *History) release(e *entry) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if e.usedAt = time.Now(); !slices.Contains(h.warm, e) {
		e.index.state = nil
	}
	<-e.turn
}
