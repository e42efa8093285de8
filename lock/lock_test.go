package lock

import (
	"maps"
	"testing"

	"pgregory.net/rapid"
)

func TestTableAgreesWithAModel(t *testing.T) {
	names := rapid.SampledFrom([]string{"a", "b", "c"})
	rapid.Check(t, func(t *rapid.T) {
		table, holders := NewTable(), map[string]string{}
		for range 30 {
			user, object := names.Draw(t, "user"), names.Draw(t, "object")
			before, earlier := table.Clone(), len(holders)
			if rapid.Bool().Draw(t, "take") {
				table.Take(Lock{Object: object, User: user})
				maps.DeleteFunc(holders, func(_, holder string) bool { return holder == user })
				holders[object] = user
			} else if table.Release(user, object); holders[object] == user {
				delete(holders, object)
			}
			if len(table.All()) != len(holders) || len(before.All()) != earlier {
				t.Fatalf("the table has %v and its earlier copy %v, but the model %v", table.All(), before.All(), holders)
			}
			for object, user := range holders {
				if held, _ := table.HeldBy(user); held.Object != object || !table.Holds(user, object) {
					t.Fatalf("%s should hold %s, not %v", user, object, held)
				}
			}
		}
	})
}
