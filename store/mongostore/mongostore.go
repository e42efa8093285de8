// Package mongostore keeps the store in MongoDB, beside the data of the programs
// that share it. It needs no transactions. docs/storage.md describes the documents.
package mongostore

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"math"
	"slices"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"github.com/mapweave/mapweave/store"
)

const formatVersion = 1

// Store is a store.Store in one MongoDB database.
type Store struct {
	db         *mongo.Database
	replicated bool // not a lone mongod

	log, creators                  *mongo.Collection // shared with other programs
	snapshots, leases, nodes, meta *mongo.Collection
}

var _ store.Store = (*Store)(nil)

// Open connects, and builds the indexes that are missing. Only ctx limits the
// building. No error holds the URL's password.
func Open(ctx context.Context, url, database string, log *slog.Logger) (*Store, error) {
	client, replicated, err := connect(ctx, url)
	if err != nil {
		return nil, err
	}
	if database, err = chooseDatabase(ctx, client, url, database); err != nil {
		_ = disconnect(client)
		return nil, err
	}
	db := client.Database(database, options.Database().SetWriteConcern(durableWrites(replicated)))
	s := &Store{
		db: db, replicated: replicated,
		log: db.Collection("log"), creators: db.Collection("creators"),
		snapshots: db.Collection("mapweave_snapshots"), leases: db.Collection("mapweave_leases"),
		nodes: db.Collection("mapweave_nodes"), meta: db.Collection("mapweave_meta"),
	}
	if err = s.checkFormat(ctx); err == nil {
		err = s.buildIndexes(ctx, log)
	}
	if err != nil {
		_ = s.Close()
		return nil, fmt.Errorf("cannot use the MongoDB database %q: %w", database, err)
	}
	return s, nil
}

func (s *Store) checkFormat(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 3*connectTimeout)
	defer cancel()
	var format struct{ Version int }
	err := s.meta.FindOneAndUpdate(ctx, bson.M{"_id": "format"}, bson.M{"$setOnInsert": bson.M{"version": formatVersion}}, upsertAndReturn()).Decode(&format)
	if err == nil && format.Version != formatVersion {
		return fmt.Errorf("it has format %d and this version reads format %d: use a newer Mapweave", format.Version, formatVersion)
	}
	return err
}

// barrier makes a write of no meaning. Once that is acknowledged, the server
// that took it was the true primary, and all that it held before is durable.
func (s *Store) barrier(ctx context.Context) error {
	_, err := s.meta.UpdateByID(ctx, "barrier", bson.M{"$inc": bson.M{"count": int64(1)}}, options.UpdateOne().SetUpsert(true))
	return err
}

// Ping makes a write, since a primary that has lost its majority still answers reads.
func (s *Store) Ping(ctx context.Context) error { return s.barrier(ctx) }

// Maps implements store.Store.
func (s *Store) Maps(ctx context.Context) ([]string, error) {
	ids, err := s.startedMaps(ctx)
	if err == nil {
		err = collectMapIDs(ids, s.creators.Distinct(ctx, "map_id", bson.M{}))
	}
	if err != nil {
		return nil, err
	}
	return slices.Sorted(maps.Keys(ids)), nil
}

// startedMaps returns the maps that have a record or a snapshot.
func (s *Store) startedMaps(ctx context.Context) (map[string]bool, error) {
	ids := map[string]bool{}
	if err := collectMapIDs(ids, s.log.Distinct(ctx, "mapid", bson.M{"mapid": anyMap, "seq": bson.M{"$gt": 0}})); err != nil {
		return nil, err
	}
	return ids, collectMapIDs(ids, s.snapshots.Distinct(ctx, "mapid", bson.M{"part": 0, "mapid": anyMap}))
}

// Close implements store.Store. It does not wait long for a server that is away.
func (s *Store) Close() error { return disconnect(s.db.Client()) }

func disconnect(client *mongo.Client) error {
	ctx, cancel := context.WithTimeout(context.Background(), 250*time.Millisecond)
	defer cancel()
	return client.Disconnect(ctx)
}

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

// signed fits a sequence number, or a bound on one, into BSON's integer.
func signed(seq uint64) int64 { return int64(min(seq, math.MaxInt64)) }

func ascending(fields ...string) (keys bson.D) {
	for _, field := range fields {
		keys = append(keys, bson.E{Key: field, Value: 1})
	}
	return keys
}

// literal keeps a user's "$x" from being read as a field path in a pipeline.
func literal(value any) bson.M { return bson.M{"$literal": value} }
