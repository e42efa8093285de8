package lock

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// An object's id is its path: "ab" is a child of "a".
func TestTableAgreesWithAPlainMap(t *testing.T) {
	objects, users := []string{"a", "b", "aa", "ab", "aaa", "aab", "ba"}, []string{"ann", "bo", "cy"}
	random := rand.New(rand.NewPCG(1, 0))
	table, model := NewTable(), map[string]string{}
	for step := range int64(3000) {
		object, user := objects[random.IntN(len(objects))], users[random.IntN(len(users))]
		switch random.IntN(5) {
		case 0:
			table = table.Clone()
		case 1:
			var ancestors []string
			for n := 1; n < len(object); n++ {
				ancestors = append(ancestors, object[:n])
			}
			table.Take(Lock{Object: object, User: user, Touched: step}, ancestors)
			model[object] = user
			if holders := table.Holders(); holders[len(holders)-1] != user {
				t.Fatalf("step %d: %s is not the last of %v to have selected", step, user, holders)
			}
		default:
			if table.Release(user, object); model[object] == user {
				delete(model, object)
			}
		}
		listed := map[string]string{}
		for _, held := range table.All() {
			listed[held.Object] = held.User
		}
		var below []string
		for held, holder := range model {
			if held != object && strings.HasPrefix(held, object) {
				below = append(below, holder)
			}
		}
		slices.Sort(below)
		if !maps.Equal(listed, model) || table.Holder(object) != model[object] || !slices.Equal(table.HoldersBelow(object), slices.Compact(below)) {
			t.Fatalf("step %d: the table has %v with %v below %s, not %v", step, listed, table.HoldersBelow(object), object, model)
		}
		if len(model) == 0 && len(table.below)+len(table.selections) > 0 {
			t.Fatalf("step %d: an empty table keeps memory", step)
		}
	}
}
