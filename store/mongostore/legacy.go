package mongostore

import (
	"context"
	"errors"
	"maps"
	"slices"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"github.com/mapweave/mapweave/store"
)

// LegacyMaps implements store.Legacy.
func (s *Store) LegacyMaps(ctx context.Context) ([]string, error) {
	ids := map[string]bool{}
	if err := collectMapIDs(ctx, ids, s.log, "mapid", bson.M{"mapid": anyMap, "seq": nil}); err != nil || len(ids) == 0 {
		return nil, err
	}
	started, err := s.startedMaps(ctx)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(ids, func(id string, _ bool) bool { return started[id] })
	return slices.Sorted(maps.Keys(ids)), nil
}

// ScanLegacy implements store.Legacy. A row without a date or a text is one of the others.
func (s *Store) ScanLegacy(ctx context.Context, mapID string, visit func(store.LegacyRow) error) (others int, err error) {
	rows, err := s.log.CountDocuments(ctx, bson.M{"$and": bson.A{bson.M{"mapid": mapID}, isLegacy}}, options.Count().SetHint(legacyIndex))
	if err != nil || rows == 0 {
		return 0, err
	}
	others = int(rows)
	err = s.scanLegacy(ctx, mapID, "AssetCreate|AssetMove|AssetDelete|MapInit", func(row store.LegacyRow) error {
		others--
		return visit(row)
	})
	if err != nil {
		return 0, unlessStop(err)
	}
	return max(0, others), nil
}

// LegacyGrants implements store.Legacy.
func (s *Store) LegacyGrants(ctx context.Context, mapID string) (rows []store.LegacyRow, err error) {
	err = s.scanLegacy(ctx, mapID, "ManagerEdit", func(row store.LegacyRow) error {
		rows = append(rows, row)
		return nil
	})
	return rows, err
}

// LastLegacy implements store.Legacy. An ObjectId begins with the time at which it was made.
func (s *Store) LastLegacy(ctx context.Context, mapID string) (string, error) {
	var last struct {
		ID bson.ObjectID `bson:"_id"`
	}
	err := s.log.FindOne(ctx, bson.M{"$and": bson.A{bson.M{"mapid": mapID, "_id": bson.M{"$gte": bson.NilObjectID}}, mayBeLegacyEdit}},
		options.FindOne().SetHint(legacyEditsIndex).SetSort(bson.M{"_id": -1}).SetProjection(bson.M{"_id": 1})).Decode(&last)
	if errors.Is(err, mongo.ErrNoDocuments) {
		return "", nil
	}
	return last.ID.Hex(), err
}

func (s *Store) scanLegacy(ctx context.Context, mapID, commands string, visit func(store.LegacyRow) error) error {
	wanted := bson.M{"mapid": mapID, "originalmessage": bson.Regex{Pattern: `^(` + commands + `)\$`}}
	cursor, err := s.log.Find(ctx, bson.M{"$and": bson.A{wanted, mayBeLegacyEdit}},
		options.Find().SetHint(legacyEditsIndex).SetSort(ascending("timestamp", "_id")).SetAllowDiskUse(true).
			SetProjection(bson.M{"timestamp": 1, "originalmessage": 1}).SetBatchSize(laterBatch))
	if err != nil {
		return err
	}
	defer cursor.Close(ctx)
	for cursor.Next(ctx) {
		at, hasTime := cursor.Current.Lookup("timestamp").DateTimeOK()
		text, hasText := cursor.Current.Lookup("originalmessage").StringValueOK()
		if !hasTime || !hasText {
			continue
		}
		row := store.LegacyRow{At: at, Text: text}
		if id, ok := cursor.Current.Lookup("_id").ObjectIDOK(); ok {
			row.ID = id.Hex()
		}
		if err := visit(row); err != nil {
			return err
		}
	}
	return cursor.Err()
}
