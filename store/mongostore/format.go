package mongostore

import (
	"context"
	"fmt"
	"strings"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"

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
