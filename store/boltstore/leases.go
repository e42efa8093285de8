package boltstore

import (
	"context"
	"maps"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/mapweave/mapweave/store"
)

// Heartbeat implements store.Leases. Life is kept in memory, since a node that
// is not in this process cannot have the file.
func (s *Store) Heartbeat(ctx context.Context, node string) ([]string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := time.Now()
	s.aliveUntil[node] = now.Add(store.LeaseTTL)
	maps.DeleteFunc(s.aliveUntil, func(_ string, until time.Time) bool { return !until.After(now) })
	return slices.Sorted(maps.Keys(s.aliveUntil)), ctx.Err()
}

// Retire implements store.Leases.
func (s *Store) Retire(ctx context.Context, node string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.aliveUntil, node)
	return ctx.Err()
}

func (s *Store) isAlive(node string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.aliveUntil[node].After(time.Now())
}

// Claim implements store.Leases. A grant is never half made here.
func (s *Store) Claim(ctx context.Context, mapID, node string) (owner string, err error) {
	settled := func(tx *bolt.Tx) bool {
		owner = string(tx.Bucket(leasesBucket).Get([]byte(mapID)))
		return owner == node || s.isAlive(owner)
	}
	var needsWrite bool
	err = s.view(ctx, func(tx *bolt.Tx) error {
		needsWrite = !settled(tx)
		return nil
	})
	if err == nil && needsWrite {
		err = s.update(ctx, func(tx *bolt.Tx) error {
			if settled(tx) {
				return nil
			}
			owner = node
			return tx.Bucket(leasesBucket).Put([]byte(mapID), []byte(node))
		})
	}
	if err != nil {
		return "", err
	}
	return owner, nil
}

// Release implements store.Leases.
func (s *Store) Release(ctx context.Context, mapID, node string) error {
	return s.update(ctx, func(tx *bolt.Tx) error {
		leases := tx.Bucket(leasesBucket)
		if string(leases.Get([]byte(mapID))) != node {
			return nil
		}
		return leases.Delete([]byte(mapID))
	})
}

// Claimed implements store.Leases.
func (s *Store) Claimed(ctx context.Context) (map[string]string, error) {
	owners := map[string]string{}
	return owners, s.view(ctx, func(tx *bolt.Tx) error {
		return tx.Bucket(leasesBucket).ForEach(func(mapID, node []byte) error {
			owners[string(mapID)] = string(node)
			return nil
		})
	})
}
