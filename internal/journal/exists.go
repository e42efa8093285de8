package journal

import (
	"context"

	"github.com/mapweave/mapweave/store"
)

// Exists reports whether the store has a log or a creator list of the map.
func Exists(ctx context.Context, in store.Store, mapID string) (bool, error) {
	extent, err := in.Extent(ctx, mapID)
	if err != nil || extent.End > extent.Deleted {
		return err == nil, err
	}
	lists, err := in.Creators(ctx, []string{mapID})
	return len(lists) > 0, err
}
