package journal

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/store"
)

// errContested means that another writer kept appending while this one tried to take the log.
var errContested = errors.New("another server is writing to the map")

// ErrDeleted means that the map has been deleted since it was last heard of, and not made again.
var ErrDeleted = errors.New("the map has been deleted")

// openAttempts allows for the last writes of an owner that has just lost its lease.
const openAttempts = 5

// Opener loads maps as they now stand.
type Opener struct {
	Store  store.Store
	Writer *Writer
	Admins []string
	Log    *slog.Logger

	importing sync.Map // map id to a channel that closes when its Import returns
}

// Follow loads a map, with its creator list, for a node that does not write to it.
func (o *Opener) Follow(ctx context.Context, mapID string) (Loaded, error) {
	lists, err := o.Store.Creators(ctx, []string{mapID})
	if err != nil {
		return Loaded{}, err
	}
	loaded, err := Load(ctx, o.Store, mapID, Now)
	if err != nil {
		return Loaded{}, err
	}
	if list, ok := lists[mapID]; ok {
		loaded.Creators = state.NewCreators(list)
	} else {
		loaded.Creators = state.Creators{}
	}
	if loaded.Tail == 0 {
		err = o.readLegacy(ctx, mapID, &loaded)
	}
	return loaded, err
}

// Import makes the old server's rows of a map its first snapshot, unless it has a log of its own.
func (o *Opener) Import(ctx context.Context, mapID string) (Loaded, error) {
	// A join may come while the start-up import is at this map. It waits, and then finds the snapshot.
	done := make(chan struct{})
	defer close(done)
	for other, busy := o.importing.LoadOrStore(mapID, done); busy; other, busy = o.importing.LoadOrStore(mapID, done) {
		select {
		case <-other.(chan struct{}):
		case <-ctx.Done():
			return Loaded{}, context.Cause(ctx)
		}
	}
	defer o.importing.Delete(mapID)

	loaded, err := o.Follow(ctx, mapID)
	if err != nil || !loaded.Imported || loaded.Snapshot != 0 {
		return loaded, err
	}
	loaded.Snapshot = loaded.Seq
	if err := o.Store.SaveSnapshot(ctx, mapID, loaded.Capture()()); err != nil {
		return Loaded{}, err
	}
	return loaded, o.Store.PutDocument(ctx, mapID, legacyReadKey, []byte(loaded.lastLegacy))
}

// Take loads a map and appends a marker. From then on no earlier writer can append,
// because the position that it would use is taken. It returns the new writer's id.
// It makes a deleted map anew only for someone who has known the log up to the deletion, or further.
func (o *Opener) Take(ctx context.Context, mapID string, known uint64) (Loaded, uint64, error) {
	loaded, err := o.Import(ctx, mapID)
	writer := rand.Uint64()
	for attempt := 0; err == nil; attempt++ {
		if loaded.DeletedAfter(known) {
			return Loaded{}, 0, ErrDeleted
		}
		marker := state.Marker(loaded.Tail+1, loaded.Stamp(time.Now().UnixMilli()), rand.Uint64()|1)
		record := marker.Record()
		record.Pinned = true
		if err = o.commit(ctx, store.Run{Map: mapID, Writer: writer, Records: []store.Record{record}}); err == nil {
			loaded.Apply(marker)
			err = o.readLateRows(ctx, mapID, writer, &loaded)
			return loaded, writer, err
		}
		if !errors.Is(err, ErrFenced) {
			break
		}
		if attempt == openAttempts {
			return Loaded{}, 0, errContested
		}
		loaded, err = o.catchUp(ctx, mapID, loaded)
	}
	return Loaded{}, 0, err
}

func (o *Opener) commit(ctx context.Context, run store.Run) error {
	outcome := make(chan error, 1)
	o.Writer.Submit(run, func(err error) { outcome <- err })
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case err := <-outcome:
		return err
	}
}

// catchUp reads what has been appended since the map was loaded. If nothing has, the log was cut or deleted.
func (o *Opener) catchUp(ctx context.Context, mapID string, loaded Loaded) (Loaded, error) {
	tail, err := Read(ctx, o.Store, mapID, loaded.Seq, Now, loaded.Apply)
	if errors.Is(err, ErrPruned) || err == nil && tail <= loaded.Tail {
		return o.Import(ctx, mapID)
	}
	loaded.Tail = tail
	return loaded, err
}
