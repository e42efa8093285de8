// Package journal moves events between a map's state and the store: grouped
// commits, loading, and reading the past.
package journal

import (
	"cmp"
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
// This package goes by the position alone: times may go back, so package history works out where one lies.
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
	Bytes    int    // of the records after that
	Tail     uint64 // the last record read; beyond Seq if a crash cut a group short
	Deleted  uint64 // the position that the map's last deletion took

	lastLegacy string // the ID of the newest legacy row, if the state was just made from those
}

// DeletedAfter reports whether the log ends with a deletion that lies beyond the position.
func (l Loaded) DeletedAfter(seq uint64) bool { return l.Tail == l.Deleted && seq < l.Deleted }

// Load folds the map's log up to the moment. The creator list is not part of it.
// It passes over a damaged snapshot if the log reaches back to an earlier one.
func Load(ctx context.Context, from store.Store, mapID string, at Moment) (Loaded, error) {
	extent, err := from.Extent(ctx, mapID)
	if err != nil {
		return Loaded{}, err
	}
	for {
		loaded, failed := loadWithin(ctx, from, mapID, extent, at)
		if !errors.Is(failed, ErrPruned) && !errors.Is(failed, store.ErrDamaged) {
			return loaded, failed
		}
		was := extent.Start
		if extent, err = from.Extent(ctx, mapID); err != nil || extent.Start == was { // else it was pruned between our reads
			return Loaded{}, cmp.Or(err, failed)
		}
	}
}

func loadWithin(ctx context.Context, from store.Store, mapID string, extent store.Extent, at Moment) (Loaded, error) {
	var s *state.State
	snapshot, err := store.SoundSnapshot(ctx, from, mapID, at.Seq, Now.At, func(snapshot *store.Snapshot) (err error) {
		s, err = ReadSnapshot(mapID, *snapshot)
		return err
	})
	if err != nil {
		return Loaded{}, err
	}
	if snapshot == nil || snapshot.Seq < extent.Deleted {
		s = state.New()
		s.Seq = extent.Deleted
	}
	if s.Seq > at.Seq || s.Seq < extent.Start && s.Seq != at.Seq {
		if at == Now {
			return Loaded{}, &store.Damage{Map: mapID, Part: store.PartSnapshot, Seq: extent.Start, Cause: "it cannot be read, and the log begins after it"}
		}
		return Loaded{}, fmt.Errorf("%w: it begins at position %d", ErrPruned, extent.Start)
	}
	loaded := Loaded{State: s, Snapshot: s.Seq, Deleted: extent.Deleted}
	loaded.Tail, err = Read(ctx, measuredLog{from, &loaded.Bytes}, mapID, s.Seq, at, s.Apply)
	if err == nil && at == Now && loaded.Tail < extent.End {
		err = &store.Damage{Map: mapID, Part: store.PartRecord, Seq: loaded.Tail + 1, Cause: store.Missing}
	}
	return loaded, err
}

// measuredLog adds up the size of the records that are read from it.
type measuredLog struct {
	store.Log
	bytes *int
}

func (l measuredLog) Scan(ctx context.Context, mapID string, after, until uint64, visit func(store.Record) error) error {
	return l.Log.Scan(ctx, mapID, after, until, func(record store.Record) error {
		*l.bytes += len(record.Data)
		return visit(record)
	})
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
		e, err := ReadEvent(mapID, record)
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
