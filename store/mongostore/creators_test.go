package mongostore

import (
	"fmt"
	"testing"

	"go.mongodb.org/mongo-driver/v2/bson"

	"github.com/mapweave/mapweave/store"
	"github.com/mapweave/mapweave/store/storetest"
)

func list(mapID, admin, users any) bson.D {
	return bson.D{{Key: "map_id", Value: mapID}, {Key: "admin_id", Value: admin}, {Key: "creator_list", Value: users}, {Key: "theirs", Value: "kept"}}
}

func readsListsOfEveryShape(t *testing.T, url string) {
	s := newShared(t, url, map[string][]any{"creators": {
		list(int32(1), "a", bson.A{"a", "b", "a"}),
		list(int64(2), "a", nil),
		list(3.0, nil, bson.A{"c", 5, nil, bson.A{"d"}}),
		list("4", "a", "a"),
		list("5", "string", nil), list(5, "first", nil), list(5, "second", nil),
		list("006", "a", nil), list(7.5, "a", nil), list(nil, "a", nil), bson.M{},
	}})
	s.Equal("lists", s.Creators("1", "2", "3", "4", "5", "6", "006", "7", "001"), map[string]store.Creators{
		"1": {Admin: "a", Users: []string{"a", "b"}}, "2": {Admin: "a"}, "3": {Users: []string{"c"}},
		"4": {Admin: "a"}, "5": {Admin: "first"}, "006": {Admin: "a"},
	})
	s.Equal("maps", s.Maps(), []string{"006", "1", "2", "3", "4", "5"})
}

func editsListsOfEveryShape(t *testing.T, url string) {
	s := newShared(t, url, map[string][]any{"creators": {
		list(1.0, "a", nil), list("2", "a", bson.A{"b", "a", "b"}), list(2, "a", bson.A{"b"}), list("3", "a", nil),
	}})
	s.Append(storetest.GrantRun("1", 1, 1, store.GrantAdd, "b"), storetest.GrantRun("2", 1, 1, store.GrantRemove, "b"),
		storetest.GrantRun("3", 1, 1, store.GrantClaim, "b"))
	for _, id := range []string{"4", "5000000000", "04"} {
		s.Append(storetest.GrantRun(id, 1, 1, store.GrantClaim, "new"))
	}
	s.Equal("their lists", s.dump("creators", bson.M{"admin_id": "a"}, bson.M{"_id": 0, "granted": 0, "admin_id": 0}), []string{
		`{"map_id": {"$numberDouble":"1.0"},"creator_list": ["b"],"theirs": "kept"}`,
		`{"map_id": "2","creator_list": ["a"],"theirs": "kept"}`,
		`{"map_id": {"$numberInt":"2"},"creator_list": [],"theirs": "kept"}`,
		`{"map_id": "3","creator_list": null,"theirs": "kept"}`,
	})
	s.Equal("our lists", s.dump("creators", bson.M{"admin_id": "new"}, bson.M{"_id": 0, "map_id": 1}), []string{
		`{"map_id": {"$numberInt":"4"}}`, `{"map_id": {"$numberLong":"5000000000"}}`, `{"map_id": "04"}`,
	})
}

// crashAfterInsert stores records as an Append does that dies before it changes the list.
func (s shared) crashAfterInsert(runs ...store.Run) {
	_, err := s.Store.(*Store).insertSome(s.Context(), runs)
	s.Must(err)
}

func finishesGrants(t *testing.T, url string) {
	s := newShared(t, url, nil)
	s.crashAfterInsert(
		storetest.GrantRun("7", 1, 1, store.GrantClaim, "ann"), storetest.GrantRun("7", 1, 2, store.GrantAdd, "bo"),
		storetest.GrantRun("7", 1, 3, store.GrantRemove, "bo"), storetest.GrantRun("7", 1, 4, store.GrantRemove, "cy"),
		storetest.GrantRun("7", 1, 5, store.GrantAdd, "cy"))
	s.Equal("lists before", s.Creators("7"), nil)
	s.Claim("7", "node")
	s.Equal("after a claim", s.Creators("7")["7"], store.Creators{Admin: "ann", Users: []string{"ann", "cy"}})

	s.crashAfterInsert(storetest.GrantRun("7", 1, 6, store.GrantAdd, "late"))
	first := storetest.NewRun("7", 2, 7, 7)
	first.Records[0].Pinned = true
	s.Append(first)
	s.Equal("after the next writer's first record", s.Creators("7")["7"].Users, []string{"ann", "cy", "late"})
	s.Equal("marks", s.dump("log", isPending, bson.M{"seq": 1}), nil)
}

func neverGrantsTwice(t *testing.T, url string) {
	s := newShared(t, url, map[string][]any{"creators": {list(7, "ann", bson.A{"ann"})}})
	add := storetest.GrantRun("7", 1, 1, store.GrantAdd, "bo")
	s.crashAfterInsert(add)
	foundByPausedNode, err := findAll[pendingGrant](t.Context(), s.db.Collection("log"), isPending)
	s.Must(err)
	s.Claim("7", "node")
	s.Equal("granted", s.Creators("7")["7"].Users, []string{"ann", "bo"})

	s.update("creators", bson.M{"map_id": 7}, bson.M{"$pull": bson.M{"creator_list": "bo"}})
	s.Must(s.Store.(*Store).changeLists(t.Context(), foundByPausedNode))
	s.Equal("after the paused node went on", s.Creators("7")["7"].Users, []string{"ann"})

	s.update("log", bson.M{"seq": 1}, bson.M{"$set": bson.M{"pending": add.Records[0].Grant}})
	s.Append(storetest.GrantRun("7", 1, 2, store.GrantAdd, "di"))
	s.Equal("after a mark that was never cleared, and a new grant", s.Creators("7")["7"].Users, []string{"ann", "di"})

	_, err = s.db.Collection("creators").ReplaceOne(t.Context(), bson.M{"map_id": 7}, list(7, "ann", bson.A{"cy"}))
	s.Must(err)
	s.Append(add)
	s.Claim("7", "node")
	s.Equal("after a retry and a claim", s.Creators("7")["7"].Users, []string{"cy"})
}

func makesManyGrantsInFewWrites(t *testing.T, url string) {
	s := newShared(t, url, nil)
	run := storetest.NewRun("7", 1, 1, 2*grantsAtOnce+1)
	var users []string
	for i := range run.Records {
		users = append(users, fmt.Sprint(i))
		run.Records[i].Grant = &store.Grant{Kind: store.GrantAdd, User: users[i]}
	}
	if commands, _ := s.profile(func() { s.Append(run) }); commands > 30 {
		t.Errorf("%d grants took %d commands", len(users), commands)
	}
	s.Equal("creators", s.Creators("7")["7"].Users, users)
}
