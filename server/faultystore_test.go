package server_test

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/mapweave/mapweave/store"
)

var (
	errStoreDown   = errors.New("the store is down")
	errMapRejected = errors.New("the store rejects this map")
)

// faultyStore takes time to commit, and can stop taking writes.
type faultyStore struct {
	store.Store
	away, crashed atomic.Bool
	lastAppend    atomic.Bool // it goes away after one more
	fenceNext     atomic.Bool // it stores the next run, and then says that another writer has the map

	// These concern mapID alone.
	crashAfterAppend, rejectsMap atomic.Bool
	panicsIn                     atomic.Pointer[string] // a method's name
}

func (s *faultyStore) unlessDown(write func() error) error {
	if s.away.Load() || s.crashed.Load() {
		return errStoreDown
	}
	return write()
}

func (s *faultyStore) Append(ctx context.Context, runs []store.Run) (fenced []string, err error) {
	time.Sleep(commitTime)
	if s.rejectsMap.Load() && slices.ContainsFunc(runs, func(run store.Run) bool { return run.Map == mapID }) {
		return nil, errMapRejected
	}
	err = s.unlessDown(func() (err error) {
		fenced, err = s.Store.Append(ctx, runs)
		return err
	})
	if s.fenceNext.Swap(false) {
		fenced = []string{mapID}
	}
	if s.crashAfterAppend.Swap(false) {
		s.crashed.Store(true)
	}
	if s.lastAppend.Swap(false) {
		s.away.Store(true)
	}
	return fenced, err
}

func (s *faultyStore) SaveSnapshot(ctx context.Context, mapID string, snapshot store.Snapshot) error {
	return s.unlessDown(func() error { return s.Store.SaveSnapshot(ctx, mapID, snapshot) })
}

func (s *faultyStore) Ping(ctx context.Context) error {
	return s.unlessDown(func() error { return s.Store.Ping(ctx) })
}

func (s *faultyStore) Retire(ctx context.Context, node string) error {
	return s.unlessDown(func() error { return s.Store.Retire(ctx, node) })
}

func (s *faultyStore) mayPanic(method, id string) {
	if in := s.panicsIn.Load(); in != nil && *in == method && id == mapID {
		panic(method)
	}
}

func (s *faultyStore) Extent(ctx context.Context, id string) (store.Extent, error) {
	s.mayPanic("Extent", id)
	return s.Store.Extent(ctx, id)
}

func (s *faultyStore) Release(ctx context.Context, id, node string) error {
	s.mayPanic("Release", id)
	return s.Store.Release(ctx, id, node)
}
