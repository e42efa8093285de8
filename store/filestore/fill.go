package filestore

import (
	"errors"
	"fmt"

	"github.com/mapweave/mapweave/store"
)

// Filled reports whether the store in dir, if there is one, holds a map or a document. It changes nothing.
func Filled(dir string) (bool, error) {
	f := &folder{dir: dir}
	if f.hasFormat1() {
		return f.format1Filled()
	}
	name := storeName
	if !f.has(name) {
		name = builtName
	}
	if !f.has(name) {
		return false, nil
	}
	past, err := readJournal(f.path(name))
	if err != nil {
		return false, err
	}
	c := newCatalogue()
	c.apply(past.changes)
	for _, e := range c.entries {
		if e.exists() {
			return true, nil
		}
	}
	return false, nil
}

// Fill replaces the empty store in dir by one that fill has written to.
// If fill fails, or the process is killed, the store stays empty.
func Fill(dir string, fill func(store.Store) error) (err error) {
	f, err := lockFolder(dir, disk{})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, f.unlock()) }()
	filled, err := Filled(dir)
	if err != nil {
		return fmt.Errorf("the data folder %q has a store that cannot be read, so name another: %w", dir, err)
	}
	if filled {
		return fmt.Errorf("%w: the data folder %q has maps", store.ErrNotEmpty, dir)
	}
	if err := f.prepare(); err != nil {
		return err
	}
	if err := f.build(fill); err != nil {
		return err
	}
	if err := f.rename(storeName, buildingName); err != nil { // install removes it
		return errors.Join(err, f.dropBuilds())
	}
	return f.install()
}
