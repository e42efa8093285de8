package state

import (
	"cmp"
	"maps"
	"slices"

	"github.com/mapweave/mapweave/protocol"
)

// Bans is those who are kept out, by user.
type Bans map[string]Ban

func (b Ban) holds(now int64) bool { return b.Until == 0 || now < b.Until }

// On returns the user's ban, if it is in force.
func (b Bans) On(user string, now int64) (Ban, bool) {
	ban, banned := b[user]
	return ban, banned && ban.holds(now)
}

// InForce returns the bans that have not run out, sorted by user.
func (b Bans) InForce(now int64) []Ban {
	all := slices.SortedFunc(maps.Values(b), func(a, b Ban) int { return cmp.Compare(a.User, b.User) })
	return slices.DeleteFunc(all, func(ban Ban) bool { return !ban.holds(now) })
}

// Access is who may enter a map, beside its creator list.
type Access struct {
	Private bool
	Deleted bool // it is about to leave the store
	Managed bool // someone has edited its rights
	Roles   map[string]protocol.Role
	Bans    Bans
}

func newAccess() Access { return Access{Roles: map[string]protocol.Role{}, Bans: Bans{}} }

func (a Access) clone() Access {
	a.Roles, a.Bans = maps.Clone(a.Roles), maps.Clone(a.Bans)
	return a
}

func editAccess(s *State, e *Event) {
	a, m := &s.Access, e.Command.(*protocol.AccessEdit)
	a.Managed = true
	switch m.Action {
	case protocol.AccessHandOver:
		delete(a.Roles, m.Target)
		s.takeOwner(e)
	case protocol.AccessSetRole:
		if a.Roles[m.Target] = m.Role; m.Role == protocol.RoleNone {
			delete(a.Roles, m.Target)
		}
	case protocol.AccessMakePrivate, protocol.AccessMakePublic:
		a.Private = m.Action == protocol.AccessMakePrivate
	case protocol.AccessBan:
		maps.DeleteFunc(a.Bans, func(_ string, old Ban) bool { return !old.holds(e.At) })
		a.Bans[m.Target] = Ban{User: m.Target, Until: m.Until, Reason: m.Reason}
	case protocol.AccessUnban:
		delete(a.Bans, m.Target)
	case protocol.AccessDelete, protocol.AccessExpire:
		a.Deleted = true
	}
}

func editCreators(s *State, e *Event) {
	m := e.Command.(*protocol.ManagerEdit)
	if s.Access.Managed = true; m.Action == AddCreator && s.Access.Roles[m.Target] == protocol.RoleViewer {
		s.Access.Roles[m.Target] = protocol.RoleCreator
	}
	s.Creators.apply(*e.Grant())
}

// OnlyVisited reports whether people have done nothing on the map but join it and leave.
func (s *State) OnlyVisited() bool {
	ownList := !s.Creators.Exists() || s.MadeHere && s.Creators.Len() <= 1
	return ownList && !s.Access.Managed && !s.Imported && s.Blank()
}

// Blank reports whether the scene has never been edited.
func (s *State) Blank() bool {
	return s.Scene.Known() == 0 && s.Scene.Cleared().Seq == 0 && s.Scene.Get("").Edited == nil
}

// size is at least the bytes that it takes in a snapshot.
func (a *Access) size() int {
	const perUser, perReason = protocol.MaxID + 16, protocol.MaxReason + 16
	return 8 + perUser*len(a.Roles) + (perUser+perReason)*len(a.Bans)
}

func (a *Access) appendFrames(data []byte) []byte {
	if !a.Managed {
		return data
	}
	data = (&storedAccess{Private: a.Private, Deleted: a.Deleted}).AppendFrame(data)
	for _, user := range slices.Sorted(maps.Keys(a.Roles)) {
		data = (&storedRole{User: user, Role: a.Roles[user]}).AppendFrame(data)
	}
	for _, user := range slices.Sorted(maps.Keys(a.Bans)) {
		data = new(a.Bans[user]).AppendFrame(data)
	}
	return data
}
