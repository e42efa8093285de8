package filestore

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/mapweave/mapweave/store"
)

const witnessName = "last-commit"

// witnessOwner is neither a map's nor the journal's, so that the file passes for none of theirs.
var witnessOwner = ownerOf(";" + witnessName)

// witness is a file with the number of the last commit, by which journals that both lack their end are told from
// a commit that never ended. It is written once the commit is durable, so it is never ahead, and needs no sync:
// one that is stale, torn or gone only says less. So its own failures do not count either.
type witness struct{ file *os.File }

func openWitness(dir string) witness {
	file, _ := os.OpenFile(filepath.Join(dir, witnessName), os.O_WRONLY|os.O_CREATE, 0o600)
	return witness{file}
}

func (w witness) note(commit uint64) {
	_, _ = w.file.WriteAt(witnessOwner.appendHead(nil, commit, 0), 0)
}

func (w witness) close() { _ = w.file.Close() }

// witnessed returns a commit that has been durable, or zero.
func witnessed(dir string) uint64 {
	data, _ := os.ReadFile(filepath.Join(dir, witnessName))
	f, _ := witnessOwner.read(data, func(frame) bool { return true })
	return f.number
}

func errJournalShort(dir string, lacks uint64) error {
	return fmt.Errorf("%w: %s and %s both lack the newest commits (%d), so they have been cut or replaced by older copies; "+
		"put them back, recover a backup, or delete %s to go on without what is lost, and then run `mapweave verify`",
		store.ErrDamaged, journalNames[0], journalNames[1], lacks, filepath.Join(dir, witnessName))
}
