package mongostore

import (
	"math"
	"strconv"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"

	"github.com/mapweave/mapweave/store"
)

// anyMap leads a distinct to hop through an index of mapid, one key a map.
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

func collectMapIDs(ids map[string]bool, distinct *mongo.DistinctResult) error {
	array, err := distinct.Raw()
	if err != nil {
		return err
	}
	values, err := array.Values()
	for _, value := range values {
		if id := mapIDOf(value); id != "" {
			ids[id] = true
		}
	}
	return err
}
