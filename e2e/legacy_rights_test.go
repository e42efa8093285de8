package e2e

import (
	"maps"
	"strings"
	"testing"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"

	"github.com/mapweave/mapweave/internal/testenv"
)

// logAsOldServer gives every row one timestamp, so only the order of writing tells them apart.
func logAsOldServer(t *testing.T, db *mongo.Database, mapID string, at time.Time, texts ...string) {
	var rows []bson.M
	for _, text := range texts {
		rows = append(rows, bson.M{"mapid": mapID, "originalmessage": text, "timestamp": at})
	}
	_, err := db.Collection("log").InsertMany(t.Context(), rows)
	noError(t, err)
}

func listAsMapServer(t *testing.T, db *mongo.Database, mapID int, users ...string) {
	_, err := db.Collection("creators").InsertOne(t.Context(), bson.M{"map_id": mapID, "admin_id": "ann", "creator_list": users})
	noError(t, err)
}

func oldCreate(user, object string) string {
	return "AssetCreate$" + user + ";1;" + strings.Join(placing(object, "0/0/0"), ";")
}

func oldMove(user, object, position string) string {
	return "AssetMove$" + user + ";1;" + object + ";" + position + ";0/0/0;1/1/1"
}

func TestOldRowsAreJudgedByTheCreatorsOfTheirTime(t *testing.T) {
	t.Parallel()
	storage := inMongo(t, testenv.MongoURL(t))
	db := databaseOf(t, storage)
	listAsMapServer(t, db, 7, "ann", "later", "always")
	logAsOldServer(t, db, "7", time.Unix(1_700_000_000, 0),
		oldCreate("ann", "1"), "MapInit$former;1", oldCreate("former", "2"), oldCreate("always", "3"),
		"ManagerEdit$ann;1;former;Delete", oldCreate("former", "4"), "AssetDelete$former;1;2",
		"MapInit$later;1", oldCreate("later", "5"), oldMove("later", "3", "9/9/9"),
		"ManagerEdit$ann;1;later;Add", oldCreate("later", "6"),
		"ManagerEdit$guest;1;guest;Add", "ManagerEdit$guest;1;always;Delete", oldCreate("guest", "7"), oldMove("always", "6", "6/0/0"),
		"ManagerEdit$ann;1;guest;Add", oldCreate("guest", "8"), "ManagerEdit$ann;1;guest;Delete", "MapInit$guest;1",
	)
	want := map[string]string{"2": "0/0/0", "3": "0/0/0", "6": "6/0/0", "8": "0/0/0"}
	if seen := replayed(t, deploy(t, storage).joined("cy", "7")); !maps.Equal(seen.positions, want) {
		t.Errorf("the scene is %v, want %v", seen.positions, want)
	}
}

func TestRowsAddedAfterTheImportAreRead(t *testing.T) {
	t.Parallel()
	storage := inMongo(t, testenv.MongoURL(t))
	db, longAgo := databaseOf(t, storage), time.Unix(1_700_000_000, 0)
	for number, mapID := range map[int]string{7: "7", 8: "8"} {
		listAsMapServer(t, db, number, "ann")
		logAsOldServer(t, db, mapID, longAgo, oldCreate("ann", "1"), oldCreate("ann", "2"), oldCreate("ann", "3"))
	}
	d := deploy(t, storage)
	for _, mapID := range []string{"7", "8"} {
		ann := d.joined("ann", mapID)
		ann.Do("AssetSelect", "1")
		ann.Do("AssetDelete", "1")
		ann.Do("AssetCreate", placing("1", "1/0/0")...)
		ann.Do("PlayerLeave")
	}
	d.Stop()
	// The first release kept no note of how far it had read.
	_, err := db.Collection("mapweave_documents").DeleteMany(t.Context(), bson.M{"mapid": "8"})
	noError(t, err)
	for _, mapID := range []string{"7", "8"} {
		logAsOldServer(t, db, mapID, longAgo.Add(time.Hour), oldMove("ann", "1", "9/9/9"), "MapInit$ann;1") // overtaken by the edits above
		logAsOldServer(t, db, mapID, time.Now(),
			"AssetDelete$ann;1;2", oldMove("ann", "3", "1/1/1"), oldMove("ann", "3", "3/0/0"), oldCreate("ann", "4"), oldCreate("guest", "5"))
	}
	want := map[string]string{"1": "1/0/0", "3": "3/0/0", "4": "0/0/0"}
	for _, user := range []string{"bo", "cy"} {
		d.Start()
		for _, mapID := range []string{"7", "8"} {
			if seen := replayed(t, d.joined(user+mapID, mapID)); !maps.Equal(seen.positions, want) {
				t.Errorf("%s sees %v on map %s, want %v", user, seen.positions, mapID, want)
			}
		}
		d.Kill()
	}
	if log := d.Log(); strings.Count(log, "since it was imported") != 2 || !strings.Contains(log, "map=7 applied=3 overtaken_here=2") {
		t.Error("each map's late rows must be reported once")
	}
}
