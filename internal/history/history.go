// Package history answers questions about a map's past: who changed what, and
// where the log stood at a time. It reads an index, which it makes from the log
// and keeps in the store: for each stretch of the log a summary, its lines, and their edits as steps that can be reversed.
package history

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/revert"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/store"
)

// attempts allows for stretches that another node is saving.
const attempts = 3

// History is safe for concurrent use.
type History struct{ cache }

// New returns the history of a store's maps.
func New(from store.Store) *History { return &History{cache{store: from, open: map[string]*entry{}}} }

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
