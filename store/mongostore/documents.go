package mongostore

import (
	"context"
	"errors"
	"strings"
	"unicode/utf8"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
	"go.mongodb.org/mongo-driver/v2/x/bsonx/bsoncore"

	"github.com/mapweave/mapweave/store"
)

func documentSum(mapID string, d store.Document) int32 {
	return checksum(mapID+d.Key, uint64(len(mapID)), 0, d.Value)
}

// PutDocument implements store.Documents.
func (s *database) PutDocument(ctx context.Context, mapID, key string, value []byte) error {
	d := store.Document{Key: key, Value: append([]byte{}, value...)}
	if err := d.Check(); err != nil {
		return err
	}
	_, err := s.documents.UpdateOne(ctx, bson.M{"mapid": mapID, "key": key},
		bson.M{"$set": bson.M{"data": d.Value, "sum": documentSum(mapID, d)}}, options.UpdateOne().SetUpsert(true))
	return err
}

// Document implements store.Documents.
func (s *database) Document(ctx context.Context, mapID, key string) ([]byte, error) {
	found, err := s.findDocuments(ctx, mapID, key)
	if len(found) == 0 {
		return nil, err
	}
	return found[0].Value, nil
}

// DeleteDocument implements store.Documents.
func (s *database) DeleteDocument(ctx context.Context, mapID, key string) error {
	_, err := s.documents.DeleteOne(ctx, bson.M{"mapid": mapID, "key": key})
	return err
}

// Documents implements store.Documents.
func (s *database) Documents(ctx context.Context, mapID, prefix string) ([]store.Document, error) {
	keys := withPrefix(prefix)
	if strings.HasPrefix(store.CachePrefix, prefix) && prefix != store.CachePrefix {
		keys["$not"] = withPrefix(store.CachePrefix)
	}
	return s.findDocuments(ctx, mapID, keys)
}

func withPrefix(prefix string) bson.M {
	return bson.M{"$gte": prefix, "$lte": prefix + strings.Repeat(string(utf8.MaxRune), store.MaxDocumentKey/utf8.UTFMax)}
}

func (s *database) findDocuments(ctx context.Context, mapID string, key any) (found []store.Document, err error) {
	rows, err := findAll[bson.Raw](ctx, s.documents, bson.M{"mapid": mapID, "key": key}, options.Find().SetSort(ascending("key")))
	for _, row := range rows {
		key, _ := row.Lookup("key").StringValueOK()
		_, value, _ := row.Lookup("data").BinaryOK()
		d := store.Document{Key: key, Value: append([]byte{}, value...)}
		if hasSum(bsoncore.Document(row), documentSum(mapID, d)) {
			found = append(found, d)
		} else {
			err = errors.Join(err, &store.Damage{Map: mapID, Part: store.PartDocument, Key: key, Cause: store.BadChecksum})
		}
	}
	return found, err
}

// Constant implements store.Store.
func (s *database) Constant(ctx context.Context, name string, fresh []byte) ([]byte, error) {
	var kept struct{ Constant []byte }
	err := s.meta.FindOneAndUpdate(ctx, bson.M{"_id": "constant " + name}, bson.M{"$setOnInsert": bson.M{"constant": fresh}}, upsertAndReturn()).Decode(&kept)
	return kept.Constant, err
}

// ID implements store.Store.
func (s *Store) ID(ctx context.Context) (string, error) { return store.ConstantID(ctx, s) }
