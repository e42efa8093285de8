package filestore

import (
	"slices"
	"time"
)

// journalBytes is the size at which the journal is started afresh, unless the catalogue alone is half of that.
const journalBytes = 8 << 20

// checkpoint syncs the map files while commits go on, so that the journal can let go of their writes.
// If that fails, the journal still has everything. It returns how long it held up commits.
func (db *database) checkpoint() time.Duration {
	db.turn <- struct{}{}
	writes := db.unsettled
	<-db.turn
	failed := db.files.settle(0, writes)

	db.turn <- struct{}{}
	defer func() { <-db.turn }()
	started := time.Now()
	db.unsettled = db.stillNeeded(append(failed, db.unsettled[len(writes):]...))
	_ = db.note(db.restartJournal())
	return time.Since(started)
}

func (db *database) checkpointDue() bool {
	return db.journal.size > max(journalBytes, 2*db.journal.base)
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
