package mongostore

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"

	"github.com/mapweave/mapweave/store"
)

const (
	undoTimeout    = time.Minute
	ownWritesCheck = 20 * time.Millisecond
)

// Fill lets fill write to an empty database, which gets new constants. If fill fails, the
// database is emptied again. If the process is killed, Open refuses it until a Fill has succeeded.
func Fill(ctx context.Context, url, database string, log *slog.Logger, fill func(store.Store) error) error {
	s, found, err := open(ctx, url, database, log)
	if err != nil {
		return err
	}
	defer s.Close()
	if found.Filling == "" {
		err = s.checkEmpty(ctx)
	}
	if err == nil {
		err = awaitNoNodes(ctx, s.nodes, "a server")
	}
	if err != nil {
		return fmt.Errorf("cannot fill the MongoDB database %q: %w", s.db.Name(), err)
	}

	own := bson.M{"filling": rand.Text()}
	if _, err := s.meta.UpdateOne(ctx, isFormat, bson.M{"$set": own}); err != nil {
		return err
	}
	if err = s.wipe(ctx, log); err == nil {
		err = fill(bulkStore{s})
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), undoTimeout)
	defer cancel()
	if mark, failed := findOne(ctx, s.meta, own); mark == nil {
		return errors.Join(err, failed, errors.New("the database is not ready: another recover has begun, or this one must be run again"))
	}
	if err != nil {
		if failed := s.wipe(ctx, log); failed != nil {
			return errors.Join(err, failed)
		}
	}
	_, failed := s.meta.UpdateOne(ctx, own, bson.M{"$unset": own})
	return errors.Join(err, failed)
}

func (s *database) checkEmpty(ctx context.Context) error {
	ids, err := s.Maps(ctx)
	if err == nil && len(ids) > 0 {
		return fmt.Errorf("%w: it has %d maps", store.ErrNotEmpty, len(ids))
	}
	for _, other := range []selection{{s.log, isLegacy}, {s.creators, bson.M{}}, {s.documents, bson.M{}}} {
		found, failed := findOne(ctx, other.collection, other.filter)
		if err = errors.Join(err, failed); found != nil {
			return fmt.Errorf("%w: its collection %s has documents", store.ErrNotEmpty, other.collection.Name())
		}
	}
	return err
}

// awaitOwnWrites waits out what a Fill that was cut short has asked for. mongod carries on
// with a write whose client has gone, and would put its rows in the wiped database.
func (s *database) awaitOwnWrites(ctx context.Context) {
	question := bson.D{
		{Key: "currentOp", Value: 1}, {Key: "$ownOps", Value: true}, // which takes no privilege
		{Key: "appName", Value: appName}, {Key: "ns", Value: bson.Regex{Pattern: "^" + regexp.QuoteMeta(s.db.Name()+".")}},
	}
	for {
		var current struct{ Inprog []struct{} }
		if s.db.Client().Database("admin").RunCommand(ctx, question).Decode(&current) != nil || len(current.Inprog) == 0 {
			return // a service that does not tell must still be filled
		}
		time.Sleep(ownWritesCheck)
	}
}

func (s *database) wipe(ctx context.Context, log *slog.Logger) error {
	s.awaitOwnWrites(ctx)
	for _, collection := range []*mongo.Collection{s.log, s.creators, s.parts, s.snapshots, s.extents, s.documents, s.leases} {
		if err := collection.Drop(ctx); err != nil {
			return err
		}
	}
	return errors.Join(deleteAll(ctx, selection{s.meta, bson.M{"constant": bson.M{"$exists": true}}}), s.buildIndexes(ctx, log))
}
