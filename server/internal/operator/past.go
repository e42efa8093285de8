package operator

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/history"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/state"
)

const (
	momentPrefix  = "moment/"
	momentVersion = 1
)

// ErrMomentExists refuses to give one name to two moments.
var ErrMomentExists = &commands.Refusal{Code: "moment_exists", Reason: "the map already has a moment of this name"}

// NamedMoment is a moment that outlasts Retention, as a snapshot that pruning keeps.
type NamedMoment struct {
	Name string `json:"name"`
	Seq  uint64 `json:"seq"`
	At   int64  `json:"at"`
}

type storedMoment struct {
	Version int `json:"version"`
	NamedMoment
}

// Past is the history of maps, and their moments.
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

// Moments returns the map's named moments, the oldest first.
func (p *Past) Moments(ctx context.Context, mapID string) ([]NamedMoment, error) {
	if err := p.maps.mustExist(ctx, mapID); err != nil {
		return nil, err
	}
	documents, err := p.maps.store.Documents(ctx, mapID, momentPrefix)
	if err != nil {
		return nil, err
	}
	// A name is void without its snapshot, which a repair may have set aside.
	snapshots, err := p.maps.store.SnapshotPositions(ctx, mapID)
	var moments []NamedMoment
	for _, document := range documents {
		var stored storedMoment
		if json.Unmarshal(document.Value, &stored) != nil || stored.Version != momentVersion {
			return nil, fmt.Errorf("the document %q is not a moment of version %d", document.Key, momentVersion)
		}
		if slices.Contains(snapshots, stored.Seq) {
			moments = append(moments, stored.NamedMoment)
		}
	}
	slices.SortStableFunc(moments, func(a, b NamedMoment) int { return cmp.Compare(a.Seq, b.Seq) })
	return moments, err
}

// Moment returns the moment with a name.
func (p *Past) Moment(ctx context.Context, mapID, name string) (journal.Moment, error) {
	moments, err := p.Moments(ctx, mapID)
	if at := slices.IndexFunc(moments, func(m NamedMoment) bool { return m.Name == name }); at >= 0 {
		return journal.AtSeq(moments[at].Seq), err
	}
	return journal.Moment{}, cmp.Or(err, fmt.Errorf("%w: none is named %.200q", ErrNoMoment, name))
}

// NameMoment keeps a moment until it is forgotten.
func (p *Past) NameMoment(ctx context.Context, mapID, name string, at journal.Moment) error {
	if err := checkName(name); err != nil {
		return err
	}
	if _, err := p.Moment(ctx, mapID, name); err == nil {
		return ErrMomentExists
	} else if !errors.Is(err, ErrNoMoment) {
		return err
	}
	then, err := p.load(ctx, mapID, at)
	if err != nil {
		return err
	}
	if then.At == 0 {
		return fmt.Errorf("%w: the map had not begun", ErrNoMoment)
	}
	value, err := json.Marshal(storedMoment{momentVersion, NamedMoment{name, then.Seq, then.At}})
	if err == nil {
		err = p.maps.store.SaveSnapshot(ctx, mapID, then.Capture()())
	}
	if err != nil {
		return err
	}
	return p.maps.store.PutDocument(ctx, mapID, momentPrefix+name, value)
}

// ForgetMoment leaves a moment to Retention.
func (p *Past) ForgetMoment(ctx context.Context, mapID, name string) error {
	if _, err := p.Moment(ctx, mapID, name); err != nil {
		return err
	}
	return p.maps.store.DeleteDocument(ctx, mapID, momentPrefix+name)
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
