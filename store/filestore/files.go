package filestore

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"syscall"
)

// fileNumber names a segment, a snapshot or a document. Each holds data of one map only.
type fileNumber uint64

// mapFiles is the folder of those files.
type mapFiles struct {
	disk
	dir  string
	last atomic.Uint64
}

func (f *mapFiles) fresh() fileNumber { return fileNumber(f.last.Add(1)) }

func (f *mapFiles) path(file fileNumber) string {
	return filepath.Join(f.dir, fmt.Sprintf("%08d", file))
}

func (f *mapFiles) blame(file fileNumber) string {
	return f.path(file) + " does not hold what was written"
}

// read returns what there is of a file. One that is gone or unreadable is empty, which then shows as damage.
func (f *mapFiles) read(file fileNumber) ([]byte, error) {
	data, err := os.ReadFile(f.path(file))
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.EIO) {
		return data, nil
	}
	return data, err
}

// write makes writeFile changes to one file.
func (f *mapFiles) write(flags int, durable bool, writes ...change) error {
	file, err := os.OpenFile(f.path(fileNumber(writes[0].numbers[0])), os.O_WRONLY|flags, 0o600)
	if err != nil {
		return err
	}
	for _, w := range writes {
		if err == nil {
			_, err = file.WriteAt(w.data, int64(w.numbers[1]))
		}
	}
	if durable && err == nil {
		err = f.sync(file)
	}
	return errors.Join(err, file.Close())
}

// settle makes writes durable, and returns those for which that failed. It makes
// them again, since a system may drop the pages that it once failed to sync.
func (f *mapFiles) settle(flags int, writes []change) (failed []change) {
	byFile := map[uint64][]change{}
	for _, w := range writes {
		ofFile := byFile[w.numbers[0]]
		if last := len(ofFile) - 1; last >= 0 && ofFile[last].numbers[1]+uint64(len(ofFile[last].data)) == w.numbers[1] {
			ofFile[last].data = append(ofFile[last].data, w.data...)
		} else {
			w.data = w.data[:len(w.data):len(w.data)]
			byFile[w.numbers[0]] = append(ofFile, w)
		}
	}
	for _, ofFile := range byFile {
		if f.write(flags, true, ofFile...) != nil {
			failed = append(failed, ofFile...)
		}
	}
	if len(writes) > 0 && f.syncFolder(f.dir) != nil {
		return writes
	}
	return failed
}

// remove leaves what it cannot remove to the next sweep.
func (f *mapFiles) remove(files ...fileNumber) {
	for _, file := range files {
		_ = os.Remove(f.path(file))
	}
}

// sweep removes what a crash left behind, and numbers new files after all others.
func (f *mapFiles) sweep(used map[fileNumber]bool) error {
	for file := range used {
		f.last.Store(max(f.last.Load(), uint64(file)))
	}
	found, err := os.ReadDir(f.dir)
	for _, file := range found {
		if number, err := strconv.ParseUint(file.Name(), 10, 64); err == nil && !used[fileNumber(number)] {
			f.last.Store(max(f.last.Load(), number))
			f.remove(fileNumber(number))
		}
	}
	return err
}
