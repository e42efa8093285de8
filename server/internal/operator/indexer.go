package operator

import (
	"context"
	"errors"
	"time"
)

// indexAfter is how many new records make a map worth a look. Fewer cost a question little.
const indexAfter = 2000

// indexer keeps the history's index close behind the maps that this node owns.
type indexer struct {
	past *Past
	maps map[string]progress
}

type progress struct{ seen, indexed uint64 }

func (x *indexer) run(ctx context.Context) (err error) {
	defer x.past.history.Tidy(time.Now())
	before := x.maps
	x.maps = map[string]progress{}
	for mapID, end := range x.past.maps.rooms.Positions() {
		p := before[mapID]
		if end >= p.indexed+indexAfter {
			var failed error
			p.indexed, failed = x.index(ctx, mapID, p, end)
			err = errors.Join(err, failed)
		}
		x.maps[mapID] = progress{seen: end, indexed: min(p.indexed, end)}
	}
	return err
}

// index stops at a snapshot while a map is busy: the next pass starts from there, and so reads no record twice.
// After a failure the map waits for more records.
func (x *indexer) index(ctx context.Context, mapID string, p progress, end uint64) (indexed uint64, err error) {
	if end != p.seen {
		snapshots, err := x.past.maps.store.SnapshotPositions(ctx, mapID)
		if err != nil || len(snapshots) == 0 || snapshots[len(snapshots)-1] <= p.indexed {
			return p.indexed, err
		}
		end = snapshots[len(snapshots)-1]
	}
	return end, x.past.history.Index(ctx, mapID, end)
}
