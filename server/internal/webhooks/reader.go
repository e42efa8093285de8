package webhooks

import (
	"context"
	"errors"
	"time"

	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/store"
)

// windowBytes is about how much of a log is read ahead of its receiver.
const windowBytes = 64 << 10

var errRewritten = errors.New("the log has another record at that position")

// reader follows one map's log.
type reader struct {
	log   store.Log
	mapID string
	at    position
	gone  bool // the map has been deleted, and not made again
}

// read adds some of what is new to the queue, and reports whether there may be more.
func (r *reader) read(ctx context.Context, into *queue) (more bool, err error) {
	extent, err := r.log.Extent(ctx, r.mapID)
	if err != nil {
		return false, err
	}
	skip := func(kind string, to uint64, at int64) (bool, error) {
		r.at = position{Seq: to}
		into.push(&news{position: position{to, at}, kind: kind})
		return true, nil
	}
	switch r.gone = extent.End == extent.Deleted; {
	case r.at.Seq < extent.Deleted:
		return skip(mapDeleted, extent.Deleted, 0)
	case r.at.Seq < extent.Start:
		return skip(mapGap, extent.Start, time.Now().UnixMilli())
	case r.at.Seq > extent.End:
		return skip(mapGap, extent.End, time.Now().UnixMilli())
	}
	w := &window{Log: r.log}
	if r.at.Seq > extent.Start {
		w.expectedAt = r.at.At
	}
	_, err = journal.Read(ctx, w, r.mapID, r.at.Seq, journal.Now, func(e *state.Event) {
		if e.Seq == extent.Deleted+1 {
			into.push(&news{position: positionOf(e), kind: mapCreated})
		}
		into.add(e)
		r.at, w.progressed = positionOf(e), true
	})
	if errors.Is(err, errRewritten) {
		return skip(mapGap, extent.End, time.Now().UnixMilli())
	}
	return w.full(), err
}

// window is a log whose scan ends early, though never before a whole group has been read.
type window struct {
	store.Log
	expectedAt int64 // of the record that the scan starts after; zero if unknown
	bytes      int
	progressed bool
}

func (w *window) full() bool { return w.progressed && w.bytes >= windowBytes }

func (w *window) Scan(ctx context.Context, mapID string, after, until uint64, visit func(store.Record) error) error {
	from := after
	if w.expectedAt != 0 {
		from--
	}
	return w.Log.Scan(ctx, mapID, from, until, func(record store.Record) error {
		switch {
		case record.Seq == after && record.At != w.expectedAt:
			return errRewritten
		case record.Seq == after:
			return nil
		case w.full():
			return store.ErrStop
		}
		w.bytes += len(record.Data)
		return visit(record)
	})
}
