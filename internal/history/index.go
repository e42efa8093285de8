package history

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/state"
)

// index follows one map's log. One goroutine uses it at a time.
type index struct {
	view
	read  bool         // the summaries have been read from the store
	state *state.State // at the view's end, or nil
}

// update extends the index up to a position. It saves full stretches, and the last one if it was costly to make.
func (x *index) update(ctx context.Context, until uint64) error {
	if err := x.check(ctx); err != nil || x.end() >= min(until, x.extent.End) {
		return err
	}
	hadState := x.state != nil
	err := x.extend(ctx, until)
	if err == nil && !hadState && x.state != nil {
		err = x.saveLast(ctx)
	}
	if err != nil {
		x.state = nil
	}
	return err
}

// check drops the stretches that are pruned, and those that the log no longer bears out.
func (x *index) check(ctx context.Context) (err error) {
	if x.extent, err = x.store.Extent(ctx, x.mapID); err != nil {
		return err
	}
	if !x.read || slices.ContainsFunc(x.stretches, func(s *stretch) bool { return s.stale.Load() }) {
		if err := x.reread(ctx); err != nil {
			return err
		}
	}
	kept, dropped, err := x.sort(ctx)
	if err != nil {
		return err
	}
	for _, s := range dropped {
		if err := x.drop(ctx, s); err != nil {
			return err
		}
	}
	if x.stretches = kept; len(dropped) > 0 {
		x.state = nil
	}
	return nil
}

// reread takes what another node may have saved, but for the stretches whose contents could not be read.
func (x *index) reread(ctx context.Context) error {
	saved, err := x.summaries(ctx)
	if err != nil {
		return err
	}
	for _, old := range x.stretches {
		if old.stale.Load() {
			saved = slices.DeleteFunc(saved, func(s *stretch) bool { return s.Lines == old.Lines && s.Steps == old.Steps })
		}
	}
	x.stretches, x.read, x.state = saved, true, nil
	return nil
}

func (x *index) extend(ctx context.Context, until uint64) error {
	b, err := x.reopen(ctx)
	if err != nil {
		return err
	}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	_, err = journal.Read(ctx, x.store, x.mapID, b.To, journal.AtSeq(until), func(e *state.Event) {
		if ctx.Err() != nil {
			return
		}
		if err := x.apply(ctx, e, b.To); err != nil {
			fail(err)
			return
		}
		if b.add(e, x.state); b.Full {
			x.put(b.finish())
			if err := x.saveLast(ctx); err != nil {
				fail(err)
			}
			b = after(b.To, b.notes)
		}
	})
	if err = cmp.Or(context.Cause(ctx), err); err == nil && b.To > x.end() {
		x.put(b.finish())
	}
	return err
}

// apply loads the state only for an edit, so that a few joins since the last look cost little on a large map.
func (x *index) apply(ctx context.Context, e *state.Event, before uint64) error {
	if x.state == nil && (e.Parts != 0 || e.Command.Spec().Edit) {
		loaded, err := journal.Load(ctx, x.store, x.mapID, journal.AtSeq(before))
		if err != nil {
			return err
		}
		x.state = loaded.State
	}
	if x.state != nil {
		x.state.Apply(e)
	}
	return nil
}

func (x *index) reopen(ctx context.Context) (*builder, error) {
	if len(x.stretches) == 0 {
		return after(x.end(), newNotebook(nil)), nil
	}
	last := x.stretches[len(x.stretches)-1]
	lines, err := x.linesOf(ctx, last)
	if err != nil {
		return nil, err
	}
	if last.Full {
		return after(last.To, newNotebook(lines.Open)), nil
	}
	steps, err := x.stepsOf(ctx, last)
	return &builder{summary: last.summary, parts: lines.Parts, steps: steps, notes: newNotebook(lines.Open)}, err
}

// put adds the newest stretch, in place of a shorter form of it. Earlier views keep their list.
func (x *index) put(s *stretch) {
	n := len(x.stretches)
	if n > 0 && x.stretches[n-1].From == s.From {
		n--
	}
	x.stretches = append(x.stretches[:n:n], s)
}

func (x *index) saveLast(ctx context.Context) error {
	if len(x.stretches) == 0 || x.stretches[len(x.stretches)-1].lines == nil {
		return nil
	}
	saved, err := x.save(ctx, x.stretches[len(x.stretches)-1])
	if err != nil {
		return err
	}
	x.put(saved)
	// Nothing may outlive a deletion of the map that came meanwhile.
	now, err := x.store.Extent(ctx, x.mapID)
	if err == nil && now.Deleted != x.extent.Deleted {
		return errors.Join(errStale, x.check(ctx))
	}
	return err
}
