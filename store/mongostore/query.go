package mongostore

import (
	"context"
	"errors"
	"math"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
	"go.mongodb.org/mongo-driver/v2/x/bsonx/bsoncore"
)

func upsertAndReturn() *options.FindOneAndUpdateOptionsBuilder {
	return options.FindOneAndUpdate().SetUpsert(true).SetReturnDocument(options.After)
}

func findAll[T any](ctx context.Context, collection *mongo.Collection, filter any, opts ...options.Lister[options.FindOptions]) (all []T, err error) {
	cursor, err := collection.Find(ctx, filter, opts...)
	if err != nil {
		return nil, err
	}
	err = cursor.All(ctx, &all)
	return all, err
}

// findOne returns nil if there is no such document.
func findOne(ctx context.Context, collection *mongo.Collection, filter any, opts ...options.Lister[options.FindOneOptions]) (bsoncore.Document, error) {
	found, err := collection.FindOne(ctx, filter, opts...).Raw()
	if errors.Is(err, mongo.ErrNoDocuments) {
		return nil, nil
	}
	return bsoncore.Document(found), err
}

// selection is some documents of a collection.
type selection struct {
	collection *mongo.Collection
	filter     bson.M
}

// deleteAll deletes the selections in order.
func deleteAll(ctx context.Context, selections ...selection) error {
	for _, doomed := range selections {
		if _, err := doomed.collection.DeleteMany(ctx, doomed.filter); err != nil {
			return err
		}
	}
	return nil
}

// signed fits a sequence number, or a bound on one, into BSON's integer.
func signed(seq uint64) int64 { return int64(min(seq, math.MaxInt64)) }

// number returns zero for a field that is absent or is no number.
func number(document bsoncore.Document, field string) uint64 {
	value, _ := document.Lookup(field).AsInt64OK()
	return uint64(max(value, 0))
}

func ascending(fields ...string) (keys bson.D) {
	for _, field := range fields {
		keys = append(keys, bson.E{Key: field, Value: 1})
	}
	return keys
}

// literal keeps a user's "$x" from being read as a field path in a pipeline.
func literal(value any) bson.M { return bson.M{"$literal": value} }
