package operator

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/mapweave/mapweave/server/internal/tasks"
	"github.com/mapweave/mapweave/store"
)

const (
	indexEvery = 3 * time.Second
	sweepEvery = 10 * time.Minute
)

// Upkeep is the work on stored maps that nobody asks for.
type Upkeep struct {
	store   store.Store
	log     *slog.Logger
	indexer *indexer
	sweeps  []sweep
}

// sweep is a job that is done for every stored map now and then.
type sweep struct {
	name string
	do   func(ctx context.Context, mapID string, now time.Time) (done bool, err error)
}

// Run returns when the context ends.
func (u *Upkeep) Run(ctx context.Context) {
	var jobs sync.WaitGroup
	repeat := func(name string, every time.Duration, job func(context.Context) error) {
		jobs.Go(func() {
			for more := true; more; more = tasks.Sleep(ctx, every) {
				if err := tasks.Catch(func() error { return job(ctx) }); err != nil && ctx.Err() == nil {
					u.log.Warn("cannot "+name, "cause", err)
				}
			}
		})
	}
	repeat("index the history", indexEvery, u.indexer.run)
	if len(u.sweeps) > 0 {
		repeat("tidy the stored maps", sweepEvery, func(ctx context.Context) error { return u.Sweep(ctx, time.Now()) })
	}
	jobs.Wait()
}

// Sweep prunes and expires what is due. Trouble with one map does not stop it.
func (u *Upkeep) Sweep(ctx context.Context, now time.Time) error {
	maps, err := u.store.Maps(ctx)
	for _, s := range u.sweeps {
		count := 0
		for _, mapID := range maps {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if done, failed := s.do(ctx, mapID, now); failed != nil && err == nil && !errors.Is(failed, ErrNoMap) {
				err = fmt.Errorf("map %q: %w", mapID, failed)
			} else if done {
				count++
			}
		}
		if count > 0 {
			u.log.Info(s.name, "maps", count)
		}
	}
	return err
}
