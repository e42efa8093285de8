// Package mongostore keeps the store in MongoDB, beside the data of the programs
// that share it. It needs no transactions. docs/storage.md describes the documents.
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

	"github.com/mapweave/mapweave/store"
)

// The sizes of the two pools of connections. However many maps are being loaded,
// MongoDB works on few at a time, and no commit or heartbeat waits behind them.
const (
	generalConnections = 8
	urgentConnections  = 2 * maxLanes
)

// Store is a store.Store in one MongoDB database.
type Store struct {
	*database           // all calls but the next three
	urgent    *database // Append, Heartbeat and Ping
	process   process
}

// database is the collections, through one pool of connections.
type database struct {
	db         *mongo.Database
	replicated bool // not a lone mongod
	tails      tails

	log, creators                        *mongo.Collection // shared with other programs
	parts, snapshots, extents, documents *mongo.Collection
	leases, nodes, meta                  *mongo.Collection
}

var _ store.Store = (*Store)(nil)

// Open connects, builds the indexes that are missing, and migrates a database of
// format 1. Only ctx limits that work. No error holds the URL's password.
func Open(ctx context.Context, url, database string, log *slog.Logger) (*Store, error) {
	s, found, err := open(ctx, url, database, log)
	if err == nil && found.Filling != "" {
		_ = s.Close()
		return nil, fmt.Errorf("cannot use the MongoDB database %q: `mapweave recover` is filling it, or was cut short and must be run again", s.db.Name())
	}
	return s, err
}

func open(ctx context.Context, url, name string, log *slog.Logger) (s *Store, found format, err error) {
	s = &Store{process: thisProcess()}
	if s.database, err = dial(ctx, url, name, generalConnections); err != nil {
		return nil, found, err
	}
	if s.urgent, err = dial(ctx, url, s.db.Name(), urgentConnections); err != nil {
		_ = disconnect(s.db.Client())
		return nil, found, err
	}
	if found, err = s.readFormat(ctx); err == nil {
		err = s.buildIndexes(ctx, log)
	}
	if err == nil && (found.Version == 1 || found.Migrating) {
		err = s.migrate(ctx, log)
	}
	if err != nil {
		_ = s.Close()
		return nil, found, fmt.Errorf("cannot use the MongoDB database %q: %w", s.db.Name(), err)
	}
	return s, found, nil
}

func dial(ctx context.Context, url, name string, connections uint64) (*database, error) {
	client, replicated, err := connect(ctx, url, connections)
	if err != nil {
		return nil, err
	}
	if name, err = chooseDatabase(ctx, client, url, name); err != nil {
		_ = disconnect(client)
		return nil, err
	}
	db := client.Database(name, options.Database().SetWriteConcern(durableWrites(replicated)))
	return &database{
		db: db, replicated: replicated,
		log: db.Collection("log"), creators: db.Collection("creators"),
		parts: db.Collection("mapweave_parts"), snapshots: db.Collection("mapweave_snapshots"),
		extents: db.Collection("mapweave_extents"), documents: db.Collection("mapweave_documents"),
		leases: db.Collection("mapweave_leases"), nodes: db.Collection("mapweave_lives"), meta: db.Collection("mapweave_meta"),
	}, nil
}

// barrier makes a write of no meaning. Once that is acknowledged, the server
// that took it was the true primary, and all that it held before is durable.
func (s *database) barrier(ctx context.Context) error {
	_, err := s.meta.UpdateByID(ctx, "barrier", bson.M{"$inc": bson.M{"count": int64(1)}}, options.UpdateOne().SetUpsert(true))
	return err
}

// catchUp makes the reads that follow see every acknowledged write, which those of a deposed primary would not.
func (s *database) catchUp(ctx context.Context) error {
	if !s.replicated {
		return nil
	}
	return s.barrier(ctx)
}

// Ping makes a write, since a primary that has lost its majority still answers reads.
func (s *Store) Ping(ctx context.Context) error { return s.urgent.barrier(ctx) }

// Close implements store.Store. It does not wait long for a server that is away.
func (s *Store) Close() error {
	return errors.Join(disconnect(s.db.Client()), disconnect(s.urgent.db.Client()))
}

func disconnect(client *mongo.Client) error {
	ctx, cancel := context.WithTimeout(context.Background(), 250*time.Millisecond)
	defer cancel()
	return client.Disconnect(ctx)
}
