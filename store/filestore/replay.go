package filestore

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/mapweave/mapweave/store"
)

var errJournalLost = fmt.Errorf("%w: neither %s nor %s is whole; recover a backup", store.ErrDamaged, journalNames[0], journalNames[1])

// replay is what the copies of the journal hold between them.
type replay struct {
	changes []change
	number  uint64   // of the last frame
	flawed  []string // the copies that lack more than a commit in progress explains
}

func readJournal(dir string) (r replay, err error) {
	var copies [2][]byte
	var first frame
	durable := witnessed(dir) // first, as a server may be writing
	for i, name := range journalNames {
		copies[i], err = os.ReadFile(filepath.Join(dir, name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.EIO) {
			return r, err
		}
		if f, _ := journalOwner.read(copies[i], func(frame) bool { return true }); f.number > first.number {
			first = f
		}
	}
	if first.number == 0 {
		return r, errJournalLost
	}

	var held [2]map[uint64][]byte
	for i := range copies {
		held[i] = map[uint64][]byte{}
		for f := range journalOwner.frames(copies[i], func(f frame) bool { return f.stamp == first.stamp }) {
			held[i][f.number], r.number = f.body, max(r.number, f.number)
		}
	}
	var flawed [2]bool
	for number := first.number; number <= r.number; number++ {
		var body []byte
		for i := range held {
			if found, ok := held[i][number]; ok {
				body = found
			} else if number < r.number || number == first.number {
				flawed[i] = true
			}
		}
		if body == nil {
			return r, errJournalLost
		}
		if r.changes, err = decodeChanges(r.changes, body); err != nil {
			break
		}
	}
	if err == nil && r.number < durable {
		err = errJournalShort(dir, durable-r.number)
	}
	for i, name := range journalNames {
		if flawed[i] {
			r.flawed = append(r.flawed, name)
		}
	}
	return r, cmp.Or(checkFormat(first.body), err)
}

// checkFormat reads only the first change, which later formats must keep as it is.
func checkFormat(body []byte) error {
	r := reader{data: body}
	_, _, _ = r.number(), r.bytes(), r.bytes()
	if format := r.number(); format != store.Format {
		return fmt.Errorf("it has format %d and this version reads format %d: use a newer Mapweave", format, store.Format)
	}
	return nil
}
