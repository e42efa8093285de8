package journal

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/mapweave/mapweave/store"
)

const (
	// MaxRun is the most records that one map should submit at once, so that others wait little behind it.
	MaxRun = 4096

	maxCommit      = 4 * MaxRun
	attemptTimeout = 5 * time.Second // and a second for each megabyte
	maxCommitBytes = 8 << 20
	maxFailures    = 3
	retryPause     = 100 * time.Millisecond
)

// ErrFenced means that the log is not as its writer left it: another has written to it, or it has become shorter.
var ErrFenced = errors.New("the map's log has changed under its writer")

// Writer commits the runs of all maps in groups: whatever arrives during one commit goes into the next.
type Writer struct {
	log       store.Store
	health    *Health
	committed func(took time.Duration)

	mu      sync.Mutex
	waiting []submission
	wake    chan struct{}
}

type submission struct {
	run   store.Run
	bytes int
	done  func(error)
}

// NewWriter returns a writer that calls committed after each commit.
func NewWriter(log store.Store, health *Health, committed func(took time.Duration)) *Writer {
	return &Writer{log: log, health: health, committed: committed, wake: make(chan struct{}, 1)}
}

// Submit never blocks. Done is called on the writer's goroutine: with nil once the run
// is durable, with ErrFenced, or with an error that only this map has. After an error,
// a prefix of the run may be stored. While the store is away, the writer keeps trying.
func (w *Writer) Submit(run store.Run, done func(error)) {
	bytes := 0
	for _, record := range run.Records {
		bytes += len(record.Data)
	}
	w.mu.Lock()
	w.waiting = append(w.waiting, submission{run, bytes, done})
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
	records, bytes, taken := 0, 0, make(map[string]bool, len(w.waiting))
	w.waiting = slices.DeleteFunc(w.waiting, func(s submission) bool {
		if records >= maxCommit || bytes >= maxCommitBytes || taken[s.run.Map] {
			return false
		}
		group, records, taken[s.run.Map] = append(group, s), records+len(s.run.Records), true
		bytes += s.bytes
		return true
	})
	return group
}

// commit tries the group until the store takes it. While the store works and the group
// still fails, each run is tried alone, and one that keeps failing is given up.
func (w *Writer) commit(ctx context.Context, group []submission) {
	started := time.Now()
	for failures := 0; ; {
		fenced, err := w.attempt(ctx, group)
		if err == nil {
			w.committed(time.Since(started))
			for _, s := range group {
				if slices.Contains(fenced, s.run.Map) {
					s.done(ErrFenced)
				} else {
					s.done(nil)
				}
			}
			return
		}
		if failures++; errors.Is(err, context.DeadlineExceeded) || !w.storeWorks(ctx) {
			failures = 0
		}
		if failures > 0 && len(group) > 1 {
			w.commit(ctx, group[:len(group)/2])
			w.commit(ctx, group[len(group)/2:])
			return
		}
		if failures == maxFailures {
			_ = w.health.Watch(Appends, func() error { return nil }) // the fault is not the store's
			group[0].done(fmt.Errorf("the store does not take the map's records: %w", err))
			return
		}
		select {
		case <-time.After(retryPause):
		case <-ctx.Done():
			return
		}
	}
}

func (w *Writer) attempt(ctx context.Context, group []submission) (fenced []string, err error) {
	runs, bytes := make([]store.Run, len(group)), 0
	for i, s := range group {
		runs[i], bytes = s.run, bytes+s.bytes
	}
	ctx, cancel := context.WithTimeout(ctx, attemptTimeout+time.Duration(bytes>>20)*time.Second)
	defer cancel()
	err = w.health.Watch(Appends, func() error {
		fenced, err = w.log.Append(ctx, runs)
		return err
	})
	return fenced, err
}

func (w *Writer) storeWorks(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, AwayAfter)
	defer cancel()
	return w.log.Ping(ctx) == nil
}
