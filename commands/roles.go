package commands

import (
	"cmp"
	"slices"
	"time"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
)

// RoleNobody is above every role, so as Rules.MapMakers it leaves making maps to operators.
const RoleNobody = protocol.RoleAdmin + 1

// operatorRole is in the seat of someone who joined with the admin credential.
const operatorRole = "operator"

// The refusals that keep a user off a map.
var (
	ErrBanned     = refusal("banned", "you are banned")
	ErrPrivate    = refusal("private", "the map is private")
	ErrNoMap      = refusal("no_map", "there is no such map, and you may not make one")
	ErrMapDeleted = refusal("map_deleted", "the map has been deleted")
)

// RoleNamed returns the role with the name, or RoleNone.
func RoleNamed(name string) protocol.Role {
	for role := protocol.RoleViewer; name != "" && role <= protocol.RoleAdmin; role++ {
		if role.String() == name {
			return role
		}
	}
	return protocol.RoleNone
}

// Role returns what the user may do on the map. A token counts while its user is seated.
func (r *Rules) Role(s *state.State, user string) protocol.Role {
	if player := s.Player(user); player != nil {
		return r.roleAt(s, user, &player.Seat)
	}
	return r.roleAt(s, user, &state.Seat{})
}

func (r *Rules) roleAt(s *state.State, user string, seat *state.Seat) protocol.Role {
	if seat.Role == operatorRole {
		return protocol.RoleAdmin
	}
	given := s.Access.Roles[user]
	role := max(r.roleEverywhere(user, seat.Role), protocol.RoleViewer)
	switch {
	case given == protocol.RoleAdmin, user == s.Creators.Admin:
		role = protocol.RoleAdmin
	case s.Creators.Has(user):
		role = max(role, protocol.RoleCreator)
	}
	// A given role below admin is a limit. Its creator is also on the list, where other programs may change that.
	return min(role, cmp.Or(given, protocol.RoleAdmin))
}

func (r *Rules) roleEverywhere(user, claimed string) protocol.Role {
	if slices.Contains(r.Admins, user) {
		return protocol.RoleAdmin
	}
	return RoleNamed(claimed)
}

// IsAdmin reports whether the user may change other users' rights on the map.
func (r *Rules) IsAdmin(s *state.State, user string) bool {
	return r.Role(s, user) == protocol.RoleAdmin
}

// IsCreator reports whether the user may edit the map.
func (r *Rules) IsCreator(s *state.State, user string) bool {
	return r.Role(s, user) >= protocol.RoleCreator
}

// MayMakeMaps reports whether the user's join may bring a map into being. claimed is the role in their token.
func (r *Rules) MayMakeMaps(user, claimed string) bool {
	role := r.roleEverywhere(user, claimed)
	return claimed == operatorRole || role != protocol.RoleViewer && role >= r.MapMakers
}

// Bars returns why the user may not be on the map with that seat, or nil.
func (r *Rules) Bars(s *state.State, user string, seat *state.Seat, now int64) *Refusal {
	if s.Access.Deleted {
		return ErrMapDeleted
	}
	if why := r.BarsEverywhere(user, now); why != nil {
		return why
	}
	if ban, banned := s.Access.Bans.On(user, now); banned {
		return bannedFrom("this map", ban)
	}
	if s.Access.Private && !r.isInvited(s, user, seat) {
		return ErrPrivate
	}
	return nil
}

// BarsEverywhere returns why the user may be on no map, or nil. Any goroutine may call it.
func (r *Rules) BarsEverywhere(user string, now int64) *Refusal {
	if r.Bans != nil {
		if ban, banned := r.Bans().On(user, now); banned {
			return bannedFrom("this server", ban)
		}
	}
	return nil
}

// isInvited asks a token to name the map, since a provider may give one role to all its users.
func (r *Rules) isInvited(s *state.State, user string, seat *state.Seat) bool {
	return s.Creators.Has(user) || s.Access.Roles[user] == protocol.RoleViewer ||
		r.roleAt(s, user, seat) == protocol.RoleAdmin || seat.ForMap && seat.Role != ""
}

func bannedFrom(place string, ban state.Ban) *Refusal {
	reason := ErrBanned.Reason + " from " + place
	if ban.Until != 0 {
		reason += " until " + time.UnixMilli(ban.Until).UTC().Format(time.RFC3339)
	}
	if ban.Reason != "" {
		reason += ": " + ban.Reason
	}
	return refusal(ErrBanned.Code, reason)
}
