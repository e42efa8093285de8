package replica

import (
	"slices"
	"time"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
)

// view is the map as players have heard it: the durable log, and while the store is away also
// joins, leaves and deselects that were told early. After a change of owner those are logged at other positions, or never.
type view struct {
	*state.State
	announce func(*state.Event)

	logged      *state.State    // the state without early events; nil unless there have been any
	early       map[uint64]bool // the positions that the present owner gave them
	joinedEarly map[uint64]bool // by client id
}

func (v *view) enact(e *state.Event) {
	v.Enact(e)
	v.announce(e)
}

// applyDurable ignores an event that it has had.
func (v *view) applyDurable(e *state.Event) {
	if e.Seq <= v.Seq {
		return
	}
	v.Advance(e)
	if v.logged == nil || !v.toldAlready(e) {
		v.enact(e)
	}
}

func (v *view) applyEarly(e *state.Event) {
	if e.Seq <= v.Seq || v.early[e.Seq] {
		return
	}
	if v.logged == nil {
		v.logged, v.early, v.joinedEarly = v.Clone(), map[uint64]bool{}, map[uint64]bool{}
	}
	v.early[e.Seq] = true
	if e.Seat != nil && !e.Silent {
		v.joinedEarly[e.Seat.Client] = true
	}
	v.enact(e)
}

// forgetPositions is for a new owner, which may give them to other events.
func (v *view) forgetPositions() { clear(v.early) }

// toldAlready takes each durable event, and reports whether the view is past it.
func (v *view) toldAlready(e *state.Event) bool {
	told := v.early[e.Seq]
	delete(v.early, e.Seq)
	sameVisit := clientOf(v.State, e.User()) == clientOf(v.logged, e.User())
	v.logged.Apply(e)
	switch e.Command.(type) {
	case *protocol.PlayerJoin:
		if e.Silent {
			return told || !sameVisit
		}
		defer delete(v.joinedEarly, e.Seat.Client)
		return told || v.joinedEarly[e.Seat.Client]
	case *protocol.PlayerLeave, *protocol.AssetSelect, *protocol.Select:
		return told || !sameVisit
	case *protocol.AssetDeselect, *protocol.Deselect:
		released, _ := e.Locks()
		return told || !slices.ContainsFunc(released, func(id string) bool { return v.Locks.Holds(e.User(), id) })
	}
	return told
}

// unsettled reports whether the view may differ from the log in what the present owner will never log.
func (v *view) unsettled() bool { return v.logged != nil && len(v.early) == 0 }

// reconcile takes back what will never be logged, so that the players and locks are the log's again.
func (v *view) reconcile(now time.Time) {
	logged := v.logged
	v.logged, v.early, v.joinedEarly = nil, nil, nil
	by := func(user string) protocol.Header { return protocol.Header{User: user, Time: now.UnixMilli()} }
	for _, held := range v.Locks.All() {
		if !logged.Locks.Holds(held.User, held.Object) {
			v.enact(&state.Event{Command: &protocol.AssetDeselect{Header: by(held.User), Object: held.Object}})
		}
	}
	for _, p := range v.Players() {
		if clientOf(logged, p.Join.User) != p.Seat.Client {
			v.enact(&state.Event{Command: &protocol.PlayerLeave{Header: by(p.Join.User)}, Client: p.Seat.Client})
		}
	}
	for _, p := range logged.Players() {
		if seen := v.Player(p.Join.User); seen == nil || seen.Seat != p.Seat {
			v.enact(&state.Event{Seq: p.Seq, Command: p.Join, Seat: &p.Seat, Silent: seen != nil})
		}
	}
	for _, held := range logged.Locks.All() {
		if !v.Locks.Holds(held.User, held.Object) {
			v.enact(&state.Event{At: held.Touched, Command: &protocol.AssetSelect{Header: by(held.User), Object: held.Object}})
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
