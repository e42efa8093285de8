package hooks

import (
	"context"
	"sync"

	"github.com/mapweave/mapweave/hook"
	"github.com/mapweave/mapweave/server/internal/tasks"
)

// mostBehind is how many changes of one map may wait for the Committed hook.
const mostBehind = 1 << 20

// Commits passes one map's edits to the Committed hook, in order. The zero value is ready.
type Commits struct {
	mu      sync.Mutex
	waiting []hook.Edit // the first is with the hook
	changes int
}

// Add never waits.
func (q *Commits) Add(edit hook.Edit, c *Caller, group *tasks.Group) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.changes > mostBehind {
		c.log.Error("the Committed hook is too far behind, and misses an edit", "map", edit.Map, "seq", edit.Seq)
		return
	}
	if q.waiting, q.changes = append(q.waiting, edit), q.changes+len(edit.Changes); len(q.waiting) == 1 {
		group.Go(func() {
			for more := true; more; {
				if group.Life.Err() != nil {
					c.log.Error("the server has stopped, and the Committed hook misses edits", "map", edit.Map, "from", edit.Seq)
					return
				}
				next := edit
				_ = c.Call(group.Life, "Committed", func(ctx context.Context) error {
					c.Committed(ctx, next)
					return nil
				})
				edit, more = q.advance()
			}
		})
	}
}

// Busy reports whether the hook has yet to hear an edit.
func (q *Commits) Busy() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.waiting) > 0
}

func (q *Commits) advance() (next hook.Edit, more bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.changes -= len(q.waiting[0].Changes)
	if q.waiting[0], q.waiting = (hook.Edit{}), q.waiting[1:]; len(q.waiting) == 0 {
		return next, false
	}
	return q.waiting[0], true
}
