package mongostore

import (
	"context"
	"maps"
	"slices"

	"go.mongodb.org/mongo-driver/v2/bson"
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
	ofMap := bson.M{"mapid": mapID}
	rows, err := s.log.CountDocuments(ctx, bson.M{"$and": bson.A{ofMap, isLegacy}}, options.Count().SetHint(legacyIndex))
	if err != nil || rows == 0 {
		return 0, err
	}
	isEdit := bson.M{"originalmessage": bson.Regex{Pattern: `^(AssetCreate|AssetMove|AssetDelete|MapInit)\$`}}
	cursor, err := s.log.Find(ctx, bson.M{"$and": bson.A{ofMap, mayBeLegacyEdit, isEdit}},
		options.Find().SetHint(legacyEditsIndex).SetSort(ascending("timestamp", "_id")).SetAllowDiskUse(true).
			SetProjection(bson.M{"timestamp": 1, "originalmessage": 1}).SetBatchSize(laterBatch))
	if err != nil {
		return 0, err
	}
	defer cursor.Close(ctx)

	others = int(rows)
	for cursor.Next(ctx) {
		at, hasTime := cursor.Current.Lookup("timestamp").DateTimeOK()
		text, hasText := cursor.Current.Lookup("originalmessage").StringValueOK()
		if !hasTime || !hasText {
			continue
		}
		others--
		if err := visit(store.LegacyRow{At: at, Text: text}); err != nil {
			return 0, unlessStop(err)
		}
	}
	return max(0, others), cursor.Err()
}
