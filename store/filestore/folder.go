package filestore

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/mapweave/mapweave/store"
)

// A store is built under one name and then renamed, so that it is whole or absent.
const (
	lockName     = "lock"
	buildingName = "store.building"
	builtName    = "store.built"
	storeName    = "store"
)

// asideName is the folder for what a repair takes out of a map.
const asideName = "damaged"

// ErrInUse means that another process has the data folder.
var ErrInUse = errors.New("in use by another process")

// folder is the data folder, locked.
type folder struct {
	disk
	dir  string
	lock *flock.Flock
}

func lockFolder(dir string, d disk) (*folder, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot make the data folder: %w", err)
	}
	f := &folder{disk: d, dir: dir, lock: flock.New(filepath.Join(dir, lockName))}
	locked, err := f.lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("cannot lock the data folder: %w", err)
	}
	if !locked {
		return nil, fmt.Errorf("the data folder %q is %w", dir, ErrInUse)
	}
	return f, nil
}

func (f *folder) unlock() error { return f.lock.Unlock() }

func (f *folder) path(name string) string { return filepath.Join(f.dir, name) }

// has counts what cannot be looked at as there, so that nothing is made in its place.
func (f *folder) has(name string) bool {
	_, err := os.Stat(f.path(name))
	return !errors.Is(err, fs.ErrNotExist)
}

// prepare sees to it that the folder has a store of today's format.
func (f *folder) prepare() error {
	switch old := f.hasFormat1(); {
	case old && f.has(storeName):
		return fmt.Errorf("it has both %s, of format 1, and the folder %s, of format %d: move away the one that you do not want", oldName, storeName, store.Format)
	case old:
		if err := f.migrate(); err != nil {
			return err
		}
	case f.has(storeName) || f.has(builtName):
	case f.has(oldName):
		return fmt.Errorf("%w: %s is there without the folder %s; put that back, or start from an empty data folder", store.ErrDamaged, oldName, storeName)
	default:
		if err := f.build(func(store.Store) error { return nil }); err != nil {
			return err
		}
	}
	return f.install()
}

// build makes a store that install puts in place.
func (f *folder) build(fill func(store.Store) error) error {
	if err := f.dropBuilds(); err != nil {
		return err
	}
	db, err := openDatabase(f.path(buildingName), f.disk, true)
	if err == nil {
		err = fill(newStore(f, db))
		db.close()
	}
	if err != nil {
		return errors.Join(err, f.dropBuilds())
	}
	return f.rename(buildingName, builtName)
}

func (f *folder) install() error {
	if !f.has(storeName) {
		if err := errors.Join(f.rename(builtName, storeName), f.syncFolder(filepath.Dir(filepath.Clean(f.dir)))); err != nil {
			return err
		}
	}
	if err := f.dropBuilds(); err != nil {
		return err
	}
	if info, err := os.Stat(f.path(oldName)); err == nil && info.Size() > 0 {
		return nil
	}
	return f.writeNotice()
}

func (f *folder) dropBuilds() error {
	return errors.Join(os.RemoveAll(f.path(builtName)), os.RemoveAll(f.path(buildingName)))
}

func (f *folder) rename(from, to string) error {
	if err := os.Rename(f.path(from), f.path(to)); err != nil {
		return err
	}
	return f.syncFolder(f.dir)
}

// Owns reports whether a slash-separated path within the data folder is the store's.
func Owns(path string) bool {
	top, _, _ := strings.Cut(path, "/")
	return slices.Contains([]string{lockName, storeName, asideName, oldName, keptName}, top)
}
