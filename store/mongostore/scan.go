package mongostore

import (
	"context"
	"errors"
	"math"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
	"go.mongodb.org/mongo-driver/v2/x/bsonx/bsoncore"

	"github.com/mapweave/mapweave/store"
)

// Batches start small because a caller often wants only the first record.
const firstBatch, laterBatch = 256, 8192

// Scan implements store.Log. A majority read leaves two gaps, and a barrier
// closes each: a deposed primary would miss its successor's records, and a lone
// mongod shows records that are not in its journal yet.
func (s *Store) Scan(ctx context.Context, mapID string, after, until uint64, visit func(store.Record) error) error {
	if s.replicated {
		if err := s.barrier(ctx); err != nil {
			return err
		}
	}
	cursor, err := s.log.Find(ctx, bson.M{"mapid": mapID, "seq": bson.M{"$gt": signed(after), "$lte": signed(until)}},
		options.Find().SetHint(recordsIndex).SetSort(ascending("seq")).SetProjection(recordFields).SetBatchSize(firstBatch))
	if err != nil {
		return err
	}
	defer cursor.Close(ctx)
	cursor.SetBatchSize(laterBatch)

	for newBatch := true; cursor.Next(ctx); newBatch = cursor.RemainingBatchLength() == 0 {
		if newBatch && !s.replicated {
			if err := s.barrier(ctx); err != nil {
				return err
			}
		}
		record, err := decodeRecord(bsoncore.Document(cursor.Current))
		if err == nil {
			err = visit(record)
		}
		if err != nil {
			return unlessStop(err)
		}
	}
	return cursor.Err()
}

func unlessStop(err error) error {
	if errors.Is(err, store.ErrStop) {
		return nil
	}
	return err
}

// Prune implements store.Log. A record whose grant is unfinished stays until the next time.
func (s *Store) Prune(ctx context.Context, mapID string, before int64) (int, error) {
	kept, err := s.findHead(ctx, mapID, math.MaxUint64, before, options.FindOne().SetProjection(bson.M{"data": 0}))
	if err != nil || kept == nil {
		return 0, err
	}
	// Heads go first, so that no reader starts from a snapshot whose parts or records are gone.
	for _, parts := range []any{0, bson.M{"$gt": 0}} {
		if _, err := s.snapshots.DeleteMany(ctx, bson.M{"part": parts, "mapid": mapID, "seq": bson.M{"$lt": kept.Seq}}); err != nil {
			return 0, err
		}
	}
	result, err := s.log.DeleteMany(ctx,
		bson.M{"mapid": mapID, "seq": bson.M{"$lte": kept.Seq}, "pinned": bson.M{"$ne": true}, "pending": bson.M{"$exists": false}},
		options.DeleteMany().SetHint(recordsIndex))
	if err != nil {
		return 0, err
	}
	return int(result.DeletedCount), nil
}
