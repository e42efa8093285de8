package server

import (
	"slices"
	"time"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
)

// repeatTime is how long other nodes get to ask a new owner for what the old one only announced.
const repeatTime = 3 * time.Second

// aheadOfLog is the joins, leaves and deselects that players have heard while the store
// was away. After a change of owner they are logged at other positions, or never.
type aheadOfLog struct {
	logged      *state.State    // the view without them; nil unless there have been any
	ahead       map[uint64]bool // the positions that the present owner gave them
	joinedAhead map[uint64]bool // by client id
	reconcileAt time.Time
}

func (r *room) enactAhead(e *state.Event) {
	if r.logged == nil {
		r.aheadOfLog = aheadOfLog{logged: r.view.Clone(), ahead: map[uint64]bool{}, joinedAhead: map[uint64]bool{}}
	}
	r.ahead[e.Seq] = true
	if e.Seat != nil && !e.Silent {
		r.joinedAhead[e.Seat.Client] = true
	}
	r.enact(e)
}

// heardAhead takes each durable event, and reports whether the view is past it already.
func (r *room) heardAhead(e *state.Event) bool {
	if r.logged == nil {
		return false
	}
	heard := r.ahead[e.Seq]
	delete(r.ahead, e.Seq)
	sameVisit := clientOf(r.view, e.User()) == clientOf(r.logged, e.User())
	r.logged.Apply(e)
	switch m := e.Command.(type) {
	case *protocol.PlayerJoin:
		if e.Silent {
			return heard || !sameVisit
		}
		defer delete(r.joinedAhead, e.Seat.Client)
		return heard || r.joinedAhead[e.Seat.Client]
	case *protocol.PlayerLeave, *protocol.AssetSelect:
		return heard || !sameVisit
	case *protocol.AssetDeselect:
		return heard || !r.view.Locks.Holds(m.User, m.Object)
	}
	return heard
}

// reconcile takes back what will never be logged, so that the view's players and locks are the log's again.
func (r *room) reconcile() {
	if r.logged == nil || len(r.ahead) > 0 || len(r.unheard) > 0 || r.now.Before(r.reconcileAt) ||
		slices.ContainsFunc(r.unanswered, func(q *request) bool { return q.early }) {
		return
	}
	logged := r.logged
	r.aheadOfLog = aheadOfLog{}
	for _, held := range r.view.Locks.All() {
		if !logged.Locks.Holds(held.User, held.Object) {
			r.enact(&state.Event{Command: &protocol.AssetDeselect{Header: r.header(held.User), Object: held.Object}})
		}
	}
	for _, p := range r.view.Players() {
		if clientOf(logged, p.Join.User) != p.Seat.Client {
			r.enact(&state.Event{Command: &protocol.PlayerLeave{Header: r.header(p.Join.User)}, Client: p.Seat.Client})
		}
	}
	for _, p := range logged.Players() {
		if seen := r.view.Player(p.Join.User); seen == nil || seen.Seat != p.Seat {
			r.enact(&state.Event{Seq: p.Seq, Command: p.Join, Seat: &p.Seat, Silent: seen != nil})
		}
	}
	for _, held := range logged.Locks.All() {
		if !r.view.Locks.Holds(held.User, held.Object) {
			r.enact(&state.Event{At: held.Touched, Command: &protocol.AssetSelect{Header: r.header(held.User), Object: held.Object}})
		}
	}
}

// clientOf returns zero for a user who is not in.
func clientOf(s *state.State, user string) uint64 {
	if p := s.Player(user); p != nil {
		return p.Seat.Client
	}
	return 0
}
