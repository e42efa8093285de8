package journal

import (
	"context"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
	"github.com/mapweave/mapweave/store"
)

const legacyProgressEvery = 250_000

// readLegacy folds the old server's rows of a map into an empty state.
func (o *Opener) readLegacy(ctx context.Context, mapID string, s *state.State, isCreator func(user string) bool) error {
	read := 0
	others, err := o.Store.ScanLegacy(ctx, mapID, func(row store.LegacyRow) error {
		if read++; read%legacyProgressEvery == 0 {
			o.Log.Info("reading the old server's log", "map", mapID, "rows", read)
		}
		if command := legacyEdit(s.Scene, row.Text, isCreator); command != nil {
			// These changes are nobody's to undo.
			s.Append([]*state.Event{{Command: command, Cause: state.ByImport}}, row.At)
		}
		return nil
	})
	if err != nil || read+others == 0 {
		return err
	}
	o.Log.Info("read the old server's log", "map", mapID, "used", s.Seq, "skipped", read+others-int(s.Seq), "objects", s.Scene.Live())
	// Position zero would look like a map that has not been read yet.
	s.Imported, s.Seq = true, max(s.Seq, 1)
	return nil
}

// legacyEdit returns the row's message if it had an effect on the old server's clients.
func legacyEdit(objects *scene.Scene, text string, isCreator func(string) bool) protocol.Command {
	line, err := protocol.TrimText([]byte(text))
	if err != nil {
		return nil
	}
	command, err := protocol.ParseText(line)
	if err != nil {
		return nil
	}
	counts := false
	switch id, _ := scene.Target(command); command.(type) {
	case *protocol.MapInit:
		// The old server also logged the ones that it refused.
		counts = isCreator(command.Head().User)
	case *protocol.AssetCreate:
		counts = !objects.Get(id).Live()
	case *protocol.AssetMove, *protocol.AssetDelete:
		counts = objects.Get(id) == nil || objects.Get(id).Live()
	}
	if !counts {
		return nil
	}
	return command
}
