package mongostore

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/mapweave/mapweave/store"
)

// bulkStore is a store that is being filled. Nobody reads it, and a failure wipes it,
// so its log may have holes meanwhile: a long run goes in lanes, each on a thread of mongod.
type bulkStore struct{ *Store }

// Append implements store.Log. It trusts a long run to follow the log's end, as a store.Filler's does.
func (s bulkStore) Append(ctx context.Context, runs []store.Run) ([]string, error) {
	grants := func(r store.Record) bool { return r.Grant != nil }
	if len(runs) != 1 || len(runs[0].Records) <= minLaneRecords || slices.ContainsFunc(runs[0].Records, grants) {
		return s.Store.Append(ctx, runs)
	}
	var lanes errgroup.Group
	run := runs[0]
	for run.Records = range slices.Chunk(run.Records, len(run.Records)/maxLanes+1) {
		rest := []store.Run{run}
		lanes.Go(func() error {
			err := s.saveParts(ctx, rest)
			for err == nil && len(rest) > 0 {
				rest, err = s.urgent.insertSome(ctx, rest)
			}
			return err
		})
	}
	return nil, lanes.Wait()
}
