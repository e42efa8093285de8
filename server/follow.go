package server

import (
	"errors"
	"time"

	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/server/owner"
)

// maxUnheard bounds the outcomes that wait for a repair. The log makes up for those that are dropped.
const maxUnheard = 4096

// following keeps a room's view in step with the log.
type following struct {
	unheard   []*owner.Outcome // waiting for the log to fill the gap before them
	repairing bool
	aheadOfLog

	resumedAt uint64 // the end of the log when the room opened
	heardMore bool   // in a cluster: text clients have heard events since that was last logged

	listChangedAt time.Time // when the creator list last changed by an event
}

// hear takes an outcome from the owner, or from a node that believes it is.
func (r *room) hear(outcome *owner.Outcome) {
	if outcome.Epoch > r.epoch {
		r.epoch = outcome.Epoch
		// The new log may give these positions to other events.
		clear(r.ahead)
		r.reconcileAt = r.now.Add(repeatTime)
		if r.owner == nil && outcome.Node == r.ownerNode {
			r.askAgain()
		}
		r.followNode(outcome.Node)
	}
	if outcome.Node == r.ownerNode {
		r.heardAt = r.now
	}
	if len(r.unheard) == maxUnheard && r.owner == nil {
		r.unheard = dropFirst(r.unheard)
	}
	r.unheard = append(r.unheard, outcome)
	r.catchUp()
}

func (r *room) catchUp() {
	for len(r.unheard) > 0 && !r.repairing {
		outcome := r.unheard[0]
		if outcome.Base > r.view.Seq {
			r.repair(outcome.Base)
			return
		}
		r.unheard = dropFirst(r.unheard)
		// What is durable is true whoever says it. The rest counts only from the present owner.
		current := outcome.Node == r.ownerNode && outcome.Epoch == r.epoch
		for _, item := range outcome.Items {
			switch {
			case item.Answer != nil:
				if current && item.Answer.Edge == r.edge {
					r.answered(item.Answer, item.Early)
				}
			case !item.Early:
				r.apply(item.Event)
			case current && item.Event.Seq > r.view.Seq && !r.ahead[item.Event.Seq]:
				r.enactAhead(item.Event)
			}
		}
	}
}

func (r *room) apply(e *state.Event) {
	if e.Seq <= r.view.Seq {
		return
	}
	r.view.Advance(e)
	if !r.heardAhead(e) {
		r.enact(e)
	}
}

// repair reads from the log what NATS has dropped, or what an earlier owner wrote and never told.
func (r *room) repair(until uint64) {
	r.repairing = true
	s, after := r.server, r.view.Seq
	s.tasks.Go(func() {
		ctx, cancel := s.whileStoreAnswers()
		defer cancel()
		var missed []*state.Event
		_, err := journal.Read(ctx, s.store, r.id, after, journal.AtSeq(until), func(e *state.Event) { missed = append(missed, e) })
		if err != nil || len(missed) == 0 {
			sleep(s.life, electionPause)
		}
		r.post(func() {
			r.repairing = false
			if errors.Is(err, journal.ErrPruned) {
				r.fault = err
				return
			}
			for _, e := range missed {
				r.apply(e)
			}
			r.catchUp()
		})
	})
}

// dropFirst keeps a queue's memory when it empties.
func dropFirst[T any](queue []T) []T {
	clear(queue[:1])
	if len(queue) == 1 {
		return queue[:0]
	}
	return queue[1:]
}
