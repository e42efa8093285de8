package server_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/store"
)

// fence writes another owner's marker, so that the server must take the log again and repeat what is unanswered.
func (w *world) fence() {
	w.Helper()
	loaded, err := journal.Load(w.Context(), w.store, mapID, journal.Now)
	w.must(err)
	marker := state.Event{Seq: loaded.Tail + 1, At: loaded.At, Silent: true, Command: &protocol.Ping{Header: protocol.Header{User: protocol.ServerUser}}}
	_, err = w.store.Store.Append(w.Context(), []store.Run{{Map: mapID, Writer: 1, Records: []store.Record{marker.Record()}}})
	w.must(err)
}

func TestWhatWasHeardInAnOutageIsNotRepeatedByANewOwner(t *testing.T) {
	simulate(t, nil, func(w *world) {
		players := w.gather("ann", "bo")
		ann, bo := players[0], players[1]
		ann.do("AssetSelect", "1")
		w.store.away.Store(true)
		ann.send("AssetDeselect", "1")
		w.pass(3 * time.Second)
		elsewhere := w.join("ann")
		bo.expect("AssetSelect$ann", "AssetDeselect$ann", "PlayerLeave$ann", "PlayerJoin$ann")

		w.fence()
		w.store.away.Store(false)
		w.pass(10 * time.Second)
		bo.expect()
		elsewhere.do("AssetCreate", placing(1, 1)...)
	})
}

func TestARestoreCountsOnceAcrossOwners(t *testing.T) {
	simulate(t, nil, func(w *world) {
		furnished := journal.AtSeq(w.furnish(1, 1).Seq)
		ann := w.join("ann")
		ann.do("MapInit")

		// The restore and an edit after it share the next commit. It is stored, but its owner never learns that.
		ann.send("AssetSelect", "9")
		w.pass(commitTime / 4)
		restored := make(chan error)
		go func() {
			_, err := w.server.Restore(w.Context(), mapID, furnished)
			restored <- err
		}()
		w.pass(commitTime / 4)
		ann.send("AssetCreate", placing(2, 2)...)
		w.pass(commitTime)
		w.store.fenceNext.Store(true)
		w.pass(time.Second)
		if err := <-restored; err == nil || !strings.Contains(err.Error(), "was replaced") {
			w.Errorf("the restore gave %v", err)
		}
		if got := w.truth().xs; len(got) != 2 {
			w.Fatalf("the scene is %v", got)
		}
	})
}

func TestPlayersAreTakenUpAfterARestartOnAFullDisk(t *testing.T) {
	simulate(t, nil, func(w *world) {
		ann := w.join("ann")
		w.must(w.server.Stop(context.Background()))
		w.store.away.Store(true)
		w.start()
		w.pass(time.Minute)
		w.store.away.Store(false)
		w.pass(2 * time.Second)
		ann.do("AssetCreate", placing(1, 1)...)
	})
}
