package state

import (
	"cmp"
	"maps"
	"slices"

	"github.com/mapweave/mapweave/protocol"
)

// Player is a user who has joined and not left. It does not change.
type Player struct {
	Join *protocol.PlayerJoin
	Seq  uint64
	Seat Seat
}

// size is at least the bytes that the player takes in a snapshot.
func (p *Player) size() int {
	join, seat := p.Join, &p.Seat
	return 96 + 2*(len(join.User)+len(join.Nickname)+len(join.Map)) +
		len(seat.Node) + len(seat.Remote) + len(seat.Protocol) + len(seat.Place) + len(seat.Notes) + len(seat.Role)
}

// roster is a map's players, by user and by place.
type roster struct {
	users  map[string]*Player
	places map[place]*Player
	bytes  int
}

type place struct{ node, name string }

func (s *Seat) place() place { return place{s.Node, s.Place} }

func (r *roster) add(p *Player) {
	r.remove(p.Join.User)
	r.users[p.Join.User], r.bytes = p, r.bytes+p.size()
	if p.Seat.Place != "" {
		r.places[p.Seat.place()] = p
	}
}

func (r *roster) remove(user string) {
	old := r.users[user]
	if old == nil {
		return
	}
	delete(r.users, user)
	r.bytes -= old.size()
	if r.places[old.Seat.place()] == old {
		delete(r.places, old.Seat.place())
	}
}

func (r *roster) all() []*Player {
	return slices.SortedFunc(maps.Values(r.users), func(a, b *Player) int { return cmp.Compare(a.Seq, b.Seq) })
}

func (r *roster) clone() roster {
	return roster{users: maps.Clone(r.users), places: maps.Clone(r.places), bytes: r.bytes}
}
