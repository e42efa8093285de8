package journal

import (
	"cmp"
	"slices"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/store"
)

// pastRights tells who was a creator when the old server logged a row, which it also did for what it refused.
type pastRights struct {
	today   state.Creators
	admins  []string
	changes map[string][]rightsChange // by user, in order
}

type rightsChange struct {
	row   store.LegacyRow
	added bool
}

func newPastRights(today state.Creators, admins []string, managerEdits []store.LegacyRow) pastRights {
	r := pastRights{today: today, admins: admins, changes: map[string][]rightsChange{}}
	for _, row := range managerEdits {
		if edit, ok := parseLegacy(row).(*protocol.ManagerEdit); ok && r.isAdmin(edit.User) {
			r.changes[edit.Target] = append(r.changes[edit.Target], rightsChange{row, edit.Action == state.AddCreator})
		}
	}
	return r
}

func (r pastRights) isAdmin(user string) bool {
	return user == r.today.Admin || slices.Contains(r.admins, user)
}

// allow goes by the user's last change before the row. Before the first, they were what that change ended.
func (r pastRights) allow(user string, row store.LegacyRow) bool {
	changes := r.changes[user]
	if r.isAdmin(user) || len(changes) == 0 {
		return r.isAdmin(user) || r.today.Has(user)
	}
	next, _ := slices.BinarySearchFunc(changes, row, func(c rightsChange, row store.LegacyRow) int {
		return cmp.Or(cmp.Compare(c.row.At, row.At), cmp.Compare(c.row.ID, row.ID))
	})
	if next == 0 {
		return !changes[0].added
	}
	return changes[next-1].added
}
