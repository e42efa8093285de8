package filestore

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// The journal is the one thing that all maps share, so it is kept twice.
var journalNames = [2]string{"journal-a", "journal-b"}

// journalOwner is no map's.
var journalOwner = ownerOf("")

// journal is a frame with the whole catalogue, and then a frame for each commit.
type journal struct {
	disk
	dir     string
	files   [2]*os.File // nil after a restart that failed half way
	witness witness
	number  uint64 // of the last frame
	salt    uint64 // keeps users' data from passing for a frame
	size    int64
	base    int64 // the size of the first frame
}

func (j *journal) frame(changes []change) (head, body []byte) {
	body = encodeChanges(changes)
	return journalOwner.appendHead(nil, j.number+1, j.salt, body), body
}

// usable reports whether append may be called. If not, restart must be.
func (j *journal) usable() bool { return j.files[0] != nil }

// append makes a commit durable in both copies.
func (j *journal) append(changes []change) error {
	head, body := j.frame(changes)
	data := append(head, body...)
	write := func(file *os.File) error {
		if _, err := file.WriteAt(data, j.size); err != nil {
			return err
		}
		return j.sync(file)
	}
	second := make(chan error, 1)
	go func() { second <- write(j.files[1]) }()
	if err := errors.Join(write(j.files[0]), <-second); err != nil {
		for _, file := range j.files {
			if file.Truncate(j.size) != nil || j.sync(file) != nil {
				j.close()
				break
			}
		}
		return err
	}
	j.number, j.size = j.number+1, j.size+int64(len(data))
	j.witness.note(j.number)
	return nil
}

// restart replaces both copies. Whenever it is cut short, each holds all that was committed.
func (j *journal) restart(changes []change) (err error) {
	next := journal{disk: j.disk, dir: j.dir, number: j.number, salt: rand.Uint64()}
	head, body := next.frame(changes)
	for _, name := range journalNames {
		if err := j.create(filepath.Join(j.dir, name+".new"), head, body); err != nil {
			_ = os.Remove(filepath.Join(j.dir, journalNames[0]+".new")) // a full disk needs the room
			return err
		}
	}
	j.close()
	j.number++
	for i, name := range journalNames {
		path := filepath.Join(j.dir, name)
		if err == nil {
			err = os.Rename(path+".new", path)
		}
		if err == nil {
			next.files[i], err = os.OpenFile(path, os.O_WRONLY, 0)
		}
	}
	if err = errors.Join(err, j.syncFolder(j.dir)); err != nil {
		next.close()
		return err
	}
	next.number, next.size, next.base = j.number, int64(len(head)+len(body)), int64(len(head)+len(body))
	next.witness = openWitness(j.dir)
	next.witness.note(next.number)
	*j = next
	return nil
}

func (j *journal) close() {
	for _, file := range j.files {
		_ = file.Close() // all is synced, and a nil file only returns an error
	}
	j.witness.close()
	j.files, j.witness = [2]*os.File{}, witness{}
}
