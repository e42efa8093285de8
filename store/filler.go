package store

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
)

// ErrNotEmpty refuses to fill a store that has something to lose.
var ErrNotEmpty = errors.New("the store is not empty")

// A Filler appends when it holds this much.
const (
	fillRecords = 16 << 10
	fillBytes   = 4 << 20
)

// Filler writes a history that was made elsewhere to a map that has none.
// It takes records and snapshots in the order of their positions.
type Filler struct {
	ctx   context.Context
	to    Store
	run   Run
	bytes int
	end   uint64
}

// NewFiller returns a Filler whose writes all run under ctx.
func NewFiller(ctx context.Context, to Store, mapID string) *Filler {
	return &Filler{ctx: ctx, to: to, run: Run{Map: mapID, Writer: rand.Uint64()}}
}

// End returns the last position that it was given.
func (f *Filler) End() uint64 { return f.end }

// Creators writes the map's list.
func (f *Filler) Creators(list Creators) error { return f.to.SetCreators(f.ctx, f.run.Map, list) }

// Record adds the record after End.
func (f *Filler) Record(record Record) error {
	if record.Seq != f.end+1 {
		return fmt.Errorf("record %d of map %q comes after position %d", record.Seq, f.run.Map, f.end)
	}
	f.run.Records, f.end = append(f.run.Records, record), record.Seq
	if f.bytes += len(record.Data); f.bytes < fillBytes && len(f.run.Records) < fillRecords {
		return nil
	}
	return f.Flush()
}

// Snapshot adds a snapshot. If it lies beyond End, the history starts there.
func (f *Filler) Snapshot(snapshot Snapshot) error {
	if err := f.Flush(); err != nil {
		return err
	}
	f.end = max(f.end, snapshot.Seq)
	return f.to.SaveSnapshot(f.ctx, f.run.Map, snapshot)
}

// Flush appends the records that are waiting.
func (f *Filler) Flush() error {
	if len(f.run.Records) == 0 {
		return nil
	}
	fenced, err := f.to.Append(f.ctx, []Run{f.run})
	if err == nil && len(fenced) > 0 {
		return fmt.Errorf("something else is writing to map %q", f.run.Map)
	}
	f.run.Records, f.bytes = nil, 0
	return err
}
