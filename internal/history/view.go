package history

import (
	"context"

	"github.com/mapweave/mapweave/store"
)

// view is a map's index at one time. Its stretches follow on from each other.
type view struct {
	shelf
	extent    store.Extent
	stretches []*stretch
}

func (v *view) end() uint64 {
	if len(v.stretches) == 0 {
		return v.extent.Start
	}
	return v.stretches[len(v.stretches)-1].To
}

// timeOf returns a record's stamp, or zero if the log does not have it.
func (v *view) timeOf(ctx context.Context, seq uint64) (at int64, err error) {
	err = v.store.Scan(ctx, v.mapID, seq-1, seq, func(r store.Record) error { at = r.At; return nil })
	return at, err
}

// firstTime returns the stamp of the oldest record that is kept, or zero.
func (v *view) firstTime(ctx context.Context) (int64, error) {
	return v.timeOf(ctx, v.extent.Start+1)
}

// sort keeps the stretches that follow on from the start of the log, as far as the log bears them out.
func (v *view) sort(ctx context.Context) (kept, dropped []*stretch, _ error) {
	end := v.extent.Start
	for _, s := range v.stretches {
		if s.To > end && s.To <= v.extent.End && s.From >= v.extent.Deleted && (s.From == end || len(kept) == 0 && s.From < end) {
			kept, end = append(kept, s), s.To
		} else {
			dropped = append(dropped, s)
		}
	}
	// A log that was cut back may since have grown past them, with other records.
	for ; len(kept) > 0; kept = kept[:len(kept)-1] {
		last := kept[len(kept)-1]
		if at, err := v.timeOf(ctx, last.To); err != nil || at == last.LastAt {
			return kept, dropped, err
		}
		dropped = append(dropped, last)
	}
	return nil, dropped, nil
}
