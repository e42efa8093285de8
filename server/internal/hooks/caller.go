// Package hooks runs a program's hooks so that they can harm only their own requests.
package hooks

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"strings"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/hook"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/tasks"
)

// mostCalls bounds the goroutines of a hook that never returns.
const mostCalls = 50_000

var errFailed = &commands.Refusal{Code: "hook_failed", Reason: "the server's own rule failed, or took too long"}

// Caller is safe for concurrent use.
type Caller struct {
	hook.Hooks
	log   *slog.Logger
	calls chan struct{}
}

// NewCaller returns a caller of these hooks.
func NewCaller(hooks hook.Hooks, log *slog.Logger) *Caller {
	hooks.Timeout = cmp.Or(hooks.Timeout, hook.DefaultTimeout)
	return &Caller{Hooks: hooks, log: log, calls: make(chan struct{}, mostCalls)}
}

// Call waits for the named hook no longer than the timeout. What the hook has written may be read only if there is no refusal.
func (c *Caller) Call(ctx context.Context, name string, call func(context.Context) error) *commands.Refusal {
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	err, result := errors.New("too many calls have not returned"), make(chan error, 1)
	select {
	case c.calls <- struct{}{}:
		go func() {
			defer func() { <-c.calls }()
			result <- tasks.Catch(func() error { return call(ctx) })
		}()
		select {
		case err = <-result:
			if err == nil {
				return nil
			} else if !errors.Is(err, tasks.ErrPanic) && ctx.Err() == nil {
				reason := err.Error()
				return &commands.Refusal{Code: "denied", Reason: strings.ToValidUTF8(reason[:min(len(reason), protocol.MaxReason)], "")}
			}
		case <-ctx.Done():
			err = ctx.Err()
		}
	default:
	}
	c.log.Error("a hook failed", "hook", name, "cause", err)
	return errFailed
}
