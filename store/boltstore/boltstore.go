// Package boltstore is the embedded store: one bbolt file in the data folder.
// docs/storage.md describes its layout.
package boltstore

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/mapweave/mapweave/store"
)

// FileName is the store's file in the data folder.
const FileName = "mapweave.db"

const formatVersion = 1

var (
	metaBucket       = []byte("meta")
	logBucket        = []byte("log")
	creatorsBucket   = []byte("creators")
	leasesBucket     = []byte("leases")
	snapshotsBucket  = []byte("snapshots")
	blobsBucket      = []byte("blobs")
	unfinishedBucket = []byte("unfinished")

	formatKey = []byte("format")
	probeKey  = []byte("probe")
)

// Store is a store.Store in a file that only one process can have open.
type Store struct {
	db *bolt.DB

	turn     chan struct{} // holds a value while someone commits
	syncedTx atomic.Int64  // the newest transaction known to be on disk
	failing  atomic.Bool   // the last commit failed
	touched  atomic.Int64  // roughly how much of the file has been mapped in

	mu         sync.Mutex
	waiting    []*write
	aliveUntil map[string]time.Time
}

var _ store.Store = (*Store)(nil)

// Open opens the store in dir, making both if need be.
func Open(dir string) (*Store, error) { return open(dir, false) }

// OpenVolatile is Open without fsync, for tests and throwaway servers.
func OpenVolatile(dir string) (*Store, error) { return open(dir, true) }

func open(dir string, volatile bool) (*Store, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot make the data folder: %w", err)
	}
	path := filepath.Join(dir, FileName)
	s := &Store{turn: make(chan struct{}, 1), aliveUntil: map[string]time.Time{}}
	err := catchDamage(func() (err error) {
		s.db, err = bolt.Open(path, 0o600, &bolt.Options{
			Timeout:      time.Nanosecond, // one try at the lock; zero waits for ever
			FreelistType: bolt.FreelistMapType,
			NoSync:       volatile,
			NoGrowSync:   volatile,
		})
		return err
	})
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, fmt.Errorf("the data folder %q is in use by another process", dir)
	}
	if err == nil {
		// This commit also syncs what a killed process left in the page cache.
		if err = s.update(context.Background(), prepare); err == nil && !volatile {
			err = errors.Join(syncFolder(dir), syncFolder(filepath.Dir(filepath.Clean(dir))))
		}
		if err != nil {
			_ = s.db.Close()
		}
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open %q: %w", path, err)
	}
	return s, nil
}

func prepare(tx *bolt.Tx) error {
	current := strconv.Itoa(formatVersion)
	if meta := tx.Bucket(metaBucket); meta != nil && string(meta.Get(formatKey)) != current {
		return fmt.Errorf("it has format %.20q and this version reads format %s: use a newer Mapweave", meta.Get(formatKey), current)
	}
	for _, name := range [][]byte{metaBucket, logBucket, creatorsBucket, leasesBucket, snapshotsBucket, blobsBucket, unfinishedBucket} {
		if _, err := tx.CreateBucketIfNotExists(name); err != nil {
			return err
		}
	}
	if err := dropUnfinishedBlobs(tx); err != nil {
		return err
	}
	return tx.Bucket(metaBucket).Put(formatKey, []byte(current))
}

// syncFolder makes the names in a folder durable, where the system lets us.
func syncFolder(dir string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	folder, err := os.Open(dir)
	if errors.Is(err, os.ErrPermission) {
		return nil
	}
	if err != nil {
		return err
	}
	defer folder.Close()
	return folder.Sync()
}

// Maps implements store.Store.
func (s *Store) Maps(ctx context.Context) (ids []string, err error) {
	err = s.view(ctx, func(tx *bolt.Tx) error {
		for _, name := range [][]byte{logBucket, snapshotsBucket, creatorsBucket} {
			cursor := tx.Bucket(name).Cursor()
			for id, _ := cursor.First(); id != nil; id, _ = cursor.Next() {
				ids = append(ids, string(id))
			}
		}
		return nil
	})
	slices.Sort(ids)
	return slices.Compact(ids), err
}

// LegacyMaps returns none: the server that Mapweave replaces had no embedded store.
func (s *Store) LegacyMaps(ctx context.Context) ([]string, error) { return nil, ctx.Err() }

// ScanLegacy visits nothing, for the same reason.
func (s *Store) ScanLegacy(ctx context.Context, _ string, _ func(store.LegacyRow) error) (int, error) {
	return 0, ctx.Err()
}

// Ping waits out a commit in progress. After a failed one it tries a write that
// is too large for the odd free pages of a full disk.
func (s *Store) Ping(ctx context.Context) error {
	if err := s.awaitCommit(ctx); err != nil {
		return err
	}
	if !s.failing.Load() {
		return s.view(ctx, doNothing)
	}
	err := s.update(ctx, func(tx *bolt.Tx) error { return tx.Bucket(metaBucket).Put(probeKey, make([]byte, 256<<10)) })
	if err != nil {
		return err
	}
	return s.update(ctx, func(tx *bolt.Tx) error { return tx.Bucket(metaBucket).Delete(probeKey) })
}

// Close implements store.Store.
func (s *Store) Close() error {
	s.turn <- struct{}{}
	defer func() { <-s.turn }()
	if s.db.NoFreelistSync {
		s.db.NoFreelistSync = false
		_ = s.db.Update(doNothing) // only spares the next Open a walk through the file
	}
	return s.db.Close()
}

// numberKey is big-endian, so that keys sort as their numbers do.
func numberKey(n uint64) []byte { return binary.BigEndian.AppendUint64(make([]byte, 0, 8), n) }

func keyNumber(key []byte) uint64 { return binary.BigEndian.Uint64(key) }
