package boltstore

import (
	"context"
	"fmt"
	"runtime/debug"

	bolt "go.etcd.io/bbolt"
)

const (
	// stepBytes bounds one transaction of a long job. A writer holds up other
	// writers, and a reader holds up the remapping of a growing file.
	stepBytes = 1 << 20

	// maxSavedFreelist is the most free pages that are still listed in every
	// commit. A saved list spares Open a walk through the whole file, but the
	// long one that follows a large prune would slow every Append.
	maxSavedFreelist = 4096

	// Pages of the file count as this process's memory once they are read. They
	// are handed back after residentBytes, reckoning overheadBytes a transaction.
	residentBytes = 4 << 20
	overheadBytes = 64 << 10
)

// write is a change that waits for a commit.
type write struct {
	change func(*bolt.Tx) error
	done   chan error
}

func doNothing(*bolt.Tx) error { return nil }

// update commits a change together with all others that are waiting. Unlike
// bolt's Batch it never waits for company. The change may be run twice.
func (s *Store) update(ctx context.Context, change func(*bolt.Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	own := &write{change, make(chan error, 1)}
	s.mu.Lock()
	s.waiting = append(s.waiting, own)
	s.mu.Unlock()

	select {
	case err := <-own.done:
		return err
	case s.turn <- struct{}{}:
		s.commitWaiting()
		<-s.turn
		return <-own.done
	}
}

func (s *Store) commitWaiting() {
	s.mu.Lock()
	group := s.waiting
	s.waiting = nil
	s.mu.Unlock()
	if len(group) == 0 {
		return
	}
	err := s.commit(group...)
	for _, w := range group {
		if err != nil && len(group) > 1 {
			w.done <- s.commit(w) // so that one bad or large change fails alone
		} else {
			w.done <- err
		}
	}
}

func (s *Store) commit(group ...*write) error {
	stats := s.db.Stats()
	s.db.NoFreelistSync = stats.FreePageN+stats.PendingPageN > maxSavedFreelist
	var id int
	err := catchDamage(func() error {
		return s.db.Update(func(tx *bolt.Tx) error {
			id = tx.ID()
			s.trimMemory(tx)
			for _, w := range group {
				if err := w.change(tx); err != nil {
					return err
				}
			}
			return nil
		})
	})
	s.failing.Store(err != nil)
	if err == nil {
		s.syncedTx.Store(int64(id))
	}
	return err
}

// view runs a read, and returns once what it saw is durable: bolt shows readers
// a commit before that commit's last fsync has ended.
func (s *Store) view(ctx context.Context, read func(*bolt.Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	var seen int64
	err := catchDamage(func() error {
		return s.db.View(func(tx *bolt.Tx) error {
			seen = int64(tx.ID())
			defer s.trimMemory(tx)
			return read(tx)
		})
	})
	if err != nil || seen <= s.syncedTx.Load() {
		return err
	}
	if err := s.awaitCommit(ctx); err != nil || seen <= s.syncedTx.Load() {
		return err
	}
	return s.update(ctx, doNothing) // that fsync failed
}

func (s *Store) awaitCommit(ctx context.Context) error {
	select {
	case s.turn <- struct{}{}:
		<-s.turn
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s *Store) trimMemory(tx *bolt.Tx) {
	if s.touched.Add(overheadBytes) > residentBytes {
		s.touched.Store(0)
		releasePages(tx)
	}
}

// catchDamage turns bolt's panic at a bad page, or a fault in a file that was
// cut short, into an error, so that one damaged map does not end the others.
func catchDamage(use func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the data file is damaged: %v", cause)
		}
	}()
	return use()
}
