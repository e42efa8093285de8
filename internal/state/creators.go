package state

import (
	"maps"
	"slices"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/store"
)

// Creators is a map's creator list. Other programs change the stored one, so it
// is read from the store and is in no snapshot. The zero value is "no list".
type Creators struct {
	Admin string
	users map[string]bool
}

// NewCreators returns the list as the store has it.
func NewCreators(stored store.Creators) Creators {
	c := Creators{Admin: stored.Admin, users: make(map[string]bool, len(stored.Users))}
	for _, user := range stored.Users {
		c.users[user] = true
	}
	return c
}

// Exists reports whether the map has a list.
func (c *Creators) Exists() bool { return c.users != nil }

// Has reports whether the user is listed, or is the admin.
func (c *Creators) Has(user string) bool { return c.users[user] || user == c.Admin }

// Lists is Has without the admin.
func (c *Creators) Lists(user string) bool { return c.users[user] }

// Users returns the listed users and the admin, in no order.
func (c *Creators) Users() []string {
	users := slices.Collect(maps.Keys(c.users))
	if c.Admin != "" && !c.Lists(c.Admin) {
		users = append(users, c.Admin)
	}
	return users
}

// Len counts the listed users.
func (c *Creators) Len() int { return len(c.users) }

// Clone returns an independent copy.
func (c *Creators) Clone() Creators { return Creators{Admin: c.Admin, users: maps.Clone(c.users)} }

// Equal reports whether the lists give the same rights.
func (c *Creators) Equal(other Creators) bool {
	return c.Admin == other.Admin && c.Exists() == other.Exists() && maps.Equal(c.users, other.users)
}

func (c *Creators) apply(grant store.Grant) {
	switch {
	case grant.Kind == store.GrantRemove:
		delete(c.users, grant.User)
	case grant.Kind == store.GrantAdmin:
		if c.Admin = grant.User; !c.Exists() {
			c.users = map[string]bool{}
		}
	case !c.Exists():
		c.users = map[string]bool{grant.User: true}
		if grant.Kind == store.GrantClaim {
			c.Admin = grant.User
		}
	case grant.Kind == store.GrantAdd:
		c.users[grant.User] = true
	}
}

// Grant returns the event's change to the creator list, or nil.
func (e *Event) Grant() *store.Grant {
	if edit, ok := e.Command.(*protocol.AccessEdit); ok && edit.Action == protocol.AccessHandOver {
		return &store.Grant{Kind: store.GrantAdmin, User: edit.Target}
	}
	if e.Claim {
		return &store.Grant{Kind: store.GrantClaim, User: e.User()}
	}
	edit, ok := e.Command.(*protocol.ManagerEdit)
	switch {
	case !ok:
		return nil
	case edit.Action == AddCreator:
		return &store.Grant{Kind: store.GrantAdd, User: edit.Target}
	}
	return &store.Grant{Kind: store.GrantRemove, User: edit.Target}
}

// The actions of a ManagerEdit.
const (
	AddCreator    = "Add"
	RemoveCreator = "Delete"
)
