package operator

import (
	"context"
	"slices"
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/bans"
)

// Everywhere stands for a map in a ban from the whole server.
const Everywhere = ""

// Ban keeps a user out.
type Ban = state.Ban

// Moderation bans users from one map, which its log records, or from all.
type Moderation struct {
	maps       *access
	everywhere *bans.List
}

// Ban ends the user's session, and refuses their joins. It replaces an earlier ban.
func (m *Moderation) Ban(ctx context.Context, mapID string, ban Ban) error {
	if err := protocol.CheckUser(ban.User); err != nil {
		return commands.AsRefusal(err)
	}
	if ban.Reason != "" {
		if err := checkName(ban.Reason); err != nil {
			return err
		}
	}
	if mapID != Everywhere {
		return m.maps.command(ctx, mapID, &protocol.AccessEdit{Action: protocol.AccessBan, Target: ban.User, Until: ban.Until, Reason: ban.Reason})
	}
	return m.everywhere.Put(ctx, ban)
}

// Unban lifts a ban.
func (m *Moderation) Unban(ctx context.Context, mapID, user string) error {
	all, err := m.Bans(ctx, mapID)
	switch {
	case err != nil:
		return err
	case !slices.ContainsFunc(all, func(b Ban) bool { return b.User == user }):
		return ErrNoBan
	case mapID != Everywhere:
		return m.maps.command(ctx, mapID, &protocol.AccessEdit{Action: protocol.AccessUnban, Target: user})
	}
	return m.everywhere.Remove(ctx, user)
}

// Bans returns those that are in force, sorted by user.
func (m *Moderation) Bans(ctx context.Context, mapID string) ([]Ban, error) {
	now := time.Now().UnixMilli()
	if mapID != Everywhere {
		return readNow(ctx, m.maps, mapID, func(s *state.State) []Ban { return s.Access.Bans.InForce(now) })
	}
	err := m.everywhere.Refresh(ctx)
	return m.everywhere.Now().InForce(now), err
}
