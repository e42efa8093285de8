package operator

import (
	"context"
	"errors"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/history"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/revert"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/scene"
)

// revertAttempts allows for players who edit the same objects while a revert is worked out.
const revertAttempts = 5

// Beginning is the oldest moment that a map's history still has.
var Beginning = journal.AtSeq(0)

// RevertReport says what a revert did, and what it left.
type RevertReport struct {
	commands.Report
	Left   []revert.Left
	Pruned bool // it was asked to go back to the beginning, which Retention has taken
}

// Revert takes back what a user has changed since a moment, and keeps everyone else's work.
func (s *Scenes) Revert(ctx context.Context, mapID, user string, since journal.Moment) (RevertReport, error) {
	return s.revert(ctx, mapID, user, since, s.replace)
}

// TryRevert says what Revert would do.
func (s *Scenes) TryRevert(ctx context.Context, mapID, user string, since journal.Moment) (RevertReport, error) {
	return s.revert(ctx, mapID, user, since, s.try)
}

// Reverted returns the scene as Revert would leave it.
func (s *Scenes) Reverted(ctx context.Context, mapID, user string, since journal.Moment) (Scene, error) {
	now, plan, err := s.planRevert(ctx, mapID, user, since)
	after := scene.New()
	for _, o := range append(append(now.Objects, &scene.Object{Properties: now.Properties}), plan.Objects...) {
		after.Put(o)
	}
	return Scene{now.Seq, now.At, after.Objects(), after.Properties()}, err
}

func (s *Scenes) revert(ctx context.Context, mapID, user string, since journal.Moment, replace replacer) (RevertReport, error) {
	extent, err := s.maps.store.Extent(ctx, mapID)
	if err != nil {
		return RevertReport{}, err
	}
	for attempt := 1; ; attempt++ {
		now, plan, err := s.planRevert(ctx, mapID, user, since)
		if err != nil {
			return RevertReport{}, err
		}
		report, err := replace(ctx, mapID, &commands.Replacement{Objects: plan.Objects, Cause: state.ByRevert, Partial: true, Unchanged: now.Seq})
		if attempt == revertAttempts || !errors.Is(err, commands.ErrChangedSince) {
			return RevertReport{report, plan.Left, since == Beginning && extent.Start > extent.Deleted}, err
		}
	}
}

func (s *Scenes) planRevert(ctx context.Context, mapID, user string, since journal.Moment) (Scene, revert.Plan, error) {
	after, err := s.past.start(ctx, mapID, since)
	if err != nil {
		return Scene{}, revert.Plan{}, err
	}
	now, err := readNow(ctx, s.maps, mapID, (*state.State).Clone)
	if err != nil {
		return Scene{}, revert.Plan{}, err
	}
	plan, err := s.past.history.PlanRevert(ctx, mapID, now, user, after)
	return sceneOf(now), plan, err
}

// start is position, but a time before the map was made stands for its beginning.
func (p *Past) start(ctx context.Context, mapID string, since journal.Moment) (uint64, error) {
	if since == Beginning {
		return 0, nil
	}
	seq, err := p.position(ctx, mapID, since)
	if extent, _ := p.maps.store.Extent(ctx, mapID); err == nil && seq < extent.Start {
		return 0, ErrPruned
	}
	if errors.Is(err, history.ErrBeforeMap) {
		return 0, nil
	}
	return seq, err
}
