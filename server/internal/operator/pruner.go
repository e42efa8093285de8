package operator

import (
	"context"
	"errors"
	"time"
)

// pruner drops the history that is older than Retention, but for named moments.
type pruner struct {
	past      *Past
	moments   *NamedMoments
	retention time.Duration
}

func (p *pruner) prune(ctx context.Context, mapID string, now time.Time) (pruned bool, err error) {
	from := p.past.maps.store
	if snapshots, err := from.SnapshotPositions(ctx, mapID); err != nil || len(snapshots) == 0 {
		return false, err
	}
	upTo, err := p.past.history.Before(ctx, mapID, now.Add(-p.retention).UnixMilli())
	if err != nil {
		return false, err
	}
	moments, err := p.moments.Moments(ctx, mapID)
	if err != nil {
		return false, err
	}
	keep := make([]uint64, len(moments))
	for i, moment := range moments {
		keep[i] = moment.Seq
	}
	records, err := from.Prune(ctx, mapID, upTo, keep...)
	if records == 0 {
		return false, err
	}
	// The index lets go of what the log no longer has.
	return true, errors.Join(err, p.past.history.Index(ctx, mapID, 0))
}
