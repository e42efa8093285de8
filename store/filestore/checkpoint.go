package filestore

import (
	"slices"
	"sync"
)

// journalBytes is the size at which the journal is started afresh, unless the catalogue alone is half of that.
const journalBytes = 8 << 20

// checkpoint syncs the map files while commits go on, so that the journal can let go of their writes.
// If that fails, the journal still has everything.
func (db *database) checkpoint() {
	db.turn <- struct{}{}
	writes := db.unsettled
	<-db.turn
	failed := db.files.settle(0, writes)

	db.turn <- struct{}{}
	defer func() { <-db.turn }()
	db.unsettled = db.stillNeeded(append(failed, db.unsettled[len(writes):]...))
	_ = db.note(db.restartJournal())
}

func (db *database) stillNeeded(writes []change) []change {
	used := db.catalogue.files()
	return slices.DeleteFunc(slices.Clone(writes), func(w change) bool { return !used[fileNumber(w.numbers[0])] })
}

func (db *database) restartJournal() error {
	return db.journal.restart(append(db.catalogue.changes(), db.unsettled...))
}

// close leaves a journal of the catalogue alone, if it can.
func (db *database) close() {
	db.checkpoints.finish(db.checkpoint)
	db.turn <- struct{}{}
	defer func() { <-db.turn }()
	db.mu.Lock()
	defer db.mu.Unlock()
	db.closed = true
	db.journal.close()
}

// checkpointer runs one checkpoint at a time, in the background.
type checkpointer struct {
	mu                      sync.Mutex
	running, again, stopped bool
	done                    sync.WaitGroup
}

// start runs a checkpoint unless one is running.
func (c *checkpointer) start(checkpoint func()) { c.ask(checkpoint, false) }

// ask with afresh makes sure that a checkpoint begins after the call.
func (c *checkpointer) ask(checkpoint func(), afresh bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.stopped || c.running {
		c.again = c.again || afresh
		return
	}
	c.running = true
	c.done.Go(func() {
		for again := true; again; {
			checkpoint()
			c.mu.Lock()
			again = c.again
			c.running, c.again = again, false
			c.mu.Unlock()
		}
	})
}

// finish runs a last checkpoint.
func (c *checkpointer) finish(checkpoint func()) {
	c.ask(checkpoint, true)
	c.mu.Lock()
	c.stopped = true
	c.mu.Unlock()
	c.done.Wait()
}
