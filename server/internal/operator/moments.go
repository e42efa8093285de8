package operator

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/journal"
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

// NamedMoments is the named moments of maps.
type NamedMoments struct {
	maps *access
	past *Past
}

// Moments returns the map's named moments, the oldest first.
func (n *NamedMoments) Moments(ctx context.Context, mapID string) ([]NamedMoment, error) {
	if err := n.maps.mustExist(ctx, mapID); err != nil {
		return nil, err
	}
	documents, err := n.maps.store.Documents(ctx, mapID, momentPrefix)
	if err != nil {
		return nil, err
	}
	// A name is void without its snapshot, which a repair may have set aside.
	snapshots, err := n.maps.store.SnapshotPositions(ctx, mapID)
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
func (n *NamedMoments) Moment(ctx context.Context, mapID, name string) (journal.Moment, error) {
	moments, err := n.Moments(ctx, mapID)
	if at := slices.IndexFunc(moments, func(m NamedMoment) bool { return m.Name == name }); at >= 0 {
		return journal.AtSeq(moments[at].Seq), err
	}
	return journal.Moment{}, cmp.Or(err, fmt.Errorf("%w: none is named %.200q", ErrNoMoment, name))
}

// NameMoment keeps a moment until it is forgotten.
func (n *NamedMoments) NameMoment(ctx context.Context, mapID, name string, at journal.Moment) error {
	if err := checkName(name); err != nil {
		return err
	}
	if _, err := n.Moment(ctx, mapID, name); err == nil {
		return ErrMomentExists
	} else if !errors.Is(err, ErrNoMoment) {
		return err
	}
	then, err := n.past.load(ctx, mapID, at)
	if err != nil {
		return err
	}
	if then.At == 0 {
		return fmt.Errorf("%w: the map had not begun", ErrNoMoment)
	}
	value, err := json.Marshal(storedMoment{momentVersion, NamedMoment{name, then.Seq, then.At}})
	if err == nil {
		err = n.maps.store.SaveSnapshot(ctx, mapID, then.Capture()())
	}
	if err != nil {
		return err
	}
	return n.maps.store.PutDocument(ctx, mapID, momentPrefix+name, value)
}

// ForgetMoment leaves a moment to Retention.
func (n *NamedMoments) ForgetMoment(ctx context.Context, mapID, name string) error {
	if _, err := n.Moment(ctx, mapID, name); err != nil {
		return err
	}
	return n.maps.store.DeleteDocument(ctx, mapID, momentPrefix+name)
}
