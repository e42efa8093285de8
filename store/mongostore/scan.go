package mongostore

import (
	"bytes"
	"context"
	"errors"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
	"go.mongodb.org/mongo-driver/v2/x/bsonx/bsoncore"

	"github.com/mapweave/mapweave/store"
)

// Batches start small because a caller often wants only the first record.
const firstBatch, laterBatch = 256, 8192

var recordFields = bson.M{"_id": 0, "seq": 1, "timestamp": 1, "writer": 1, "sum": 1, "parts": 1, "data": 1, "pinned": 1}

// Scan implements store.Log.
func (s *database) Scan(ctx context.Context, mapID string, after, until uint64, visit func(store.Record) error) error {
	if err := s.catchUp(ctx); err != nil {
		return err
	}
	for damage := error(nil); ; {
		kept, err := s.storedExtent(ctx, mapID)
		if err != nil {
			return err
		}
		if damage != nil && kept.Start <= after {
			return damage
		}
		var refusal error
		after = max(after, kept.Start)
		damage = s.scanRows(ctx, mapID, after, until, func(record store.Record) error {
			after, refusal = record.Seq, visit(record)
			return refusal
		})
		// What looks like damage may have been pruned while it was being read.
		if refusal != nil || !errors.Is(damage, store.ErrDamaged) {
			return unlessStop(damage)
		}
	}
}

func (s *database) scanRows(ctx context.Context, mapID string, after, until uint64, visit func(store.Record) error) error {
	if after >= until {
		return nil
	}
	// The query has a limit and no end, so that a hole which reaches past until is seen.
	cursor, err := s.log.Find(ctx, bson.M{"mapid": mapID, "seq": bson.M{"$gt": signed(after)}}, options.Find().SetLimit(signed(until-after)).
		SetHint(recordsIndex).SetSort(ascending("seq")).SetProjection(recordFields).SetBatchSize(firstBatch))
	if err != nil {
		return err
	}
	defer cursor.Close(ctx)
	cursor.SetBatchSize(laterBatch)

	for newBatch := true; cursor.Next(ctx); newBatch = cursor.RemainingBatchLength() == 0 {
		if newBatch && !s.replicated { // a lone mongod shows records that are not in its journal yet
			if err := s.barrier(ctx); err != nil {
				return err
			}
		}
		after++
		record, err := s.readRecord(ctx, mapID, after, bsoncore.Document(cursor.Current))
		if err == nil {
			err = visit(record)
		}
		if err != nil {
			return err
		}
	}
	return cursor.Err()
}

// readRecord leaves a field of the wrong type empty, for the checksum to notice.
func (s *database) readRecord(ctx context.Context, mapID string, seq uint64, row bsoncore.Document) (record store.Record, err error) {
	if found, _ := row.Lookup("seq").AsInt64OK(); uint64(found) != seq {
		return record, &store.Damage{Map: mapID, Part: store.PartRecord, Seq: seq, Cause: store.Missing}
	}
	record.Seq = seq
	record.At, _ = row.Lookup("timestamp").DateTimeOK()
	record.Pinned, _ = row.Lookup("pinned").BooleanOK()
	if _, data, _ := row.Lookup("data").BinaryOK(); len(data) > 0 {
		record.Data = bytes.Clone(data)
	}
	if parts, large := row.Lookup("parts").AsInt64OK(); large {
		writer, _ := row.Lookup("writer").AsInt64OK()
		if record.Data, err = joinParts(ctx, s.parts, bson.M{"mapid": mapID, "seq": signed(seq), "writer": writer}, record.Data, parts); err != nil {
			return record, err
		}
	}
	if !hasSum(row, checksum(mapID, seq, record.At, record.Data)) {
		return record, &store.Damage{Map: mapID, Part: store.PartRecord, Seq: seq, Cause: store.BadChecksum}
	}
	return record, nil
}

func unlessStop(err error) error {
	if errors.Is(err, store.ErrStop) {
		return nil
	}
	return err
}
