package filestore

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/mapweave/mapweave/store"
)

// creators is a list that one change does not have to search. Nil is no list.
type creators struct {
	admin  string
	places map[string]int
	added  int
}

func (c *creators) with(grant store.Grant) *creators {
	if c == nil && grant.Kind == store.GrantRemove || c != nil && grant.Kind == store.GrantClaim {
		return c
	}
	if c == nil {
		c = &creators{places: map[string]int{}}
	}
	if grant.Kind == store.GrantClaim || grant.Kind == store.GrantAdmin {
		c.admin = grant.User
	}
	if _, listed := c.places[grant.User]; grant.Kind == store.GrantRemove {
		delete(c.places, grant.User)
	} else if !listed && grant.Kind != store.GrantAdmin {
		c.added++
		c.places[grant.User] = c.added
	}
	return c
}

func (c *creators) list() store.Creators {
	byPlace := func(a, b string) int { return cmp.Compare(c.places[a], c.places[b]) }
	return store.Creators{Admin: c.admin, Users: slices.SortedFunc(maps.Keys(c.places), byPlace)}
}

func grantChange(mapID string, grant store.Grant) change {
	c := numbered(makeGrant, mapID, uint64(grant.Kind))
	c.key = grant.User
	return c
}

func listChanges(mapID string, list store.Creators) []change {
	changes := []change{{kind: dropCreators, mapID: mapID}, grantChange(mapID, store.Grant{Kind: store.GrantAdmin, User: list.Admin})}
	for _, user := range list.Users {
		changes = append(changes, grantChange(mapID, store.Grant{Kind: store.GrantAdd, User: user}))
	}
	return changes
}

// Creators implements store.Store.
func (s *Store) Creators(ctx context.Context, mapIDs []string) (map[string]store.Creators, error) {
	lists := map[string]store.Creators{}
	return lists, s.db.view(ctx, func(c catalogue) {
		for _, id := range mapIDs {
			if found := c.of(id).creators; found != nil {
				lists[id] = found.list()
			}
		}
	})
}

// SetCreators implements store.Store.
func (s *Store) SetCreators(ctx context.Context, mapID string, list store.Creators) error {
	return s.db.updateMap(ctx, mapID, func(*entry) []change { return listChanges(mapID, list) })
}
