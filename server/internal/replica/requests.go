package replica

import (
	"cmp"
	"slices"
	"time"
)

// How long requests go unanswered before the owner is asked what it has of them.
const (
	firstQueryWait = 300 * time.Millisecond
	lastQueryWait  = 8 * firstQueryWait
)

// Pending is a request that waits for the owner's answer. It outlives a change of owner, and its serial keeps it from counting twice.
type Pending struct {
	Request
	Asker    Asker
	Received time.Time
	answered bool
}

// Asker is whoever waits for an answer.
type Asker interface {
	// Answered is called once. While the store is away, that may be before the request is logged.
	Answered(*Pending, *Answer)
	// Settled follows when the answer is final. Oldest says that every request before it is settled too.
	Settled(q *Pending, answer *Answer, oldest bool)
	// Present reports whether its join is still wanted. One that has run its course would take over again.
	Present() bool
}

// OnSettled is an Asker that wants only the final answer.
type OnSettled func(*Answer)

// Answered implements Asker.
func (OnSettled) Answered(*Pending, *Answer) {}

// Settled implements Asker.
func (call OnSettled) Settled(_ *Pending, answer *Answer, _ bool) { call(answer) }

// Present implements Asker.
func (OnSettled) Present() bool { return true }

// requests is what a replica has asked, and has no final answer to.
type requests struct {
	numbered  uint64
	pending   []*Pending
	forwarded int // how many of them the owner has been sent

	queries   uint64 // the number of the one whose Receipt counts
	queried   uint64 // the last request that had been sent by then
	queryAt   time.Time
	queryWait time.Duration
}

func (r *requests) add(q *Pending) {
	r.numbered++
	q.Number = r.numbered
	r.pending = append(r.pending, q)
}

// startOver prepares to ask a new owner.
func (r *requests) startOver() {
	r.pending = slices.DeleteFunc(r.pending, func(q *Pending) bool { return q.Seat != nil && q.Asker != nil && !q.Asker.Present() })
	r.forwarded, r.queryWait = 0, firstQueryWait
	r.queries++
}

func (r *requests) unsent() bool { return r.forwarded < len(r.pending) }

// answeredEarly reports whether any has been answered, but may yet fail to be logged.
func (r *requests) answeredEarly() bool {
	return slices.ContainsFunc(r.pending, func(q *Pending) bool { return q.answered })
}

// fill puts what the owner has not been sent into f, and a query if one is wanted or due.
func (r *requests) fill(f *Forward, query bool, now time.Time) {
	if f.Oldest = r.numbered + 1; len(r.pending) > 0 {
		f.Oldest = r.pending[0].Number
	}
	if r.forwarded == 0 {
		r.queryAt = now.Add(r.queryWait)
	} else if f.After = r.pending[r.forwarded-1].Number; r.queryDue(now) {
		r.queryWait = min(2*r.queryWait, lastQueryWait)
		query, r.queryAt = true, now.Add(r.queryWait)
	}
	for _, q := range r.pending[r.forwarded:] {
		f.Requests = append(f.Requests, q.Request)
	}
	if r.forwarded = len(r.pending); query {
		r.queries++
		f.Query, r.queried = r.queries, r.numbered
	}
}

func (r *requests) queryDue(now time.Time) bool { return r.forwarded > 0 && !now.Before(r.queryAt) }

// takeReceipt makes unsent what the owner lacks. Receipts for earlier queries would only make it go twice.
func (r *requests) takeReceipt(receipt Receipt) {
	if at, _ := r.find(receipt.Last + 1); receipt.Query == r.queries && receipt.Last < r.queried {
		r.forwarded = min(r.forwarded, at)
	}
}

func (r *requests) find(number uint64) (at int, found bool) {
	if len(r.pending) > 0 && r.pending[0].Number == number {
		return 0, true
	}
	return slices.BinarySearchFunc(r.pending, number, func(q *Pending, n uint64) int { return cmp.Compare(q.Number, n) })
}

func (r *requests) takeAnswer(answer *Answer, early bool, now time.Time) {
	at, found := r.find(answer.Number)
	if !found {
		return
	}
	q := r.pending[at]
	if !early {
		r.remove(at, now)
	}
	first := !q.answered
	if q.answered = true; q.Asker == nil {
		return
	}
	if first {
		q.Asker.Answered(q, answer)
	}
	if !early {
		q.Asker.Settled(q, answer, at == 0)
	}
}

func (r *requests) remove(at int, now time.Time) {
	if at == 0 {
		r.pending = dropFront(r.pending, 1)
		r.queryWait, r.queryAt = firstQueryWait, now.Add(firstQueryWait)
	} else {
		r.pending = slices.Delete(r.pending, at, at+1)
	}
	if at < r.forwarded {
		r.forwarded--
	}
}
