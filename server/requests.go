package server

import (
	"cmp"
	"slices"
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/cluster"
	"github.com/mapweave/mapweave/server/owner"
)

const (
	firstResend = 300 * time.Millisecond
	lastResend  = 8 * firstResend
)

// request waits for the owner's answer. It outlives a change of owner, and its serial keeps it from counting twice.
type request struct {
	owner.Request
	session  *session // nil if no player asked
	received time.Time
	early    bool // it has been answered ahead of the log
	resolved func(*owner.Answer)
}

// requests is a room's side of its talk with the owner.
type requests struct {
	edge       uint64
	numbered   uint64
	unanswered []*request
	forwarded  int // how many of them the owner has been sent
	resendAt   time.Time
	resendWait time.Duration
	outgoing   []owner.Request
}

func (r *room) submit(q *request) {
	r.numbered++
	q.Number = r.numbered
	r.unanswered = append(r.unanswered, q)
	if q.session != nil {
		q.session.waiting++
	}
}

// askAgain starts over with a new owner. A join that has run its course is left out: it would take over again.
func (r *room) askAgain() {
	r.unanswered = slices.DeleteFunc(r.unanswered, func(q *request) bool {
		return q.Seat != nil && r.sessions[q.Client] != q.session
	})
	r.forwarded, r.resendWait = 0, firstResend
}

// exchange passes requests to the owner and, if that is here, takes its answers, which may lead to more requests.
func (r *room) exchange() {
	if r.owner == nil {
		r.forwardOverBus()
		return
	}
	for at := r.moment(); r.owner != nil; {
		if r.forwarded < len(r.unanswered) {
			r.owner.Receive(r.nextForward(), at)
			clear(r.outgoing)
		}
		r.commit()
		if !r.owner.Ready(at.StoreAway) {
			return
		}
		r.publish(r.owner.Release(at.StoreAway), false)
	}
}

func (r *room) forwardOverBus() {
	if len(r.unanswered) == 0 || r.server.bus == nil || r.ownerNode == "" {
		return
	}
	if r.forwarded > 0 && !r.now.Before(r.resendAt) {
		r.forwarded, r.resendWait = 0, min(2*r.resendWait, lastResend)
	}
	if r.forwarded == 0 {
		r.resendAt = r.now.Add(r.resendWait)
	}
	if r.forwarded < len(r.unanswered) {
		r.server.bus.Send(cluster.Node(r.ownerNode), r.nextForward())
		clear(r.outgoing)
	}
	r.wakeAt(r.resendAt)
}

// nextForward is valid until the next call.
func (r *room) nextForward() *owner.Forward {
	f := &owner.Forward{Map: r.id, Node: r.server.cfg.NodeName, Edge: r.edge, Oldest: r.numbered + 1}
	if len(r.unanswered) > 0 {
		f.Oldest = r.unanswered[0].Number
	}
	if r.forwarded > 0 {
		f.After = r.unanswered[r.forwarded-1].Number
	}
	if r.outgoing = r.outgoing[:0]; cap(r.outgoing) > keptLetters {
		r.outgoing = nil
	}
	for _, q := range r.unanswered[r.forwarded:] {
		r.outgoing = append(r.outgoing, q.Request)
	}
	f.Requests, r.forwarded = r.outgoing, len(r.unanswered)
	return f
}

func (r *room) answered(answer *owner.Answer, early bool) {
	at, found := 0, len(r.unanswered) > 0 && r.unanswered[0].Number == answer.Number
	if !found {
		at, found = slices.BinarySearchFunc(r.unanswered, answer.Number, func(q *request, n uint64) int { return cmp.Compare(q.Number, n) })
	}
	if !found {
		return
	}
	q := r.unanswered[at]
	if !early {
		r.resolve(at)
	}
	if q.resolved != nil && !early {
		q.resolved(answer)
	}
	if s := q.session; s != nil {
		if !q.early {
			r.answerPlayer(s, q, answer)
		}
		if !early {
			r.afterAnswer(s, q, at == 0)
		}
	}
	q.early = true
}

func (r *room) resolve(at int) {
	if at == 0 {
		r.unanswered[0], r.unanswered = nil, r.unanswered[1:]
		r.resendWait, r.resendAt = firstResend, r.now.Add(firstResend)
	} else {
		r.unanswered = slices.Delete(r.unanswered, at, at+1)
	}
	if at < r.forwarded {
		r.forwarded--
	}
}

func (r *room) answerPlayer(s *session, q *request, answer *owner.Answer) {
	if join, ok := q.Command.(*protocol.PlayerJoin); ok {
		if !q.Reseat {
			r.joinAnswered(s, join, answer.Refusal)
		}
		return
	}
	if r.sessions[s.client] != s {
		return
	}
	switch {
	case answer.Refusal != nil:
		r.refuse(s, q.Command, q.Serial, answer.Refusal)
		if answer.Refusal.Code == commands.ErrNotJoined.Code && s.avatar != nil {
			// The log has lost a join that was answered during an outage.
			r.end(s, &protocol.PlayerLeave{Header: r.header(s.user)}, true)
		}
	case s.avatar == nil:
	case q.Command.ID() == protocol.IDMapReady:
		r.replay(s, q.Command)
	case answer.Pass, answer.Echo && s.isText():
		r.enqueue(s, &notice{packet: q.Command})
	case q.Command.ID() == protocol.IDAssetMove:
		r.noteMove(q.received)
	}
}

func (r *room) afterAnswer(s *session, q *request, inOrder bool) {
	s.waiting--
	if c := s.binary; c != nil {
		c.answered = max(c.answered, q.Serial)
		if inOrder && q.Serial > c.done || s.waiting == 0 && c.answered > c.done {
			c.done, c.owesDone = q.Serial, true
			if s.waiting == 0 {
				c.done = c.answered
			}
			r.markBusy(s)
		}
	}
	if s.waiting < mergeMovesAt {
		r.submitHeldMove(s)
	}
	s.echoMoves = s.echoMoves && s.waiting > 0
}
