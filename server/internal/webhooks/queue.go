package webhooks

import (
	"time"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
)

// rest is how long an object must lie still for its move to count as finished.
const rest = time.Second

// queue is a map's news in the order of its log. A text client drags with a stream of moves that has no end mark,
// so a move waits at the front until it is known to be the last.
type queue struct {
	items  []*item
	moving map[string]map[string]*item // by user and object: the moves that a later one may replace
	latest int64                       // the time of the last event
}

type item struct {
	*news
	readAt         time.Time
	open, replaced bool
}

func (q *queue) push(n *news) *item {
	q.items = append(q.items, &item{news: n, readAt: time.Now()})
	return q.items[len(q.items)-1]
}

func (q *queue) add(e *state.Event) {
	if q.latest = e.At; e.Silent {
		return
	}
	user, n := e.User(), describe(e)
	move, moves := e.Command.(*protocol.AssetMove)
	if !moves || n == nil {
		for _, earlier := range q.moving[user] {
			earlier.open = false
		}
		if delete(q.moving, user); n != nil {
			q.push(n)
		}
		return
	}
	if q.moving[user] == nil {
		q.moving[user] = map[string]*item{}
	}
	if earlier := q.moving[user][move.Object]; earlier != nil {
		earlier.open, earlier.replaced = false, !q.rested(earlier)
	}
	added := q.push(n)
	added.open, q.moving[user][move.Object] = true, added
}

func (q *queue) rested(move *item) bool {
	return max(q.latest-move.At, move.At-q.latest) >= rest.Milliseconds()
}

// front returns the news that is ready, if any. A move that nothing has followed in the
// log is ready once that has been read to its end, at or after the time that is due.
func (q *queue) front(readToEnd time.Time) (ready *news, due time.Time) {
	for len(q.items) > 0 && q.items[0].replaced {
		q.pop()
	}
	if len(q.items) == 0 {
		return nil, time.Time{}
	}
	first := q.items[0]
	if due = first.readAt.Add(rest); first.open && !q.rested(first) && readToEnd.Before(due) {
		return nil, due
	}
	return first.news, time.Time{}
}

func (q *queue) pop() { q.items[0], q.items = nil, q.items[1:] }
