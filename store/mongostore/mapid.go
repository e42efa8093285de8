package mongostore

import (
	"context"
	"math"
	"strconv"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"github.com/mapweave/mapweave/store"
)

// anyMap leads a $group to hop through an index of mapid, one key a map.
// Without a condition on that field, it reads every row.
var anyMap = bson.M{"$gt": ""}

// anyFormOf matches the ids however another program stored them. MongoDB
// compares int32, int64 and double by value.
func anyFormOf(mapIDs ...string) bson.M {
	forms := bson.A{}
	for _, id := range mapIDs {
		forms = append(forms, id)
		if number := store.MapIDValue(id); number != any(id) {
			forms = append(forms, number)
		}
	}
	return bson.M{"$in": forms}
}

// mapIDOf returns the id that a stored value stands for, or "" if it is none.
func mapIDOf(value bson.RawValue) string {
	switch value.Type {
	case bson.TypeString:
		return value.StringValue()
	case bson.TypeInt32, bson.TypeInt64:
		return strconv.FormatInt(value.AsInt64(), 10)
	case bson.TypeDouble:
		if number := value.Double(); number == math.Trunc(number) && number >= -(1<<63) && number < 1<<63 {
			return strconv.FormatInt(int64(number), 10)
		}
	}
	return ""
}

// collectMapIDs adds a field's values to ids. It reads a cursor, since the answer to a distinct is limited to 16 MB.
func collectMapIDs(ctx context.Context, ids map[string]bool, collection *mongo.Collection, field string, filter bson.M) error {
	cursor, err := collection.Aggregate(ctx, bson.A{bson.M{"$match": filter}, bson.M{"$group": bson.M{"_id": "$" + field}}},
		options.Aggregate().SetAllowDiskUse(true))
	if err != nil {
		return err
	}
	defer cursor.Close(ctx)
	for cursor.Next(ctx) {
		if id := mapIDOf(cursor.Current.Lookup("_id")); id != "" {
			ids[id] = true
		}
	}
	return cursor.Err()
}
