package filestore

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
)

var errClosed = errors.New("the store is closed")

// database is the catalogue, and the commits that change it.
type database struct {
	files    *mapFiles
	flawed   []string    // the copies of the journal that opening it mended
	building bool        // it has one writer, which makes the checkpoints itself: it would outrun them, and fill the memory
	failing  atomic.Bool // a write has failed since the last probe

	queue queue

	turn        chan struct{} // holds a value while someone commits, and so guards the next two
	journal     journal
	unsettled   []change // writes to map files that are durable only in the journal
	checkpoints checkpointer

	mu        sync.RWMutex // only whoever has the turn changes these, and may read them without it
	catalogue catalogue
	closed    bool
}

// openDatabase replays the journal, or with isNew starts one.
func openDatabase(dir string, d disk, isNew bool) (db *database, err error) {
	db = &database{files: &mapFiles{disk: d, dir: filepath.Join(dir, "maps")}, turn: make(chan struct{}, 1), catalogue: newCatalogue()}
	db.checkpoints.hurry = make(chan struct{})
	var past replay
	if !isNew {
		if past, err = readJournal(dir); err != nil {
			return nil, err
		}
	}
	if err := os.MkdirAll(db.files.dir, 0o700); err != nil {
		return nil, err
	}
	db.building = isNew
	db.journal, db.flawed = journal{disk: d, dir: dir, number: past.number}, past.flawed
	db.apply(past.changes)
	db.unsettled = db.files.settle(os.O_CREATE, db.stillNeeded(db.unsettled))
	if err := db.restartJournal(); err != nil {
		return nil, err
	}
	if err := db.files.sweep(db.catalogue.files()); err != nil {
		db.journal.close()
		return nil, err
	}
	return db, nil
}

// view reads the catalogue, all of which is durable.
func (db *database) view(ctx context.Context, read func(catalogue)) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	db.mu.RLock()
	defer db.mu.RUnlock()
	if db.closed {
		return errClosed
	}
	read(db.catalogue)
	return nil
}

// update commits changes to some maps, together with all others that are waiting.
func (db *database) update(ctx context.Context, maps []string, prepare func(catalogue) ([]change, error)) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	own := &write{maps, prepare, make(chan error, 1)}
	db.queue.add(own)
	for len(own.done) == 0 {
		select {
		case err := <-own.done:
			return err
		case db.turn <- struct{}{}:
			db.commit(db.queue.nextGroup())
			due := db.building && db.checkpointDue()
			if <-db.turn; due {
				db.checkpoint()
			}
		}
	}
	return <-own.done
}

func (db *database) updateMap(ctx context.Context, mapID string, prepare func(*entry) []change) error {
	return db.update(ctx, []string{mapID}, func(c catalogue) ([]change, error) { return prepare(c.of(mapID)), nil })
}

func (db *database) commit(group []*write) {
	var changes []change
	var changing []*write
	for _, w := range group {
		own, err := []change(nil), errClosed
		if !db.closed {
			own, err = w.prepare(db.catalogue)
		}
		if err != nil || len(own) == 0 {
			w.done <- db.note(err)
		} else {
			changes, changing = append(changes, own...), append(changing, w)
		}
	}
	if len(changing) == 0 {
		return
	}
	var err error
	if !db.journal.usable() {
		err = db.restartJournal()
	}
	if err == nil {
		err = db.journal.append(changes)
	}
	if err == nil {
		db.files.remove(db.apply(changes)...)
		if db.checkpointDue() && !db.building {
			db.checkpoints.start(db.checkpoint)
		}
	}
	for _, w := range changing {
		w.done <- db.note(err)
	}
}

// note makes the next Ping try the disk if there is an error.
func (db *database) note(err error) error {
	if err != nil {
		db.failing.Store(true)
	}
	return err
}

func (db *database) apply(changes []change) (unused []fileNumber) {
	for _, c := range changes {
		if c.kind == writeFile {
			db.unsettled = append(db.unsettled, c)
		}
	}
	db.mu.Lock()
	defer db.mu.Unlock()
	return db.catalogue.apply(changes)
}
