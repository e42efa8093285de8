// Package journal moves events between a map's state and the store: grouped
// commits, loading, and reading the past.
package journal

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/store"
)

// ErrPruned means that records which are needed are not in the log.
var ErrPruned = errors.New("that part of the map's history is not kept")

// Moment is the last state whose position and time are both at or below these.
type Moment struct {
	Seq uint64
	At  int64
}

// Now is the end of the log.
var Now = Moment{Seq: math.MaxInt64, At: math.MaxInt64}

// AtSeq returns the moment just after the record.
func AtSeq(seq uint64) Moment { return Moment{Seq: min(seq, Now.Seq), At: Now.At} }

// AtTime returns the moment at the end of the Unix millisecond.
func AtTime(at int64) Moment { return Moment{Seq: Now.Seq, At: at} }

// Loaded is a state, and where it came from.
type Loaded struct {
	*state.State
	Snapshot uint64 // the position of the snapshot that it started from
	Tail     uint64 // the last record read; beyond Seq if a crash cut a group short
}

// Load folds the map's log up to the moment. The creator list is not part of it.
func Load(ctx context.Context, from store.Store, mapID string, at Moment) (Loaded, error) {
	snapshot, err := from.Snapshot(ctx, mapID, at.Seq, at.At)
	if err != nil {
		return Loaded{}, err
	}
	s := state.New()
	if snapshot != nil {
		if s, err = state.ReadSnapshot(*snapshot); err != nil {
			return Loaded{}, err
		}
	}
	loaded := Loaded{State: s, Snapshot: s.Seq}
	loaded.Tail, err = Read(ctx, from, mapID, s.Seq, at, s.Apply)
	if err == nil && at != Now && loaded.Tail < at.Seq {
		err = checkNotPrunedAfter(ctx, from, mapID, loaded.Tail)
	}
	return loaded, err
}

// checkNotPrunedAfter finds the hole that Read cannot: one at the end of the log, which only a snapshot follows.
func checkNotPrunedAfter(ctx context.Context, from store.Store, mapID string, tail uint64) error {
	goesOn := false
	err := from.Scan(ctx, mapID, tail, tail+1, func(store.Record) error { goesOn = true; return nil })
	if err != nil || goesOn {
		return err
	}
	newest, err := from.Snapshot(ctx, mapID, Now.Seq, Now.At)
	if newest != nil && newest.Seq > tail {
		return fmt.Errorf("%w: records %d to %d are missing", ErrPruned, tail+1, newest.Seq)
	}
	return err
}

// Read visits the events after a position, up to the moment, and returns the
// last position read. It leaves out groups that are not whole.
func Read(ctx context.Context, from store.Log, mapID string, after uint64, until Moment, visit func(*state.Event)) (tail uint64, err error) {
	var group []*state.Event
	tail = after
	if after >= until.Seq {
		return tail, nil
	}
	// The scan has no end of its own, so that a hole which reaches past the moment is seen.
	err = from.Scan(ctx, mapID, after, Now.Seq, func(record store.Record) error {
		if record.Seq != tail+1 {
			return fmt.Errorf("%w: records %d to %d are missing", ErrPruned, tail+1, record.Seq-1)
		}
		if record.At > until.At {
			return store.ErrStop
		}
		e, err := state.ReadEvent(record)
		if err != nil {
			return err
		}
		if tail = record.Seq; e.Part == 0 {
			group = group[:0]
		}
		if group = append(group, e); e.Last() {
			for _, whole := range group {
				visit(whole)
			}
		}
		if tail == until.Seq {
			return store.ErrStop
		}
		return nil
	})
	return tail, err
}
