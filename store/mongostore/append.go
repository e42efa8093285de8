package mongostore

import (
	"context"
	"errors"
	"slices"
	"sync"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
	"go.mongodb.org/mongo-driver/v2/x/bsonx/bsoncore"
	"golang.org/x/sync/errgroup"

	"github.com/mapweave/mapweave/store"
)

const (
	// mongod gives one insert one thread, so a large Append goes in lanes of whole runs.
	maxLanes       = 4
	minLaneRecords = 256

	maxInsertBytes = 2 << 20
)

var commandBuffers = sync.Pool{New: func() any { return new([]byte) }}

// Append implements store.Log.
func (s *Store) Append(ctx context.Context, runs []store.Run) ([]string, error) {
	lanes := splitIntoLanes(runs)
	fenced := make([][]string, len(lanes))
	var writes errgroup.Group
	for i, lane := range lanes {
		writes.Go(func() (err error) {
			fenced[i], err = s.appendLane(ctx, lane)
			return err
		})
	}
	if err := writes.Wait(); err != nil {
		return nil, err
	}

	// A pinned record is a new writer's first. It comes after any grant that the
	// writer before slipped in since the Claim, so that grant is finished here too.
	var granting []string
	for _, run := range runs {
		if slices.ContainsFunc(run.Records, func(r store.Record) bool { return r.Grant != nil || r.Pinned }) {
			granting = append(granting, run.Map)
		}
	}
	return slices.Concat(fenced...), s.finishGrants(ctx, granting...)
}

// splitIntoLanes copies the runs that have records.
func splitIntoLanes(runs []store.Run) (lanes [][]store.Run) {
	total := 0
	for _, run := range runs {
		total += len(run.Records)
	}
	room := 0
	for _, run := range runs {
		if len(run.Records) == 0 {
			continue
		}
		if room <= 0 {
			lanes, room = append(lanes, nil), max(minLaneRecords, total/maxLanes+1)
		}
		lanes[len(lanes)-1] = append(lanes[len(lanes)-1], run)
		room -= len(run.Records)
	}
	return lanes
}

func (s *Store) appendLane(ctx context.Context, runs []store.Run) (fenced []string, err error) {
	for len(runs) > 0 {
		rest, err := s.insertSome(ctx, runs)
		if isOnlyDuplicate(err) {
			var others []string
			rest, others, err = s.skipStored(ctx, runs, err)
			fenced = append(fenced, others...)
		}
		if err != nil {
			return nil, err
		}
		runs = rest
	}
	return fenced, nil
}

// insertSome stores the first records with one ordered insert, which stops at a
// taken position. It does not use InsertMany: after a write concern error that
// goes on to its next batch, and would leave a hole if the first were rolled back.
func (s *Store) insertSome(ctx context.Context, runs []store.Run) (rest []store.Run, err error) {
	concern, err := bson.Marshal(bson.M{"w": durableWrites(s.replicated).W, "j": true})
	if err != nil {
		return nil, err
	}
	buffer := commandBuffers.Get().(*[]byte)
	defer commandBuffers.Put(buffer)

	start, command := bsoncore.AppendDocumentStart((*buffer)[:0])
	command = bsoncore.AppendStringElement(command, "insert", s.log.Name())
	command = bsoncore.AppendBooleanElement(command, "ordered", true)
	command = bsoncore.AppendDocumentElement(command, "writeConcern", concern)
	documents, command := bsoncore.AppendArrayElementStart(command, "documents")
	rest = slices.Clone(runs)
	for index := 0; len(rest) > 0 && len(command) < maxInsertBytes; index++ {
		run := &rest[0]
		command = appendRecord(command, index, run, &run.Records[0])
		if run.Records = run.Records[1:]; len(run.Records) == 0 {
			rest = rest[1:]
		}
	}
	*buffer = endDocument(endDocument(command, documents), start)
	return rest, s.db.RunCommand(ctx, bson.Raw(*buffer)).Err()
}

// isOnlyDuplicate reports a duplicate key whose write concern was met. mongod
// then has waited until the document in the way was majority-committed.
func isOnlyDuplicate(err error) bool {
	failure, ok := errors.AsType[mongo.WriteException](err)
	return ok && failure.WriteConcernError == nil && mongo.IsDuplicateKeyError(err)
}

type position struct {
	Map string `bson:"mapid"`
	Seq uint64
}

// skipStored finds out, for all runs at once, who has their positions. It returns
// what is still to write, and the maps where another writer is in the way.
func (s *Store) skipStored(ctx context.Context, runs []store.Run, duplicate error) (rest []store.Run, fenced []string, err error) {
	writers, err := s.writersOf(ctx, runs)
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

func (s *Store) writersOf(ctx context.Context, runs []store.Run) (map[position]uint64, error) {
	var ranges bson.A
	for _, run := range runs {
		first, last := run.Records[0].Seq, run.Records[len(run.Records)-1].Seq
		ranges = append(ranges, bson.M{"mapid": run.Map, "seq": bson.M{"$gte": signed(first), "$lte": signed(last)}})
	}
	stored, err := findAll[struct {
		Position position `bson:",inline"`
		Writer   int64
	}](ctx, s.log, bson.M{"$or": ranges}, options.Find().SetProjection(bson.M{"_id": 0, "mapid": 1, "seq": 1, "writer": 1}))
	writers := make(map[position]uint64, len(stored))
	for _, record := range stored {
		writers[record.Position] = uint64(record.Writer)
	}
	return writers, err
}
