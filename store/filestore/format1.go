package filestore

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/mapweave/mapweave/store"
)

// Format 1 was one bbolt file. A notice of that name makes its programs refuse this folder.
const (
	oldName  = "mapweave.db"
	keptName = "mapweave-format1.db"

	// With such pages the notice is smaller than any store of format 1, and need not be opened to be known.
	noticePageBytes = 1 << 10
	maxNoticeBytes  = 16<<10 - 1
)

// NeedsMigration reports whether Open will migrate the store in dir, which takes a while.
func NeedsMigration(dir string) bool { return (&folder{dir: dir}).hasFormat1() }

func (f *folder) hasFormat1() bool {
	info, err := os.Stat(f.path(oldName))
	return err == nil && info.Size() > maxNoticeBytes
}

func (f *folder) writeNotice() error {
	const name = oldName + ".new"
	_ = os.Remove(f.path(name))
	db, err := bolt.Open(f.path(name), 0o600, &bolt.Options{PageSize: noticePageBytes, NoGrowSync: true, NoSync: f.volatile})
	if err != nil {
		return err
	}
	var size int64
	err = db.Update(func(tx *bolt.Tx) error {
		meta, err := tx.CreateBucket([]byte("meta"))
		if err != nil {
			return err
		}
		return meta.Put([]byte("format"), []byte(strconv.Itoa(store.Format)))
	})
	err = errors.Join(err, db.View(func(tx *bolt.Tx) error { size = tx.Size(); return nil }), db.Close())
	if err = errors.Join(err, os.Truncate(f.path(name), size)); err != nil { // on Windows bbolt makes it longer
		return err
	}
	return f.rename(name, oldName)
}

// readFormat1 holds a lock that a running server of format 1 would have, and that keeps one from starting.
func (f *folder) readFormat1(read func(*bolt.Tx) error) error {
	err := catchDamage(func() error {
		// One try at the lock; zero waits for ever.
		db, err := bolt.Open(f.path(oldName), 0, &bolt.Options{ReadOnly: true, Timeout: time.Nanosecond})
		if err != nil {
			return err
		}
		defer db.Close()
		return db.View(func(tx *bolt.Tx) error {
			if meta := tx.Bucket([]byte("meta")); meta != nil && string(meta.Get([]byte("format"))) != "1" {
				return fmt.Errorf("it has the unknown format %.20q", meta.Get([]byte("format")))
			}
			return read(tx)
		})
	})
	if errors.Is(err, bolterrors.ErrTimeout) {
		return fmt.Errorf("%s is %w: stop the older Mapweave first", oldName, ErrInUse)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", oldName, err)
	}
	return nil
}

func (f *folder) format1Filled() (filled bool, err error) {
	err = f.readFormat1(func(tx *bolt.Tx) error {
		filled = len(format1Maps(tx)) > 0
		return nil
	})
	return filled, err
}

// migrate leaves the old file as it is until the notice replaces it, which is the one step that counts.
func (f *folder) migrate() error {
	replacesOpenFiles := runtime.GOOS != "windows"
	err := f.readFormat1(func(tx *bolt.Tx) error {
		if err := f.build(func(to store.Store) error { return copyFormat1(tx, to) }); err != nil {
			return err
		}
		if err := errors.Join(f.copyFile(f.path(oldName), f.path(keptName)), f.syncFolder(f.dir)); err != nil || !replacesOpenFiles {
			return err
		}
		return f.writeNotice()
	})
	if err != nil || replacesOpenFiles {
		return err
	}
	return f.writeNotice()
}

// catchDamage turns bbolt's panic at a bad page, or a fault in a file that was cut short, into an error.
func catchDamage(use func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", store.ErrDamaged, cause)
		}
	}()
	return use()
}
