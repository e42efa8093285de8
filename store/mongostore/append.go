package mongostore

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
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
	return s.urgent.append(ctx, runs)
}

func (s *database) append(ctx context.Context, runs []store.Run) ([]string, error) {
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
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(fenced...)))), s.finishGrants(ctx, granting...)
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

func (s *database) appendLane(ctx context.Context, runs []store.Run) (fenced []string, err error) {
	following, runs := s.tails.split(runs)
	if runs, fenced, err = s.joining(ctx, runs); err == nil {
		runs = slices.AppendSeq(runs, maps.Values(following))
		err = s.saveParts(ctx, runs)
	}
	if err != nil {
		return nil, err
	}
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
	orphaned, err := s.orphaned(ctx, following)
	return append(fenced, orphaned...), err
}

// insertSome stores the first records with one ordered insert, which stops at a
// taken position. It does not use InsertMany: after a write concern error that
// goes on to its next batch, and would leave a hole if the first were rolled back.
func (s *database) insertSome(ctx context.Context, runs []store.Run) (rest []store.Run, err error) {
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
	inserted := make(map[string]tail, len(runs))
	for index := 0; len(rest) > 0 && len(command) < maxInsertBytes; index++ {
		run := &rest[0]
		row := tail{bson.NewObjectID(), run.Records[0].Seq, run.Writer}
		command = appendRecord(command, index, row.id, run, &run.Records[0])
		if run.Records = run.Records[1:]; len(run.Records) == 0 {
			inserted[run.Map], rest = row, rest[1:]
		}
	}
	*buffer = endDocument(endDocument(command, documents), start)
	if err = s.db.RunCommand(ctx, bson.Raw(*buffer)).Err(); err == nil {
		s.tails.note(inserted)
	}
	return rest, err
}

// isOnlyDuplicate reports a duplicate key whose write concern was met. mongod
// then has waited until the document in the way was majority-committed.
func isOnlyDuplicate(err error) bool {
	failure, ok := errors.AsType[mongo.WriteException](err)
	return ok && failure.WriteConcernError == nil && mongo.IsDuplicateKeyError(err)
}
