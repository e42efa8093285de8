// Package tasks runs a node's background work, and ends it together.
package tasks

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"
)

const checkEvery = 200 * time.Millisecond

// ErrPanic is in the errors that Catch makes.
var ErrPanic = errors.New("panic")

// Group is goroutines with one lifetime.
type Group struct {
	// Life ends when End is called.
	Life context.Context
	End  context.CancelFunc
	sync.WaitGroup
}

// NewGroup returns a group that lives until End.
func NewGroup() *Group {
	g := &Group{}
	g.Life, g.End = context.WithCancel(context.Background())
	return g
}

// Until returns a context without a deadline, which ends once trouble gives a cause.
func (g *Group) Until(trouble func(now time.Time) error) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(g.Life)
	g.Go(func() {
		for Sleep(ctx, checkEvery) {
			if err := trouble(time.Now()); err != nil {
				cancel(err)
			}
		}
	})
	return ctx, func() { cancel(nil) }
}

// Sleep reports whether the whole time passed.
func Sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

// Catch turns a panic into an error, so that a bug costs one map and not the process.
func Catch(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v\n%s", ErrPanic, cause, debug.Stack())
		}
	}()
	return work()
}

// Bell wakes one goroutine. Rings that it has not answered count as one.
type Bell chan struct{}

// NewBell returns a bell that has not rung.
func NewBell() Bell { return make(Bell, 1) }

// Ring never blocks.
func (b Bell) Ring() {
	select {
	case b <- struct{}{}:
	default:
	}
}
