package journal

import (
	"context"
	"slices"
	"time"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/store"
)

// legacyReadKey names the map's document that holds the ID of the last legacy row read.
const legacyReadKey = "legacy/1/read"

// readLateRows logs what the old server has added since the map was imported, as it does when a team goes back to it for a while.
// The edits are one group, and running it twice changes nothing, so a crash at any point is harmless.
func (o *Opener) readLateRows(ctx context.Context, mapID string, writer uint64, loaded *Loaded) error {
	last, err := o.Store.LastLegacy(ctx, mapID)
	if err != nil || last == "" {
		return err
	}
	read, err := o.Store.Document(ctx, mapID, legacyReadKey)
	if err != nil || string(read) >= last {
		return err
	}
	var since int64
	if read == nil {
		if since, err = o.firstUse(ctx, mapID, loaded.Seq); err != nil {
			return err
		}
	}
	late := newLateEdits(loaded.State)
	_, err = o.scanLegacy(ctx, mapID, loaded.Creators, func(row store.LegacyRow, edit protocol.Command, allowed bool) {
		if allowed && row.ID > string(read) && row.ID <= last && row.At > since {
			late.add(edit, row.At)
		}
	})
	if err != nil {
		return err
	}
	events := imported(slices.DeleteFunc(late.edits, func(edit protocol.Command) bool { return edit == nil })...)
	loaded.Append(events, time.Now().UnixMilli())
	loaded.Tail = loaded.Seq
	for some := range slices.Chunk(events, MaxRun) {
		run := store.Run{Map: mapID, Writer: writer}
		for _, e := range some {
			run.Records = append(run.Records, e.Record())
		}
		if err := o.commit(ctx, run); err != nil {
			return err
		}
	}
	if len(events)+late.overtaken > 0 {
		o.Log.Warn("the old server has edited this map since it was imported", "map", mapID, "applied", len(events), "overtaken_here", late.overtaken)
	}
	return o.Store.PutDocument(ctx, mapID, legacyReadKey, []byte(last))
}

// firstUse stands in for a missing document. It is the time of the map's first
// record or, if that is the marker just written, of the last row that was imported.
func (o *Opener) firstUse(ctx context.Context, mapID string, marker uint64) (at int64, err error) {
	extent, err := o.Store.Extent(ctx, mapID)
	if err != nil {
		return 0, err
	}
	if extent.Deleted == 0 && extent.Start+1 == marker {
		if snapshot, err := o.Store.Snapshot(ctx, mapID, marker, Now.At); err != nil {
			return 0, err
		} else if snapshot != nil {
			return snapshot.At, nil
		}
	}
	err = o.Store.Scan(ctx, mapID, extent.Start, extent.Start+1, func(first store.Record) error { at = first.At; return nil })
	return at, err
}
