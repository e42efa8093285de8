package mongostore

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
	"golang.org/x/sync/errgroup"
)

// The indexes of log are all partial, and an ordinary record enters only the first.
const (
	recordsIndex     = "mapweave_records"
	pendingIndex     = "mapweave_pending"
	legacyIndex      = "mapweave_legacy"
	legacyEditsIndex = "mapweave_legacy_order"
)

// A query must repeat an index's filter to be allowed to use it.
var (
	isRecord  = bson.M{"seq": bson.M{"$exists": true}}
	isPending = bson.M{"pending": bson.M{"$exists": true}}
	isLegacy  = bson.M{"seq": nil} // a partial index cannot say $exists: false

	// This range of texts holds the four edits and ManagerEdit, and neither Player... nor MapReady.
	mayBeLegacyEdit = bson.D{
		{Key: "seq", Value: nil},
		{Key: "originalmessage", Value: bson.D{{Key: "$gte", Value: "AssetCreate"}, {Key: "$lt", Value: "MapInit%"}}},
	}
)

const progressEvery = 2 * time.Second

func (s *database) buildIndexes(ctx context.Context, log *slog.Logger) error {
	partial := func(name string, filter any) *options.IndexOptionsBuilder {
		return options.Index().SetName(name).SetPartialFilterExpression(filter)
	}
	// Indexes over legacy rows have one field that can be an array: a row with arrays in two would fail the build.
	indexes := map[*mongo.Collection][]mongo.IndexModel{
		s.log: {
			{Keys: ascending("mapid", "seq"), Options: partial(recordsIndex, isRecord).SetUnique(true)},
			{Keys: ascending("mapid", "pending.kind"), Options: partial(pendingIndex, isPending)},
			{Keys: ascending("mapid"), Options: partial(legacyIndex, isLegacy)},
			{Keys: ascending("mapid", "_id"), Options: partial(legacyEditsIndex, mayBeLegacyEdit)},
		},
		s.creators:  {{Keys: ascending("map_id")}},
		s.snapshots: {{Keys: ascending("part", "mapid", "seq", "timestamp")}},
		s.parts:     {{Keys: ascending("mapid", "seq", "writer", "part"), Options: options.Index().SetUnique(true)}},
		s.documents: {{Keys: ascending("mapid", "key"), Options: options.Index().SetUnique(true)}},
	}
	_ = s.log.Indexes().DropOne(ctx, "mapweave_legacy_edits") // of format 1; it is mostly not there, and does no harm if it stays
	var builds errgroup.Group
	for collection, models := range indexes {
		builds.Go(func() error {
			_, err := collection.Indexes().CreateMany(ctx, models)
			if err == nil || collection == s.creators && isIndexConflict(err) { // another program's serves as well
				return nil
			}
			return fmt.Errorf("indexing %s: %w", collection.Name(), err)
		})
	}
	done := make(chan error, 1)
	go func() { done <- builds.Wait() }()

	for start := time.Now(); ; {
		select {
		case err := <-done:
			return err
		case <-time.After(progressEvery):
			log.Info("indexing the log, which happens once", "elapsed", time.Since(start).Round(time.Second), "progress", s.indexProgress(ctx))
		}
	}
}

func isIndexConflict(err error) bool {
	const optionsConflict, keySpecsConflict = 85, 86
	failure, ok := errors.AsType[mongo.CommandError](err)
	return ok && (failure.Code == optionsConflict || failure.Code == keySpecsConflict)
}

// indexProgress returns MongoDB's own account of the build, which takes the inprog privilege.
func (s *database) indexProgress(ctx context.Context) string {
	ctx, cancel := context.WithTimeout(ctx, progressEvery)
	defer cancel()
	var current struct{ Inprog []struct{ Msg string } }
	err := s.db.Client().Database("admin").RunCommand(ctx, bson.D{
		{Key: "currentOp", Value: 1},
		{Key: "ns", Value: s.db.Name() + "." + s.log.Name()},
		{Key: "msg", Value: bson.Regex{Pattern: "^Index Build"}},
	}).Decode(&current)
	if err != nil || len(current.Inprog) == 0 {
		return "not reported"
	}
	return current.Inprog[0].Msg
}
