package filestore

import (
	"context"
	"math"
	"slices"

	"github.com/mapweave/mapweave/store"
)

// Prune implements store.Log. The segment that holds Start stays until Start has passed all of it.
func (s *Store) Prune(ctx context.Context, mapID string, upTo uint64, keep ...uint64) (pruned int, err error) {
	var due bool
	var kept *store.Snapshot
	err = s.db.view(ctx, func(c catalogue) { due = c.of(mapID).newestSnapshot(upTo, math.MaxInt64).seq > c.of(mapID).Start })
	if due {
		kept, err = store.SoundSnapshot(ctx, s, mapID, upTo, math.MaxInt64, nil)
	}
	if err != nil {
		return 0, err
	}
	err = s.db.updateMap(ctx, mapID, func(e *entry) (changes []change) {
		extent := e.Extent
		if kept != nil && e.Start < kept.Seq && kept.Seq <= e.End {
			extent.Start, pruned = kept.Seq, int(kept.Seq-e.Start)
			changes = append(changes, extentChange(mapID, extent))
		}
		return e.dropSnapshots(changes, mapID, func(seq uint64) bool { return seq < extent.Start && !slices.Contains(keep, seq) })
	})
	if err != nil {
		return 0, err
	}
	return pruned, nil
}

func (e *entry) dropSnapshots(changes []change, mapID string, doomed func(seq uint64) bool) []change {
	for _, snapshot := range e.snapshots {
		if doomed(snapshot.seq) {
			changes = append(changes, numbered(dropSnapshot, mapID, snapshot.seq))
		}
	}
	return changes
}

// DeleteMap implements store.Store.
func (s *Store) DeleteMap(ctx context.Context, mapID string) error {
	err := s.db.updateMap(ctx, mapID, func(e *entry) []change {
		changes := []change{
			extentChange(mapID, store.Extent{Deleted: e.End + 1, Start: e.End + 1, End: e.End + 1}),
			{kind: dropCreators, mapID: mapID}, {kind: setLease, mapID: mapID},
		}
		for key := range e.documents {
			changes = append(changes, change{kind: dropDocument, mapID: mapID, key: key})
		}
		return e.dropSnapshots(changes, mapID, func(uint64) bool { return true })
	})
	s.db.checkpoints.ask(s.db.checkpoint, true) // the journal has the map's last records
	return err
}
