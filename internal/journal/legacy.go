package journal

import (
	"context"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
	"github.com/mapweave/mapweave/store"
)

const legacyProgressEvery = 250_000

// readLegacy folds the old server's rows of a map into its empty state.
func (o *Opener) readLegacy(ctx context.Context, mapID string, into *Loaded) (err error) {
	if into.lastLegacy, err = o.Store.LastLegacy(ctx, mapID); err != nil {
		return err
	}
	s, refused := into.State, 0
	rows, err := o.scanLegacy(ctx, mapID, s.Creators, func(row store.LegacyRow, edit protocol.Command, allowed bool) {
		switch {
		case row.ID > into.lastLegacy: // it came during the scan, and is left for readLateRows
		case !allowed:
			refused++
		case takesEffect(s.Scene, edit):
			s.Append(imported(edit), row.At)
		}
	})
	if err != nil || rows == 0 {
		return err
	}
	o.Log.Info("read the old server's log", "map", mapID, "used", s.Seq, "skipped", rows-int(s.Seq), "not_by_creators", refused, "objects", s.Scene.Live())
	// Position zero would look like a map that has not been read yet.
	s.Imported, s.Seq = true, max(s.Seq, 1)
	into.Tail = s.Seq
	return nil
}

// scanLegacy visits the map's well-formed edits, says whether each one's user was then a creator, and counts all rows.
func (o *Opener) scanLegacy(ctx context.Context, mapID string, today state.Creators, visit func(store.LegacyRow, protocol.Command, bool)) (int, error) {
	managerEdits, err := o.Store.LegacyGrants(ctx, mapID)
	if err != nil {
		return 0, err
	}
	rights, read := newPastRights(today, o.Admins, managerEdits), 0
	others, err := o.Store.ScanLegacy(ctx, mapID, func(row store.LegacyRow) error {
		if read++; read%legacyProgressEvery == 0 {
			o.Log.Info("reading the old server's log", "map", mapID, "rows", read)
		}
		if edit := parseLegacy(row); edit != nil {
			visit(row, edit, rights.allow(edit.Head().User, row))
		}
		return nil
	})
	return read + others, err
}

// parseLegacy returns nil for a malformed row.
func parseLegacy(row store.LegacyRow) protocol.Command {
	line, err := protocol.TrimText([]byte(row.Text))
	if err != nil {
		return nil
	}
	command, err := protocol.ParseText(line)
	if err != nil {
		return nil
	}
	return command
}

// takesEffect says whether an edit that the old server accepted changed anything for its clients.
func takesEffect(objects *scene.Scene, edit protocol.Command) bool {
	switch id, _ := scene.Target(edit); edit.(type) {
	case *protocol.AssetCreate:
		return !objects.Get(id).Live()
	case *protocol.AssetMove, *protocol.AssetDelete:
		return objects.Get(id) == nil || objects.Get(id).Live()
	}
	return true
}

// imported makes events that are nobody's to undo.
func imported(edits ...protocol.Command) []*state.Event {
	events := make([]*state.Event, 0, len(edits))
	for _, edit := range edits {
		events = append(events, &state.Event{Command: edit, Cause: state.ByImport})
	}
	return events
}
