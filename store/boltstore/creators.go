package boltstore

import (
	"cmp"
	"context"
	"maps"
	"slices"

	bolt "go.etcd.io/bbolt"

	"github.com/mapweave/mapweave/store"
)

// A list is a bucket with a key for each user, so that a change does not cost the whole list.
const (
	adminKey   = "admin"
	userPrefix = "+" // the value is the user's place in the list
)

// Creators implements store.Store.
func (s *Store) Creators(ctx context.Context, mapIDs []string) (map[string]store.Creators, error) {
	lists := map[string]store.Creators{}
	return lists, s.view(ctx, func(tx *bolt.Tx) error {
		for _, id := range mapIDs {
			if list := tx.Bucket(creatorsBucket).Bucket([]byte(id)); list != nil {
				lists[id] = readCreators(list)
			}
		}
		return nil
	})
}

func readCreators(list *bolt.Bucket) store.Creators {
	places, cursor := map[string]uint64{}, list.Cursor()
	for key, place := cursor.First(); key != nil; key, place = cursor.Next() {
		if string(key) != adminKey {
			places[string(key[len(userPrefix):])] = keyNumber(place)
		}
	}
	return store.Creators{
		Admin: string(list.Get([]byte(adminKey))),
		Users: slices.SortedFunc(maps.Keys(places), func(a, b string) int { return cmp.Compare(places[a], places[b]) }),
	}
}

func applyGrant(tx *bolt.Tx, mapID string, grant store.Grant) (err error) {
	list, userKey := tx.Bucket(creatorsBucket).Bucket([]byte(mapID)), []byte(userPrefix+grant.User)
	switch {
	case grant.Kind == store.GrantRemove && list == nil, grant.Kind == store.GrantClaim && list != nil:
		return nil
	case grant.Kind == store.GrantRemove:
		return list.Delete(userKey)
	case list == nil:
		if list, err = tx.Bucket(creatorsBucket).CreateBucket([]byte(mapID)); err != nil {
			return err
		}
	case list.Get(userKey) != nil:
		return nil
	}
	if grant.Kind == store.GrantClaim {
		if err := list.Put([]byte(adminKey), []byte(grant.User)); err != nil {
			return err
		}
	}
	place, err := list.NextSequence()
	if err != nil {
		return err
	}
	return list.Put(userKey, numberKey(place))
}
