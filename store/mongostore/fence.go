package mongostore

import (
	"context"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
	"go.mongodb.org/mongo-driver/v2/x/bsonx/bsoncore"

	"github.com/mapweave/mapweave/store"
)

type position struct {
	Map string `bson:"mapid"`
	Seq uint64
}

// skipStored finds out, for all runs at once, who has their positions. It returns
// what is still to write, and the maps where another writer is in the way.
func (s *database) skipStored(ctx context.Context, runs []store.Run, duplicate error) (rest []store.Run, fenced []string, err error) {
	writers, err := s.writersOf(ctx, runs, func(records []store.Record) any {
		return bson.M{"$gte": signed(records[0].Seq), "$lte": signed(records[len(records)-1].Seq)}
	})
	if err != nil {
		return nil, nil, err
	}
	explained := false
	for _, run := range runs {
		for len(run.Records) > 0 {
			writer, taken := writers[position{run.Map, run.Records[0].Seq}]
			if !taken {
				rest = append(rest, run)
				break
			}
			explained = true
			if writer != run.Writer {
				fenced = append(fenced, run.Map)
				break
			}
			run.Records = run.Records[1:]
		}
	}
	if !explained {
		return nil, nil, duplicate // some other unique index; trying again would never end
	}
	return rest, fenced, s.barrier(ctx) // a lone mongod shows a record before it is in the journal
}

// joining sorts the runs into those that go on from what the log holds, and the
// maps of the others. The unique index cannot do that: it allows a hole.
func (s *database) joining(ctx context.Context, runs []store.Run) (joined []store.Run, fenced []string, err error) {
	if len(runs) == 0 {
		return nil, nil, nil
	}
	writers, err := s.writersOf(ctx, runs, func(records []store.Record) any { return signed(records[0].Seq - 1) })
	if err != nil {
		return nil, nil, err
	}
	starts, err := s.startsOf(ctx, runs)
	for _, run := range runs {
		previous := run.Records[0].Seq - 1
		writer, follows := writers[position{run.Map, previous}]
		joins := previous == starts[run.Map] || previous > starts[run.Map] && follows && (run.Records[0].Pinned || writer == run.Writer)
		if !joins && err == nil {
			joins, err = s.joinsAfterAll(ctx, run, false)
		}
		if joins {
			joined = append(joined, run)
		} else {
			fenced = append(fenced, run.Map)
		}
	}
	return joined, fenced, err
}

// joinsAfterAll looks again before a writer is fenced: a new primary may have answered
// from an earlier time, and a snapshot that starts the log may not have been noted.
// It takes back what a fenced run has just inserted, and what an earlier try of it left after a hole.
func (s *database) joinsAfterAll(ctx context.Context, run store.Run, inserted bool) (bool, error) {
	extent, err := s.Extent(ctx, run.Map)
	previous := run.Records[0].Seq - 1
	if err != nil || previous <= extent.Start {
		return err == nil && previous == extent.Start, err
	}
	row, err := findOne(ctx, s.log, bson.M{"mapid": run.Map, "seq": signed(previous)})
	writer, _ := row.Lookup("writer").AsInt64OK()
	if err != nil || row != nil && (run.Records[0].Pinned || uint64(writer) == run.Writer) {
		return err == nil, err
	}
	if row != nil && !inserted {
		return false, nil
	}
	own := bson.M{"$gt": signed(previous), "$lte": signed(previous) + int64(len(run.Records))}
	return false, deleteAll(ctx, selection{s.log, bson.M{"mapid": run.Map, "seq": own, "writer": int64(run.Writer)}})
}

func (s *database) startsOf(ctx context.Context, runs []store.Run) (map[string]uint64, error) {
	var mapIDs []string
	for _, run := range runs {
		mapIDs = append(mapIDs, run.Map)
	}
	extents, err := findAll[bson.Raw](ctx, s.extents, bson.M{"_id": bson.M{"$in": mapIDs}})
	starts := map[string]uint64{}
	for _, extent := range extents {
		starts[mapIDOf(extent.Lookup("_id"))] = number(bsoncore.Document(extent), "start")
	}
	return starts, err
}

// writersOf returns who has written at the positions that seq selects for each run.
func (s *database) writersOf(ctx context.Context, runs []store.Run, seq func([]store.Record) any) (map[position]uint64, error) {
	var ranges bson.A
	for _, run := range runs {
		ranges = append(ranges, bson.D{{Key: "mapid", Value: run.Map}, {Key: "seq", Value: seq(run.Records)}})
	}
	stored, err := findAll[struct {
		Position position `bson:",inline"`
		Writer   int64
	}](ctx, s.log, bson.M{"$or": ranges}, options.Find().SetHint(recordsIndex).SetProjection(bson.M{"_id": 0, "mapid": 1, "seq": 1, "writer": 1}))
	writers := make(map[position]uint64, len(stored))
	for _, record := range stored {
		writers[record.Position] = uint64(record.Writer)
	}
	return writers, err
}
