package mongostore

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"github.com/mapweave/mapweave/store"
)

// format says how the database may be used.
type format struct {
	Version   int
	Migrating bool
	Filling   string // a random token of the Fill that is at work, or was cut short
}

var isFormat = bson.M{"_id": "format"}

func (s *database) readFormat(ctx context.Context) (found format, err error) {
	ctx, cancel := context.WithTimeout(ctx, 3*connectTimeout)
	defer cancel()
	err = s.meta.FindOneAndUpdate(ctx, isFormat, bson.M{"$setOnInsert": bson.M{"version": store.Format}}, upsertAndReturn()).Decode(&found)
	if err == nil && found.Version != 1 && found.Version != store.Format {
		err = fmt.Errorf("it has format %d and this version reads format %d: use a newer Mapweave", found.Version, store.Format)
	}
	return found, err
}

// awaitNoNodes gives a server that was killed the time to lapse.
func awaitNoNodes(ctx context.Context, nodes *mongo.Collection, what string) error {
	for patience := time.Now().Add(store.LeaseTTL + time.Second); ; {
		alive, err := liveNodes(ctx, nodes)
		if err != nil || len(alive) == 0 {
			return err
		}
		if time.Now().After(patience) {
			return fmt.Errorf("%s is running on it (%s): stop that first", what, strings.Join(alive, ", "))
		}
		select {
		case <-time.After(100 * time.Millisecond):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

const (
	oldNodes    = "mapweave_nodes"
	olderServer = "an older Mapweave"
)

func (s *database) refuseOldStarts(ctx context.Context) error {
	if err := awaitNoNodes(ctx, s.db.Collection(oldNodes), olderServer); err != nil {
		return err
	}
	_, err := s.meta.UpdateOne(ctx, bson.M{"_id": "format", "version": 1}, bson.M{"$set": bson.M{"version": store.Format, "migrating": true}})
	return err
}

// refuseOldHeartbeats stops an old server that is running unseen, since it has no map open, from ever opening one.
func (s *database) refuseOldHeartbeats(ctx context.Context) error {
	const namespaceExists = 48
	nodes := s.db.Collection(oldNodes)
	for {
		if err := awaitNoNodes(ctx, nodes, olderServer); err != nil {
			return err
		}
		if err := nodes.Drop(ctx); err != nil { // changing its validator would need more than readWrite
			return err
		}
		err := s.db.CreateCollection(ctx, oldNodes, options.CreateCollection().SetValidator(bson.M{"needs a newer Mapweave": true}))
		if failure, ok := errors.AsType[mongo.CommandError](err); !ok || failure.Code != namespaceExists {
			return err
		}
	}
}
