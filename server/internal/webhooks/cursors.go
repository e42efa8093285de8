package webhooks

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/store"
)

const (
	// cursorPrefix is that of the server's documents that hold the cursors. A map's own would go with the map.
	cursorPrefix  = "webhook-cursor/"
	cursorVersion = 1
)

// position is a record of a log. Its time, if known, tells it from one that has taken its place after a repair.
type position struct {
	Seq uint64 `json:"seq"`
	At  int64  `json:"at"`
}

func positionOf(e *state.Event) position { return position{e.Seq, e.At} }

// cursor is how far a map has been delivered, and by whom.
type cursor struct {
	Version int `json:"version"`
	position
	Node string `json:"node"`
}

// cursors keeps them in the store.
type cursors struct {
	store store.Store
	epoch int64 // when webhooks were first turned on
}

func openCursors(ctx context.Context, in store.Store, started time.Time) (cursors, error) {
	kept, err := in.Constant(ctx, "webhooks-since", strconv.AppendInt(nil, started.UnixMilli(), 10))
	if err != nil {
		return cursors{}, err
	}
	epoch, err := strconv.ParseInt(string(kept), 10, 64)
	return cursors{in, epoch}, err
}

// get returns nil for a map that has none.
func (c cursors) get(ctx context.Context, mapID string) (*cursor, error) {
	text, err := c.store.Document(ctx, "", cursorPrefix+mapID)
	if err != nil || text == nil {
		return nil, err
	}
	var found cursor
	if err = json.Unmarshal(text, &found); err == nil && found.Version != cursorVersion {
		err = fmt.Errorf("its webhook cursor has version %d: %w", found.Version, state.ErrNewer)
	}
	return &found, err
}

func (c cursors) put(ctx context.Context, mapID, node string, at position) error {
	text, _ := json.Marshal(cursor{cursorVersion, at, node}) // numbers and text cannot fail
	return c.store.PutDocument(ctx, "", cursorPrefix+mapID, text)
}

func (c cursors) remove(ctx context.Context, mapID string) error {
	return c.store.DeleteDocument(ctx, "", cursorPrefix+mapID)
}

// maps returns those that have a cursor.
func (c cursors) maps(ctx context.Context) (ids []string, err error) {
	documents, err := c.store.Documents(ctx, "", cursorPrefix)
	for _, document := range documents {
		ids = append(ids, strings.TrimPrefix(document.Key, cursorPrefix))
	}
	return ids, err
}

// find makes up a cursor, without a node, for a map that has none.
func (c cursors) find(ctx context.Context, mapID string) (at cursor, extent store.Extent, err error) {
	stored, err := c.get(ctx, mapID)
	if err == nil {
		extent, err = c.store.Extent(ctx, mapID)
	}
	if err == nil && stored != nil {
		at = *stored
	} else if err == nil {
		at.position, err = c.first(ctx, mapID, extent)
	}
	return at, extent, err
}

// first returns where a map without a cursor begins: after what it held before the epoch.
func (c cursors) first(ctx context.Context, mapID string, extent store.Extent) (position, error) {
	// Most such maps have not been touched since, so the search begins with the last record.
	for old, last, probe := extent.Start, extent.End, extent.End; ; probe = (old + last + 1) / 2 {
		if old == last {
			return position{Seq: old}, nil
		}
		before := false
		if err := c.store.Scan(ctx, mapID, probe-1, probe, func(record store.Record) error {
			before = record.At < c.epoch
			return nil
		}); err != nil {
			return position{}, err
		}
		if before {
			old = probe
		} else {
			last = probe - 1
		}
	}
}
