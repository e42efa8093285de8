// Package inspect reads all that a store holds, tells what is sound from what is damaged, and repairs maps.
package inspect

import (
	"context"
	"errors"
	"slices"

	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/store"
)

// ErrChanged means that a map was pruned, cut or deleted while it was being walked. Walk it again.
var ErrChanged = errors.New("the map's history was shortened while it was being read")

// Visitor is given what is sound, in the order of positions: a snapshot comes after its record.
type Visitor interface {
	Record(store.Record) error
	Snapshot(store.Snapshot) error
}

// Findings is what a walk through a map found.
type Findings struct {
	Damage    []*store.Damage
	Records   uint64 // that are sound
	Snapshots int    // that are sound
	// Last is the last moment that can be loaded, and so can all from Whole up to it.
	Whole, Last journal.Moment
}

// Walk reads a map's history within an extent that the store has given. After damage it goes on from the next sound snapshot.
func Walk(ctx context.Context, from store.Store, mapID string, extent store.Extent, visitor Visitor) (Findings, error) {
	empty := journal.Moment{Seq: extent.Deleted}
	w := walk{ctx: ctx, from: from, mapID: mapID, visitor: visitor, known: extent.Start == extent.Deleted, Findings: Findings{Whole: empty, Last: empty}}
	positions, err := from.SnapshotPositions(ctx, mapID)
	if !w.known && !slices.Contains(positions, extent.Start) {
		w.Damage = append(w.Damage, &store.Damage{Map: mapID, Part: store.PartSnapshot, Seq: extent.Start, Cause: store.Missing})
	}
	for _, seq := range positions {
		if err == nil && seq >= extent.Deleted && seq <= extent.End {
			if err = w.records(seq); err == nil {
				err = w.snapshot(seq, seq >= extent.Start)
			}
		}
	}
	if err == nil {
		err = w.records(extent.End)
	}
	if err != nil || len(w.Damage) == 0 {
		return w.Findings, err
	}
	now, err := from.Extent(ctx, mapID)
	if err == nil && (now.Start != extent.Start || now.End < extent.End) {
		err = ErrChanged
	}
	return w.Findings, err
}

type walk struct {
	Findings
	ctx     context.Context
	from    store.Store
	mapID   string
	visitor Visitor
	known   bool // the log goes on from Last
}

// note returns an error that is no damage.
func (w *walk) note(err error) error {
	damage, damaged := errors.AsType[*store.Damage](err)
	if !damaged {
		return err
	}
	w.Damage = append(w.Damage, damage)
	return nil
}

func (w *walk) records(until uint64) error {
	if !w.known || w.Last.Seq >= until {
		return nil
	}
	err := w.from.Scan(w.ctx, w.mapID, w.Last.Seq, until, func(record store.Record) error {
		if record.Seq != w.Last.Seq+1 {
			return store.ErrStop
		}
		if _, err := journal.ReadEvent(w.mapID, record); err != nil {
			return err
		}
		w.Last, w.Records = journal.Moment{Seq: record.Seq, At: record.At}, w.Records+1
		return w.visitor.Record(record)
	})
	if w.known = w.Last.Seq == until; err == nil && !w.known {
		err = &store.Damage{Map: w.mapID, Part: store.PartRecord, Seq: w.Last.Seq + 1, Cause: store.Missing}
	}
	return w.note(err)
}

func (w *walk) snapshot(seq uint64, logFollows bool) error {
	snapshot, err := w.from.Snapshot(w.ctx, w.mapID, seq, journal.Now.At)
	if damage, damaged := errors.AsType[*store.Damage](err); damaged && damage.Seq != seq || err == nil && (snapshot == nil || snapshot.Seq != seq) {
		if !logFollows {
			return nil // no longer kept
		}
		err = &store.Damage{Map: w.mapID, Part: store.PartSnapshot, Seq: seq, Cause: store.Missing}
	}
	if err == nil {
		_, err = journal.ReadSnapshot(w.mapID, *snapshot)
	}
	if err != nil {
		return w.note(err)
	}
	if w.Snapshots++; !w.known {
		w.Last = journal.Moment{Seq: seq, At: snapshot.At}
		w.Whole, w.known = w.Last, logFollows
	}
	return w.visitor.Snapshot(*snapshot)
}
