package boltstore

import (
	"context"
	"errors"
	"fmt"

	bolt "go.etcd.io/bbolt"

	"github.com/mapweave/mapweave/store"
)

// pruneStep is how many records one transaction of a prune looks at.
const pruneStep = 2000

// Append implements store.Log. All runs and their grants go in one transaction.
func (s *Store) Append(ctx context.Context, runs []store.Run) (fenced []string, err error) {
	err = s.update(ctx, func(tx *bolt.Tx) error {
		fenced = nil
		for _, run := range runs {
			whole, err := s.appendRun(tx, run)
			if err != nil {
				return fmt.Errorf("map %q: %w", run.Map, err)
			}
			if !whole {
				fenced = append(fenced, run.Map)
			}
		}
		return nil
	})
	return fenced, err
}

func (s *Store) appendRun(tx *bolt.Tx, run store.Run) (whole bool, err error) {
	if len(run.Records) == 0 {
		return true, nil
	}
	log, err := tx.Bucket(logBucket).CreateBucketIfNotExists([]byte(run.Map))
	if err != nil {
		return false, err
	}
	log.FillPercent = 1 // nothing is ever inserted between two records
	var end uint64
	if key, _ := log.Cursor().Last(); key != nil {
		end = keyNumber(key)
	}

	size := 0
	for _, record := range run.Records {
		size += headerSize + len(record.Text) + len(record.Meta)
	}
	s.touched.Add(int64(size))
	values := make([]byte, 0, size) // bolt holds on to each value until the commit

	for i := range run.Records {
		record := &run.Records[i]
		if record.Seq <= end {
			// A missing record was pruned, so it was nobody's first: it was this writer's.
			if stored := log.Get(numberKey(record.Seq)); stored != nil && writerOf(stored) != run.Writer {
				return false, nil
			}
			continue
		}
		start := len(values)
		values = appendRecord(values, run.Writer, record)
		if err := log.Put(numberKey(record.Seq), values[start:]); err != nil {
			return false, err
		}
		if record.Grant != nil {
			if err := applyGrant(tx, run.Map, *record.Grant); err != nil {
				return false, err
			}
		}
	}
	return true, nil
}

// Scan implements store.Log. No transaction is open while visit runs.
func (s *Store) Scan(ctx context.Context, mapID string, after, until uint64, visit func(store.Record) error) error {
	var batch []store.Record
	// Steps start small because a caller often wants only the first record.
	for limit, more := stepBytes/64, true; more && after < until; limit = min(4*limit, stepBytes) {
		err := s.view(ctx, func(tx *bolt.Tx) (err error) {
			batch, more, err = s.readRecords(batch[:0], tx.Bucket(logBucket).Bucket([]byte(mapID)), after, until, limit)
			return err
		})
		if err != nil {
			return err
		}
		for _, record := range batch {
			if err := visit(record); errors.Is(err, store.ErrStop) {
				return nil
			} else if err != nil {
				return err
			}
			after = record.Seq
		}
	}
	return nil
}

func (s *Store) readRecords(batch []store.Record, log *bolt.Bucket, after, until uint64, limit int) (_ []store.Record, more bool, _ error) {
	if log == nil {
		return batch, false, nil
	}
	size, cursor := 0, log.Cursor()
	for key, value := cursor.Seek(numberKey(after + 1)); key != nil && keyNumber(key) <= until && size < limit; key, value = cursor.Next() {
		record, err := decodeRecord(keyNumber(key), value)
		if err != nil {
			return nil, false, err
		}
		batch = append(batch, record)
		size += len(value)
	}
	s.touched.Add(int64(size))
	return batch, size >= limit, nil
}

// Prune implements store.Log, in many small transactions.
func (s *Store) Prune(ctx context.Context, mapID string, before int64) (pruned int, err error) {
	kept, err := s.pruneSnapshots(ctx, mapID, before)
	for after := uint64(0); err == nil && after < kept; {
		var deleted int
		var reached uint64
		err = s.update(ctx, func(tx *bolt.Tx) (err error) {
			deleted, reached, err = s.deleteRecords(tx.Bucket(logBucket).Bucket([]byte(mapID)), after, kept)
			return err
		})
		if err == nil {
			pruned, after = pruned+deleted, reached
		}
	}
	return pruned, err
}

func (s *Store) deleteRecords(log *bolt.Bucket, after, until uint64) (deleted int, reached uint64, err error) {
	if log == nil {
		return 0, until, nil
	}
	// A cursor skips entries if they are deleted under it.
	var doomed [][]byte
	cursor := log.Cursor()
	reached = until
	for key, value := cursor.Seek(numberKey(after + 1)); key != nil && keyNumber(key) <= until; key, value = cursor.Next() {
		if !isPinned(value) {
			doomed = append(doomed, key)
		}
		s.touched.Add(int64(len(value)))
		if len(doomed) == pruneStep {
			reached = keyNumber(key)
			break
		}
	}
	for _, key := range doomed {
		if err := log.Delete(key); err != nil {
			return 0, 0, err
		}
	}
	return len(doomed), reached, nil
}
