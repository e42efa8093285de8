package backup

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"time"

	"github.com/klauspost/compress/zstd"

	"github.com/mapweave/mapweave/internal/inspect"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/store"
)

const windowBytes = 4 << 20

// Write copies a store that may be in use. Each map is as it was at one moment
// after the call began. If the store fails, the stream ends by saying so.
func Write(ctx context.Context, from store.Store, out io.Writer) error {
	if _, err := io.WriteString(out, heading); err != nil {
		return err
	}
	packed, err := zstd.NewWriter(out, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(windowBytes))
	if err != nil {
		return err
	}
	w := writer{ctx, from, bufio.NewWriterSize(packed, 64<<10)}
	last := entry{kind: theEnd, at: time.Now().UnixMilli()}
	if err = w.all(); err != nil {
		last = entry{kind: failure, key: err.Error()}
	}
	return cmp.Or(err, last.write(w.out), w.out.Flush(), packed.Close())
}

// writer leaves a failed write for the next record, or the end, to notice.
type writer struct {
	ctx  context.Context
	from store.Store
	out  *bufio.Writer
}

func (w writer) put(e entry) { _ = e.write(w.out) }

func (w writer) all() error {
	unread, legacyErr := w.from.LegacyMaps(w.ctx)
	ids, err := w.from.Maps(w.ctx)
	if err = errors.Join(legacyErr, err); err != nil {
		return err
	}
	for _, id := range append([]string{""}, ids...) {
		for err = w.oneMap(id); errors.Is(err, inspect.ErrChanged); err = w.oneMap(id) {
			w.put(entry{kind: voidMap})
		}
		if err != nil {
			return fmt.Errorf("map %q: %w", id, err)
		}
	}
	for _, id := range unread {
		w.put(entry{kind: leftOut, key: fmt.Sprintf("map %q is only in the old server's log, which the server imports when it starts", id)})
	}
	return nil
}

func (w writer) oneMap(id string) error {
	w.put(entry{kind: beginMap, key: id})
	// Documents come before the log, since they may name positions in it.
	documents, err := w.from.Documents(w.ctx, id, "")
	if errors.Is(err, store.ErrDamaged) {
		w.put(entry{kind: leftOut, key: err.Error()})
	} else if err != nil {
		return err
	}
	for _, d := range documents {
		w.put(entry{kind: document, key: d.Key, data: d.Value})
	}
	extent, lists, err := w.moment(id)
	if err != nil {
		return err
	}
	if list, listed := lists[id]; listed {
		w.put(entry{kind: adminEntry, key: list.Admin})
		for _, user := range list.Users {
			w.put(entry{kind: creatorEntry, key: user})
		}
	}
	if extent.Deleted > 0 && extent.Deleted == extent.Start && extent.End > extent.Start {
		empty := state.New()
		empty.Seq = extent.Start
		_ = w.Snapshot(empty.Capture()())
	}
	found, err := inspect.Walk(w.ctx, w.from, id, extent, w)
	for _, damage := range found.Damage {
		w.put(entry{kind: leftOut, key: damage.Error()})
	}
	if err == nil && found.Last.Seq < extent.End {
		w.put(entry{kind: leftOut, key: fmt.Sprintf("map %q ends at position %d, not %d", id, found.Last.Seq, extent.End)})
	}
	return err
}

// moment returns the log's extent, and the creator list as it then was.
func (w writer) moment(id string) (extent store.Extent, lists map[string]store.Creators, err error) {
	for {
		before := lists
		if lists, err = w.from.Creators(w.ctx, []string{id}); err != nil || before != nil && reflect.DeepEqual(before, lists) {
			return extent, lists, err
		}
		if extent, err = w.from.Extent(w.ctx, id); err != nil {
			return extent, nil, err
		}
	}
}

// Record implements inspect.Visitor.
func (w writer) Record(r store.Record) error {
	e := entry{kind: record, seq: r.Seq, at: r.At, data: r.Data}
	if r.Pinned {
		e.kind = pinnedRecord
	}
	return e.write(w.out)
}

// Snapshot implements inspect.Visitor.
func (w writer) Snapshot(s store.Snapshot) error {
	return entry{kind: snapshot, seq: s.Seq, at: s.At, data: s.Data}.write(w.out)
}
