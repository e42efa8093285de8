package filestore

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/mapweave/mapweave/store"
)

// Append implements store.Log. All runs and their grants go in one commit.
func (s *Store) Append(ctx context.Context, runs []store.Run) (fenced []string, err error) {
	maps := make([]string, len(runs))
	for i, run := range runs {
		maps[i] = run.Map
	}
	err = s.db.update(ctx, maps, func(c catalogue) (changes []change, err error) {
		for _, run := range runs {
			e := c.of(run.Map)
			if run.Records, err = s.unstored(e, run); err == nil {
				changes, err = s.writeRun(changes, e, run)
			}
			if errors.Is(err, errFenced) {
				fenced = append(fenced, run.Map)
			} else if err != nil {
				return nil, fmt.Errorf("map %q: %w", run.Map, err)
			}
		}
		return changes, nil
	})
	if err != nil {
		return nil, err
	}
	return fenced, nil
}

var errFenced = errors.New("fenced")

// unstored returns the records of a run that go after the log's end.
func (s *Store) unstored(e *entry, run store.Run) ([]store.Record, error) {
	if len(run.Records) == 0 {
		return nil, nil
	}
	previous, last := run.Records[0].Seq-1, min(run.Records[len(run.Records)-1].Seq, e.End)
	if previous < e.Start || previous > e.End {
		return nil, errFenced
	}
	// The records after this position, and up to last, must be the writer's own.
	after := previous
	if previous > e.Start && !run.Records[0].Pinned {
		after--
	}
	for after < last {
		part, _ := e.segmentAfter(after)
		if after+1 == part.last && part.writer == run.Writer && part.writer != 0 {
			after++ // nearly always, and without reading
			continue
		}
		err := s.scanSegment(run.Map, part, after, last, func(record stored) error {
			if after = record.Seq; record.writer != run.Writer {
				return errFenced
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return run.Records[last-previous:], nil
}

// writeRun puts the records in the map's segments, where they count once the changes that it adds are committed.
func (s *Store) writeRun(changes []change, e *entry, run store.Run) ([]change, error) {
	part := segment{size: segmentBytes}
	if len(e.segments) > 0 {
		part = e.segments[len(e.segments)-1]
	}
	mapOwner := ownerOf(run.Map)
	for records := run.Records; len(records) > 0; {
		if part.size >= segmentBytes {
			part = segment{file: s.db.files.fresh(), first: records[0].Seq}
		}
		write := numbered(writeFile, "", uint64(part.file), part.size)
		for ; len(records) > 0 && part.size+uint64(len(write.data)) < segmentBytes; records = records[1:] {
			write.data, part.last = mapOwner.appendRecord(write.data, run.Writer, &records[0]), records[0].Seq
			if grant := records[0].Grant; grant != nil {
				changes = append(changes, grantChange(run.Map, *grant))
			}
		}
		part.size, part.writer = part.size+uint64(len(write.data)), run.Writer
		changes = append(changes, write, part.change(run.Map))
		if err := s.db.files.write(os.O_CREATE, false, write); err != nil {
			return changes, err
		}
	}
	return changes, nil
}
