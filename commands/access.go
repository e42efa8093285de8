package commands

import (
	"fmt"
	"slices"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
)

var (
	// ErrInUse refuses to let a map expire.
	ErrInUse = refusal("in_use", "the map is in use")

	errOperatorsOnly = refusal(ErrNotAdmin.Code, "only an operator can do that; an admin can ban users, and make them viewers or creators")
	errListFull      = refusal(ErrTooManyCreators.Code, "the map has as many roles, or as many bans, as MaxCreators allows")
)

func (t *turn) AccessEdit(m *protocol.AccessEdit) (err error) {
	if err := t.checkAccessEdit(m); err != nil {
		return err
	}
	switch access := &t.state.Access; m.Action {
	case protocol.AccessHandOver:
		return t.handOver(m.Target)
	case protocol.AccessSetRole:
		err = t.setRole(m.Target, m.Role)
	case protocol.AccessBan:
		if _, again := access.Bans[m.Target]; !again && len(access.Bans) >= t.rules.MaxCreators && len(access.Bans.InForce(t.Now)) >= t.rules.MaxCreators {
			return errListFull
		}
		if t.log(m); t.state.Player(m.Target) != nil {
			t.leave(&protocol.PlayerLeave{Header: t.as(m.Target)})
		}
		return t.done()
	case protocol.AccessExpire:
		if t.state.PlayerCount() > 0 || !t.state.OnlyVisited() {
			return ErrInUse
		}
	}
	if err != nil {
		return err
	}
	return t.accept()
}

func (t *turn) checkAccessEdit(m *protocol.AccessEdit) error {
	onUser := m.Action == protocol.AccessSetRole || m.Action == protocol.AccessBan || m.Action == protocol.AccessUnban
	if onUser || m.Target != "" {
		if err := protocol.CheckUser(m.Target); err != nil {
			return fmt.Errorf("the target: %w", err)
		}
	}
	switch {
	case t.Operator:
		return nil
	case !onUser || m.Role == protocol.RoleAdmin:
		return errOperatorsOnly
	case t.rules.IsAdmin(t.state, m.Target):
		return ErrAdminStays
	}
	return nil
}

// handOver lists both owners as creators, which is what other programs read.
func (t *turn) handOver(to string) error {
	for _, user := range slices.Compact([]string{t.state.Creators.Admin, to}) {
		if user != "" && !t.state.Creators.Lists(user) {
			t.editCreators(user, state.AddCreator)
		}
	}
	t.logOwner(to).Claim = t.rules.FirstClaims && !t.state.Creators.Exists()
	return t.done()
}

func (t *turn) setRole(user string, role protocol.Role) error {
	creators, roles := &t.state.Creators, t.state.Access.Roles
	listed, edits := creators.Lists(user), role >= protocol.RoleCreator
	if _, again := roles[user]; !again && role != protocol.RoleNone && len(roles) >= t.rules.MaxCreators {
		return errListFull
	}
	if edits && !listed && creators.Len() >= t.rules.MaxCreators {
		return ErrTooManyCreators
	}
	if user == creators.Admin && role != protocol.RoleAdmin {
		t.logOwner("")
	}
	if !edits {
		t.releaseAll(user)
	}
	if edits && !listed {
		t.editCreators(user, state.AddCreator)
	} else if listed && !edits {
		t.editCreators(user, state.RemoveCreator)
	}
	return nil
}

func (t *turn) editCreators(user, action string) {
	t.log(&protocol.ManagerEdit{Header: t.asSender(), Target: user, Action: action})
}

func (t *turn) logOwner(user string) *state.Event {
	return t.log(&protocol.AccessEdit{Header: t.asSender(), Action: protocol.AccessHandOver, Target: user})
}
