package operator

import (
	"context"
	"fmt"
	"time"

	"github.com/mapweave/mapweave/internal/history"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/state"
)

// Past is the history of maps.
type Past struct {
	maps    *access
	history *history.History
}

// History returns up to limit lines before a log position, or before the end if that is zero.
func (p *Past) History(ctx context.Context, mapID string, before uint64, limit int) (history.Page, error) {
	return p.SearchHistory(ctx, mapID, history.Filter{}, before, limit)
}

// SearchHistory is History with only the lines that the filter picks.
func (p *Past) SearchHistory(ctx context.Context, mapID string, filter history.Filter, before uint64, limit int) (history.Page, error) {
	if err := p.maps.mustExist(ctx, mapID); err != nil {
		return history.Page{}, err
	}
	return p.history.Page(ctx, mapID, filter, before, limit)
}

// position refuses a moment that is outside the map's history.
func (p *Past) position(ctx context.Context, mapID string, at journal.Moment) (uint64, error) {
	if err := p.maps.mustExist(ctx, mapID); err != nil {
		return 0, err
	}
	extent, err := p.maps.store.Extent(ctx, mapID)
	switch {
	case err != nil:
		return 0, err
	case at.Seq != journal.Now.Seq && (at.Seq > extent.End || at.Seq < extent.Deleted):
		return 0, fmt.Errorf("%w: its positions run from %d to %d", ErrNoMoment, extent.Start, extent.End)
	case at.At == journal.Now.At:
		return min(at.Seq, extent.End), nil
	}
	seq, err := p.history.Position(ctx, mapID, at.At, time.Now())
	return min(seq, at.Seq), err
}

func (p *Past) load(ctx context.Context, mapID string, at journal.Moment) (*state.State, error) {
	seq, err := p.position(ctx, mapID, at)
	if err != nil {
		return nil, err
	}
	loaded, err := journal.Load(ctx, p.maps.store, mapID, journal.AtSeq(seq))
	return loaded.State, err
}
