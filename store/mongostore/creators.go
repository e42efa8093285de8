package mongostore

import (
	"context"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"github.com/mapweave/mapweave/store"
)

// Creators implements store.Store. Of several documents for one map it takes
// the one that a findOne by number finds: the oldest, numbers before strings.
func (s *database) Creators(ctx context.Context, mapIDs []string) (map[string]store.Creators, error) {
	lists := map[string]store.Creators{}
	if len(mapIDs) == 0 {
		return lists, nil
	}
	documents, err := findAll[bson.Raw](ctx, s.creators, bson.M{"map_id": anyFormOf(mapIDs...)},
		options.Find().SetSort(ascending("map_id", "_id")).SetProjection(bson.M{"map_id": 1, "admin_id": 1, "creator_list": 1}))
	if err != nil {
		return nil, err
	}
	for _, document := range documents {
		id := mapIDOf(document.Lookup("map_id"))
		if _, found := lists[id]; !found && id != "" {
			lists[id] = decodeCreators(document)
		}
	}
	return lists, nil
}

// decodeCreators takes the names that it finds, whatever else another program wrote.
func decodeCreators(document bson.Raw) (list store.Creators) {
	list.Admin, _ = document.Lookup("admin_id").StringValueOK()
	array, _ := document.Lookup("creator_list").ArrayOK()
	values, _ := array.Values()
	seen := map[string]bool{"": true}
	for _, value := range values {
		if user, _ := value.StringValueOK(); !seen[user] {
			seen[user] = true
			list.Users = append(list.Users, user)
		}
	}
	return list
}

// SetCreators implements store.Store. Other programs' fields stay.
func (s *database) SetCreators(ctx context.Context, mapID string, list store.Creators) error {
	_, err := s.creators.UpdateMany(ctx, bson.M{"map_id": anyFormOf(mapID)}, bson.M{
		"$set":         bson.M{"admin_id": list.Admin, "creator_list": append([]string{}, list.Users...)},
		"$setOnInsert": bson.M{"map_id": store.MapIDValue(mapID)},
	}, options.UpdateMany().SetUpsert(true))
	return err
}
