package operator

import (
	"context"
	"errors"
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/store"
)

// expiry deletes the maps that people have only visited.
type expiry struct {
	maps *access
	life time.Duration
	used map[string]uint64 // the maps that are known to stay, with their Extent.Deleted
}

func (x *expiry) expire(ctx context.Context, mapID string, now time.Time) (expired bool, err error) {
	maps := x.maps
	extent, err := maps.store.Extent(ctx, mapID)
	if since, used := x.used[mapID]; err != nil || used && since == extent.Deleted || extent.End == extent.Start || maps.rooms.IsOpen(mapID) {
		return false, err
	}
	recent := true
	err = maps.store.Scan(ctx, mapID, extent.End-1, extent.End, func(last store.Record) error {
		recent = now.Sub(time.UnixMilli(last.At)).Abs() < x.life
		return nil
	})
	if err != nil || recent {
		return false, err
	}
	unused, err := x.unused(ctx, mapID)
	if err == nil && unused {
		// The rules look again, since someone may be joining just now.
		if err = deleteMap(ctx, maps, mapID, protocol.AccessExpire); errors.Is(err, commands.ErrInUse) {
			return false, nil
		}
	} else if err == nil {
		x.used[mapID] = extent.Deleted
	}
	return err == nil && unused, err
}

func (x *expiry) unused(ctx context.Context, mapID string) (bool, error) {
	maps := x.maps
	// Most maps show an edit among their first records, which spares loading them.
	edited := false
	err := maps.store.Scan(ctx, mapID, 0, journal.Now.Seq, func(record store.Record) error {
		e, err := state.ReadEvent(record)
		if edited = err == nil && e.Command.Spec().Edit; edited {
			return store.ErrStop
		}
		return err
	})
	if err != nil || edited {
		return false, err
	}
	if name, err := maps.store.Document(ctx, "", namePrefix+mapID); err != nil || name != nil {
		return false, err
	}
	if moments, err := maps.store.Documents(ctx, mapID, momentPrefix); err != nil || len(moments) > 0 {
		return false, err
	}
	return readNow(ctx, maps, mapID, (*state.State).OnlyVisited)
}
