package boltstore

import (
	"context"
	"fmt"
	"math"
	"slices"

	bolt "go.etcd.io/bbolt"

	"github.com/mapweave/mapweave/store"
)

// marker says that a snapshot is whole, and where its data is.
type marker struct {
	seq  uint64
	at   int64
	size uint64
	blob uint64
}

func (m marker) value() []byte {
	return slices.Concat(numberKey(uint64(m.at)), numberKey(m.size), numberKey(m.blob))
}

func decodeMarker(key, value []byte) marker {
	return marker{seq: keyNumber(key), at: int64(keyNumber(value)), size: keyNumber(value[8:]), blob: keyNumber(value[16:])}
}

// SaveSnapshot implements store.Snapshots.
func (s *Store) SaveSnapshot(ctx context.Context, mapID string, snapshot store.Snapshot) error {
	return s.writeBlob(ctx, snapshot.Data, func(tx *bolt.Tx, blob uint64) error {
		markers, err := tx.Bucket(snapshotsBucket).CreateBucketIfNotExists([]byte(mapID))
		if err != nil {
			return err
		}
		key := numberKey(snapshot.Seq)
		if markers.Get(key) != nil {
			return dropBlob(tx, blob)
		}
		return markers.Put(key, marker{at: snapshot.At, size: uint64(len(snapshot.Data)), blob: blob}.value())
	})
}

// Snapshot implements store.Snapshots.
func (s *Store) Snapshot(ctx context.Context, mapID string, seq uint64, at int64) (*store.Snapshot, error) {
	var tried marker
	for {
		found, ok, err := s.findMarker(ctx, mapID, seq, at)
		if err != nil || !ok {
			return nil, err
		}
		if found == tried {
			return nil, fmt.Errorf("the data file is damaged: snapshot %d of map %q is incomplete", found.seq, mapID)
		}
		data, err := s.readBlob(ctx, found.blob, found.size)
		if err != nil {
			return nil, err
		}
		if uint64(len(data)) == found.size {
			return &store.Snapshot{Seq: found.seq, At: found.at, Data: data}, nil
		}
		tried = found // pruned while it was being read, unless it turns up again
	}
}

func (s *Store) findMarker(ctx context.Context, mapID string, seq uint64, at int64) (found marker, ok bool, err error) {
	err = s.view(ctx, func(tx *bolt.Tx) error {
		markers := tx.Bucket(snapshotsBucket).Bucket([]byte(mapID))
		if markers == nil {
			return nil
		}
		cursor := markers.Cursor()
		key, value := cursor.Seek(numberKey(seq))
		if key == nil {
			key, value = cursor.Last()
		}
		for ; key != nil && !ok; key, value = cursor.Prev() {
			found = decodeMarker(key, value)
			ok = found.seq <= seq && found.at <= at
		}
		return nil
	})
	return found, ok, err
}

// pruneSnapshots deletes those older than the newest with At <= before, and returns that one's Seq, or 0.
func (s *Store) pruneSnapshots(ctx context.Context, mapID string, before int64) (uint64, error) {
	kept, ok, err := s.findMarker(ctx, mapID, math.MaxUint64, before)
	if err != nil || !ok || kept.seq == 0 {
		return 0, err
	}
	for {
		older, ok, err := s.findMarker(ctx, mapID, kept.seq-1, math.MaxInt64)
		if err != nil || !ok {
			return kept.seq, err
		}
		err = s.update(ctx, func(tx *bolt.Tx) error {
			s.touched.Add(int64(older.size))
			if err := dropBlob(tx, older.blob); err != nil {
				return err
			}
			return tx.Bucket(snapshotsBucket).Bucket([]byte(mapID)).Delete(numberKey(older.seq))
		})
		if err != nil {
			return 0, err
		}
	}
}
