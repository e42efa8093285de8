// Package filestore is the embedded store. Each map's records and snapshots have
// files of their own, so that damage stays within the map, and commits are made
// durable together in a shared journal. docs/storage.md describes the layout.
package filestore

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/mapweave/mapweave/store"
)

// probeBytes is too much for the odd free blocks of a full disk.
const probeBytes = 256 << 10

// Store is a store.Store in a folder that only one process can have open.
type Store struct {
	lives
	folder *folder
	db     *database
}

var _ store.Store = (*Store)(nil)

// Open opens the store in dir, making both if need be. It migrates one of format 1.
func Open(dir string) (*Store, error) { return open(dir, disk{}) }

// OpenVolatile is Open without fsync, for tests and throwaway servers.
func OpenVolatile(dir string) (*Store, error) { return open(dir, disk{volatile: true}) }

func open(dir string, d disk) (*Store, error) {
	f, err := lockFolder(dir, d)
	if err != nil {
		return nil, err
	}
	var db *database
	if err = f.prepare(); err == nil {
		db, err = openDatabase(f.path(storeName), d, false)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open the store in %q: %w", dir, err), f.unlock())
	}
	return newStore(f, db), nil
}

func newStore(f *folder, db *database) *Store {
	return &Store{lives: lives{until: map[string]time.Time{}}, folder: f, db: db}
}

// Maps implements store.Store.
func (s *Store) Maps(ctx context.Context) (ids []string, err error) {
	err = s.db.view(ctx, func(c catalogue) {
		for id, e := range c.entries {
			if id != "" && e.exists() {
				ids = append(ids, id)
			}
		}
	})
	slices.Sort(ids)
	return ids, err
}

// LegacyMaps returns none: the server that Mapweave replaces had no embedded store.
func (s *Store) LegacyMaps(ctx context.Context) ([]string, error) { return nil, ctx.Err() }

// LegacyGrants returns none, for the same reason.
func (s *Store) LegacyGrants(ctx context.Context, _ string) ([]store.LegacyRow, error) {
	return nil, ctx.Err()
}

// LastLegacy returns none, for the same reason.
func (s *Store) LastLegacy(ctx context.Context, _ string) (string, error) { return "", ctx.Err() }

// ScanLegacy visits nothing, for the same reason.
func (s *Store) ScanLegacy(ctx context.Context, _ string, _ func(store.LegacyRow) error) (int, error) {
	return 0, ctx.Err()
}

// Mended returns the copies of the journal that Open found flawed, and wrote anew from the other.
func (s *Store) Mended() []string { return s.db.flawed }

// Ping waits out a commit in progress. After a failed write it tries the disk.
func (s *Store) Ping(ctx context.Context) error {
	select {
	case s.db.turn <- struct{}{}:
		<-s.db.turn
	case <-ctx.Done():
		return ctx.Err()
	}
	if !s.db.failing.Load() {
		return s.db.view(ctx, func(catalogue) {})
	}
	err := s.db.update(ctx, nil, func(catalogue) ([]change, error) {
		probe := filepath.Join(s.db.files.dir, "probe")
		if err := s.db.files.create(probe, make([]byte, probeBytes)); err != nil {
			return nil, err
		}
		return []change{numbered(setFormat, "", store.Format)}, os.Remove(probe)
	})
	s.db.failing.Store(err != nil)
	return err
}

// Close implements store.Store.
func (s *Store) Close() error {
	s.db.close()
	return s.folder.unlock()
}
