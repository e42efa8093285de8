package mongostore

import (
	"context"
	"maps"
	"slices"
	"sync"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"github.com/mapweave/mapweave/store"
)

// maxTails bounds the memory. A forgotten tail costs its map one slower check.
const maxTails = 1 << 15

// tails remembers the last row that this process inserted in each map, since
// MongoDB finds many rows by _id several times faster than by map and position.
type tails struct {
	mu    sync.Mutex
	byMap map[string]tail
}

type tail struct {
	id          bson.ObjectID
	seq, writer uint64
}

func (t *tails) note(inserted map[string]tail) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.byMap == nil || len(t.byMap) > maxTails {
		t.byMap = map[string]tail{}
	}
	maps.Copy(t.byMap, inserted)
}

// split returns the runs that follow a remembered row, by that row's _id, and the others.
func (t *tails) split(runs []store.Run) (following map[bson.ObjectID]store.Run, others []store.Run) {
	t.mu.Lock()
	defer t.mu.Unlock()
	following = make(map[bson.ObjectID]store.Run, len(runs))
	for _, run := range runs {
		if last, known := t.byMap[run.Map]; known && last.writer == run.Writer && last.seq+1 == run.Records[0].Seq {
			following[last.id] = run
		} else {
			others = append(others, run)
		}
	}
	return following, others
}

// orphaned returns the maps whose remembered row is gone, as when the database has gone back to an older copy.
// It is asked after the runs were inserted, since the database could also go back between a look and the insert.
func (s *database) orphaned(ctx context.Context, following map[bson.ObjectID]store.Run) (fenced []string, err error) {
	ids := slices.Collect(maps.Keys(following))
	if len(ids) == 0 {
		return nil, nil
	}
	filter := bson.M{"_id": bson.M{"$in": ids}}
	if len(ids) == 1 {
		filter["_id"] = ids[0] // which needs no query plan
	}
	rows, err := findAll[bson.Raw](ctx, s.log, filter, options.Find().SetProjection(bson.M{"_id": 1}).SetBatchSize(int32(len(ids)+1)))
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		delete(following, row.Lookup("_id").ObjectID())
	}
	for _, run := range following {
		joins, err := s.joinsAfterAll(ctx, run, true)
		if err != nil {
			return nil, err
		}
		if !joins {
			fenced = append(fenced, run.Map)
		}
	}
	return fenced, nil
}
