package mongostore

import (
	"context"
	"log/slog"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
	"go.mongodb.org/mongo-driver/v2/x/bsonx/bsoncore"
	"golang.org/x/time/rate"

	"github.com/mapweave/mapweave/internal/state/format1"
	"github.com/mapweave/mapweave/store"
)

const migrateBatch = 2000

// What format 1 wrote has no checksum. If it cannot be converted it stays so, and counts as damaged.
var unsummed = bson.M{"$exists": false}

// migrate converts format 1 in place. Each step may be repeated, also by several nodes at once.
func (s *database) migrate(ctx context.Context, log *slog.Logger) error {
	log.Info("migrating the database, which happens once", "format", store.Format)
	steps := []func(context.Context) error{
		s.refuseOldStarts, s.refuseOldHeartbeats, s.migrateSnapshots,
		func(ctx context.Context) error { return s.migrateRecords(ctx, log) },
	}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return err
		}
	}
	_, err := s.meta.UpdateOne(ctx, isFormat, bson.M{"$unset": bson.M{"migrating": ""}})
	return err
}

func (s *database) migrateSnapshots(ctx context.Context) error {
	ids := map[string]bool{}
	if err := s.collectSnapshots(ctx, ids); err != nil {
		return err
	}
	for id := range ids {
		all, err := s.SnapshotPositions(ctx, id)
		for i := 0; i < len(all) && err == nil; i++ {
			if i == 0 {
				err = s.noteStart(ctx, id, all[0])
			}
			if err == nil {
				err = s.migrateSnapshot(ctx, id, all[i])
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// noteStart works out what format 1 did not note: a log that was pruned or imported starts at its oldest snapshot.
func (s *database) noteStart(ctx context.Context, mapID string, oldest uint64) error {
	rows, err := s.log.CountDocuments(ctx, bson.M{"mapid": mapID, "seq": bson.M{"$lte": signed(oldest)}}, options.Count().SetHint(recordsIndex))
	if err != nil || uint64(rows) == oldest {
		return err
	}
	return s.changeExtent(ctx, mapID, "$max", bson.M{"start": signed(oldest)})
}

func (s *database) migrateSnapshot(ctx context.Context, mapID string, seq uint64) error {
	head, err := findOne(ctx, s.snapshots, bson.M{"part": 0, "mapid": mapID, "seq": signed(seq), "sum": unsummed})
	if head == nil {
		return err
	}
	old, err := s.joinSnapshot(ctx, mapID, head)
	if err != nil {
		return err
	}
	snapshot, unreadable := format1.Snapshot(old)
	if unreadable != nil {
		return nil
	}
	if err := s.writeSnapshot(ctx, mapID, snapshot); err != nil {
		return err
	}
	doomed := s.snapshotsAt(mapID, signed(seq))
	for _, part := range doomed {
		part.filter["sum"] = unsummed
	}
	return deleteAll(ctx, doomed...)
}

func (s *database) migrateRecords(ctx context.Context, log *slog.Logger) error {
	cursor, err := s.log.Find(ctx, bson.M{"seq": isRecord["seq"], "sum": unsummed}, options.Find().SetHint(recordsIndex).SetBatchSize(migrateBatch))
	if err != nil {
		return err
	}
	defer cursor.Close(ctx)
	var updates []mongo.WriteModel
	progress := rate.Sometimes{Interval: progressEvery}
	for done := 0; cursor.Next(ctx); done++ {
		if update := migrateRow(bsoncore.Document(cursor.Current)); update != nil {
			updates = append(updates, update)
		}
		if cursor.RemainingBatchLength() > 0 || len(updates) == 0 {
			continue
		}
		if _, err := s.log.BulkWrite(ctx, updates, options.BulkWrite().SetOrdered(false)); err != nil {
			return err
		}
		updates = nil
		progress.Do(func() { log.Info("migrating the log", "records", done+1) })
	}
	return cursor.Err()
}

func migrateRow(row bsoncore.Document) mongo.WriteModel {
	id, _ := row.Lookup("_id").ObjectIDOK()
	mapID, _ := row.Lookup("mapid").StringValueOK()
	old := store.Record{Seq: number(row, "seq")}
	old.At, _ = row.Lookup("timestamp").DateTimeOK()
	text, _ := row.Lookup("originalmessage").StringValueOK()
	_, old.Data, _ = row.Lookup("meta").BinaryOK()
	record, unreadable := format1.Record(old, text)
	if unreadable != nil {
		return nil
	}
	return mongo.NewUpdateOneModel().SetFilter(bson.M{"_id": bson.ObjectID(id)}).SetUpdate(bson.M{
		"$set":   bson.M{"sum": checksum(mapID, old.Seq, old.At, record.Data), "data": record.Data},
		"$unset": bson.M{"meta": ""},
	})
}
