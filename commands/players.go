package commands

import (
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
)

func (t *turn) PlayerJoin(m *protocol.PlayerJoin) error {
	// The peer and the token stay out of the log and of what others hear.
	public := &protocol.PlayerJoin{Header: protocol.Header{User: m.User, Time: m.Time}, Nickname: m.Nickname, Map: m.Map}
	if why := t.rules.Bars(t.state, m.User, t.Seat, t.Now); why != nil {
		return why
	}
	old := t.state.Player(m.User)
	if old != nil && old.Seat.Client == t.Client {
		t.Echo = true
		if old.Seat != *t.Seat {
			if other := t.state.PlayerAt(t.Seat); other != nil && other != old {
				t.leave(&protocol.PlayerLeave{Header: t.as(other.Join.User)})
			}
			if t.rules.roleAt(t.state, m.User, t.Seat) < protocol.RoleCreator {
				t.releaseAll(m.User)
			}
			update := t.log(public)
			update.Seat, update.Silent = t.Seat, true
		}
		return nil
	}
	if t.Reseat {
		return ErrNotJoined
	}
	neighbour := t.state.PlayerAt(t.Seat)
	if neighbour == old {
		neighbour = nil
	}
	if old == nil && neighbour == nil && t.state.PlayerCount() >= t.rules.MaxPlayers {
		return ErrMapFull
	}
	if old != nil {
		// By the join's time, a text client tells its own late join from another client's.
		t.leave(&protocol.PlayerLeave{Header: t.asSender()})
	}
	if neighbour != nil {
		t.leave(&protocol.PlayerLeave{Header: t.as(neighbour.Join.User)})
	}
	join := t.log(public)
	// A map that has content or rights before its first player belongs to whom an operator names.
	unowned := !t.state.Creators.Exists() && t.state.OnlyVisited()
	join.Seat, join.Claim = t.Seat, t.rules.FirstClaims && unowned && t.Seat.Role != operatorRole && t.rules.MayMakeMaps(m.User, t.Seat.Role)
	t.giveBackLocks(m.User)
	return nil
}

// giveBackLocks lets a client that is back from an outage finish what it was doing, unless anyone has touched its objects.
func (t *turn) giveBackLocks(user string) {
	absence, returns := t.state.Absence(user, t.Client)
	if !returns || len(absence.Held) == 0 || t.StoreAway || t.rules.roleAt(t.state, user, t.Seat) < protocol.RoleCreator || t.state.Scene.Cleared().Seq > absence.Seq {
		return
	}
	for _, id := range absence.Held {
		if object := t.get(id); object != nil && object.LastChange().Seq > absence.Seq || len(t.holdersAround(id, true)) > 0 {
			return
		}
	}
	if len(absence.Held) == 1 {
		t.log(&protocol.AssetSelect{Header: t.as(user), Object: absence.Held[0]})
	} else {
		t.log(&protocol.Select{Header: t.as(user), Objects: absence.Held, Add: true})
	}
}

func (t *turn) PlayerLeave(m *protocol.PlayerLeave) error {
	player := t.state.Player(m.User)
	if player == nil {
		return ErrNotJoined
	}
	// A client's own leave has a serial, and a kick is not in the client's name.
	if left := t.leave(m); player.Seat.Roams && player.Seat.Client == t.Client && t.Serial == 0 {
		left.Absent, left.Held = true, t.state.Locks.Selection(m.User)
	}
	return nil
}

func (t *turn) leave(m *protocol.PlayerLeave) *state.Event {
	if released := t.releaseAll(m.User); released != nil {
		released.Audience = protocol.ToOthers
	}
	return t.log(m)
}

func (t *turn) PlayerMove(*protocol.PlayerMove) error { return t.accept() }

func (t *turn) PlayerJump(*protocol.PlayerJump) error { return t.accept() }

func (t *turn) MapReady(*protocol.MapReady) error { return t.accept() }

func (t *turn) ManagerEdit(m *protocol.ManagerEdit) error {
	creators := &t.state.Creators
	switch {
	case m.Action == state.AddCreator:
		if !creators.Has(m.Target) && creators.Len() >= t.rules.MaxCreators {
			return ErrTooManyCreators
		}
	case t.rules.IsAdmin(t.state, m.Target):
		return ErrAdminStays
	default:
		t.releaseAll(m.Target)
	}
	return t.accept()
}
