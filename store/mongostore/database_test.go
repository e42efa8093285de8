package mongostore

import (
	"strings"
	"testing"

	"go.mongodb.org/mongo-driver/v2/bson"

	"github.com/mapweave/mapweave/internal/testenv"
)

func TestChooseDatabase(t *testing.T) {
	t.Parallel()
	client, _, err := connect(t.Context(), testenv.StartMongod(t).URL, 1) // its own, since the test fills GameServer
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = disconnect(client) }()
	expect := func(path, named, want string) {
		t.Helper()
		got, err := chooseDatabase(t.Context(), client, "mongodb://ann:hunter2@db"+path, named)
		if got != want && (err == nil || !strings.Contains(want, " ") || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2")) {
			t.Errorf("%q and %q gave %q, %v", path, named, got, err)
		}
	}
	expect("/prod?w=1", "", "prod")
	if _, err := client.Database("GameServer").Collection("creators").InsertOne(t.Context(), bson.M{"map_id": 7}); err != nil {
		t.Fatal(err)
	}
	expect("/prod", "", `there are maps in "GameServer"`)
	expect("/prod", "prod", "prod")
	expect("/prod", "staging", "make them agree")
	expect("/admin", "staging", "staging")
	for _, path := range []string{"", "/admin", "/GameServer", "/?authSource=prod"} {
		expect(path, "", "GameServer")
	}
}
