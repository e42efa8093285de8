package server_test

import (
	"errors"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/scene"
	"github.com/mapweave/mapweave/server"
)

func TestEmptyMapIsUnloaded(t *testing.T) {
	simulate(t, nil, func(w *world) {
		ann := w.join("ann")
		ann.do("AssetCreate", placing(1, 1)...)
		w.pass(time.Minute)
		if load := w.server.Load(); load.Maps != 1 || load.Players != 1 {
			w.Fatalf("with a player standing still: %+v", load)
		}
		ann.do("PlayerLeave")
		w.pass(10 * time.Second)
		claimed, err := w.store.Claimed(w.Context())
		if load := w.server.Load(); err != nil || load.Maps != 0 || load.Players != 0 || len(claimed) > 0 {
			w.Fatalf("with nobody in: %+v, %v, %v", load, claimed, err)
		}
		bo := w.join("bo")
		bo.isRefused("MapInit")
		bo.send("MapReady")
		w.pass(moment)
		bo.expect("AssetCreate$ann", "MapReady$bo")
	})
}

func TestRetentionPrunesHistoryButNotTheScene(t *testing.T) {
	t.Parallel()
	for name, retention := range map[string]time.Duration{"none": 0, "an hour": time.Hour} {
		t.Run(name, func(t *testing.T) {
			simulate(t, func(c *config.Config) { c.Retention = retention }, func(w *world) {
				early := journal.AtSeq(w.furnish(1, 1).Seq)
				for x := range 12 { // until the log is worth a snapshot
					w.furnish(2500, float32(x))
				}
				before := w.truth()
				w.pass(50 * time.Minute)
				_, err := w.server.SceneAt(w.Context(), mapID, early)
				w.must(err)

				w.pass(30 * time.Minute)
				_, err = w.server.Restore(w.Context(), mapID, early)
				if retention == 0 {
					w.must(err)
					return
				}
				if !errors.Is(err, server.ErrPruned) {
					w.Fatalf("a restore of what is pruned gave %v", err)
				}
				w.restart()
				if !maps.Equal(w.truth().xs, before.xs) {
					w.Fatal("the scene has changed")
				}
			})
		})
	}
}

func TestRestoreCutShortByACrashCountsForNothing(t *testing.T) {
	t.Parallel()
	simulate(t, nil, func(w *world) {
		// More than one commit holds.
		const objects = 300
		heavy := crates(objects, 1)
		for _, o := range heavy {
			o.Properties = scene.Properties{{Key: "note", Value: `"` + strings.Repeat("x", 50_000) + `"`}}
		}
		imported, err := w.importObjects(heavy)
		w.must(err)
		furnished := journal.AtSeq(imported.Seq)
		ann := w.join("ann")
		ann.do("MapInit")

		w.store.lastAppend.Store(true)
		failed := make(chan error)
		go func(doomed *server.Server) {
			_, err := doomed.Restore(w.Context(), mapID, furnished)
			failed <- err
		}(w.server)
		w.pass(time.Second)
		if !w.store.away.Load() {
			w.Fatal("no part of the restore was written")
		}
		w.crash()
		if <-failed == nil {
			w.Fatal("the restore claims to have succeeded")
		}
		ann.expect()
		ann.do("AssetCreate", placing("later", 1)...)
		w.restart()
		if got := len(w.truth().xs); got != 1 {
			w.Fatalf("the map has %d objects", got)
		}

		// A whole one reaches the player even so.
		report, err := w.server.Restore(w.Context(), mapID, furnished)
		w.must(err)
		w.pass(time.Second)
		w.crash()
		w.pass(10 * time.Second)
		if got := len(w.truth().xs); got != objects || report.Created != objects || report.Deleted != 1 {
			w.Fatalf("the map has %d objects after %+v", got, report)
		}
		ann.hasTheScene()
	})
}
