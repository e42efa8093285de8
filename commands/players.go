package commands

import (
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
)

func (t *turn) PlayerJoin(m *protocol.PlayerJoin) error {
	// The peer and the token stay out of the log and of what others hear.
	public := &protocol.PlayerJoin{Header: protocol.Header{User: m.User, Time: m.Time}, Nickname: m.Nickname, Map: m.Map}
	old := t.state.Player(m.User)
	if old != nil && old.Seat.Client == t.Client {
		t.Echo = true
		if old.Seat != *t.Seat {
			update := t.log(public)
			update.Seat, update.Silent = t.Seat, true
		}
		return nil
	}
	if t.Reseat {
		return ErrNotJoined
	}
	neighbour := t.state.FindPlayer(func(p *state.Player) bool { return p != old && sameAddress(&p.Seat, t.Seat) })
	if old == nil && neighbour == nil && t.state.PlayerCount() >= t.rules.MaxPlayers {
		return ErrMapFull
	}
	for _, replaced := range []*state.Player{old, neighbour} {
		if replaced != nil {
			t.leave(&protocol.PlayerLeave{Header: t.as(replaced.Join.User)})
		}
	}
	join := t.log(public)
	join.Seat, join.Claim = t.Seat, t.rules.FirstClaims && !t.state.Creators.Exists()
	return nil
}

// sameAddress is false for binary clients, whose identity is their connection.
func sameAddress(a, b *state.Seat) bool {
	return a.Remote == b.Remote && a.Node == b.Node && a.WebSocket == b.WebSocket && !a.Binary && !b.Binary
}

func (t *turn) PlayerLeave(m *protocol.PlayerLeave) error {
	if t.state.Player(m.User) == nil {
		return ErrNotJoined
	}
	t.leave(m)
	return nil
}

func (t *turn) leave(m *protocol.PlayerLeave) {
	if held, ok := t.state.Locks.HeldBy(m.User); ok {
		t.release(held).Audience = protocol.ToOthers
	}
	t.log(m)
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
		if held, ok := t.state.Locks.HeldBy(m.Target); ok {
			t.release(held)
		}
	}
	return t.accept()
}
