package operator

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
)

// PlayerStatus is one player. Lock is the first object that it holds, if any.
type PlayerStatus struct {
	User, Nickname, Address, Protocol, Node, Lock string
	Role                                          string
}

// UserRole is a user whom a map lists.
type UserRole struct {
	User, Role string
	Owner      bool
}

// People is who is on a map, and what they may do.
type People struct {
	maps  *access
	rules *commands.Rules
}

// Players returns the map's players on all nodes, in join order.
func (p *People) Players(ctx context.Context, mapID string) ([]PlayerStatus, error) {
	return readNow(ctx, p.maps, mapID, func(now *state.State) []PlayerStatus {
		players := make([]PlayerStatus, 0, now.PlayerCount())
		for _, player := range now.Players() {
			user, seat, held := player.Join.User, &player.Seat, ""
			if selection := now.Locks.Selection(user); len(selection) > 0 {
				held = selection[0]
			}
			players = append(players, PlayerStatus{user, player.Join.Nickname, seat.Remote, seat.Protocol, seat.Node, held, p.rules.Role(now, user).String()})
		}
		return players
	})
}

// Kick makes a player leave.
func (p *People) Kick(ctx context.Context, mapID, user string) error {
	if protocol.CheckUser(user) != nil {
		return ErrNoPlayer
	}
	err := p.maps.command(ctx, mapID, &protocol.PlayerLeave{Header: protocol.Header{User: user}})
	if errors.Is(err, commands.ErrNotJoined) {
		return ErrNoPlayer
	}
	return err
}

// SetCreator adds a user to the map's creators, or removes one who is no admin.
func (p *People) SetCreator(ctx context.Context, mapID, user string, creator bool) error {
	edit := &protocol.ManagerEdit{Target: user, Action: state.RemoveCreator}
	if creator {
		edit.Action = state.AddCreator
	}
	return p.maps.command(ctx, mapID, edit)
}

// Roles returns the users whom the map lists, sorted.
func (p *People) Roles(ctx context.Context, mapID string) ([]UserRole, error) {
	return readNow(ctx, p.maps, mapID, func(now *state.State) (roles []UserRole) {
		users := slices.AppendSeq(now.Creators.Users(), maps.Keys(now.Access.Roles))
		slices.Sort(users)
		for _, user := range slices.Compact(users) {
			roles = append(roles, UserRole{user, p.rules.Role(now, user).String(), user == now.Creators.Admin})
		}
		return roles
	})
}

// SetRole gives a user a role that counts above their token and the Admins setting, or with RoleNone takes them off the map's lists.
func (p *People) SetRole(ctx context.Context, mapID, user string, role protocol.Role) error {
	return p.maps.command(ctx, mapID, &protocol.AccessEdit{Action: protocol.AccessSetRole, Target: user, Role: role})
}
