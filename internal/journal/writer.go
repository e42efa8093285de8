package journal

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/mapweave/mapweave/store"
)

const (
	// MaxRun is the most records that one map should submit at once, so that others wait little behind it.
	MaxRun = 4096

	maxCommit      = 4 * MaxRun
	attemptTimeout = 5 * time.Second
	retryPause     = 100 * time.Millisecond
)

// Writer commits the runs of all maps in groups: whatever arrives during one commit goes into the next.
type Writer struct {
	log       store.Log
	health    *Health
	committed func(took time.Duration)

	mu      sync.Mutex
	waiting []submission
	wake    chan struct{}
}

type submission struct {
	run  store.Run
	done func(fenced bool)
}

// NewWriter returns a writer that calls committed after each commit.
func NewWriter(log store.Log, health *Health, committed func(took time.Duration)) *Writer {
	return &Writer{log: log, health: health, committed: committed, wake: make(chan struct{}, 1)}
}

// Submit never blocks. Done is called on the writer's goroutine once the run is
// durable, or has met another writer's record. Until then the writer keeps trying.
func (w *Writer) Submit(run store.Run, done func(fenced bool)) {
	w.mu.Lock()
	w.waiting = append(w.waiting, submission{run, done})
	w.mu.Unlock()
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

// Run commits until the context ends.
func (w *Writer) Run(ctx context.Context) {
	for ctx.Err() == nil {
		if group := w.take(); len(group) > 0 {
			w.commit(ctx, group)
			continue
		}
		select {
		case <-w.wake:
		case <-ctx.Done():
		}
	}
}

func (w *Writer) take() (group []submission) {
	w.mu.Lock()
	defer w.mu.Unlock()
	records, taken := 0, make(map[string]bool, len(w.waiting))
	w.waiting = slices.DeleteFunc(w.waiting, func(s submission) bool {
		if records >= maxCommit || taken[s.run.Map] {
			return false
		}
		group, records, taken[s.run.Map] = append(group, s), records+len(s.run.Records), true
		return true
	})
	return group
}

func (w *Writer) commit(ctx context.Context, group []submission) {
	runs := make([]store.Run, len(group))
	for i, s := range group {
		runs[i] = s.run
	}
	started := time.Now()
	var fenced []string
	for {
		err := w.health.Watch(Appends, func() (err error) {
			attempt, cancel := context.WithTimeout(ctx, attemptTimeout)
			defer cancel()
			fenced, err = w.log.Append(attempt, runs)
			return err
		})
		if err == nil {
			break
		}
		select {
		case <-time.After(retryPause):
		case <-ctx.Done():
			return
		}
	}
	w.committed(time.Since(started))
	for _, s := range group {
		s.done(slices.Contains(fenced, s.run.Map))
	}
}
