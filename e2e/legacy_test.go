package e2e

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"

	"github.com/mapweave/mapweave/internal/testenv"
)

func TestDatabaseOfTheOldServer(t *testing.T) {
	t.Parallel()
	storage := inMongo(t, testenv.MongoURL(t))
	db := databaseOf(t, storage)
	create := func(object, position string) string {
		return "AssetCreate$ann;1;" + strings.Join(placing(object, position), ";")
	}
	texts := []string{
		create("1", "1/0/0"),
		"MapInit$ann;2",
		create("2", "2/0/0"), create("3", "3/0/0"), create("4", "4,5/0/0"),
		"AssetMove$bo;3;2;7/7/7;0/0/0;1/1/1", "AssetMove$bo;4;2;8/8/8;0/0/0;1/1/1",
		"AssetDelete$bo;5;3",
		"MapInit$stranger;6",
		"AssetMove$bo;7;2;NaN/0/0;0/0/0;1/1/1", "AssetCreate$ann;8;chair", "nonsense", "AssetSelect$bo;9;2",
	}
	texts = append(texts, slices.Repeat([]string{"PlayerMove$bo;10;0/0/0;0/0/0"}, 2000)...)
	var rows []bson.M
	for i, text := range slices.Backward(texts) { // only the timestamps give the order
		rows = append(rows, bson.M{"mapid": "7", "originalmessage": text, "timestamp": time.Unix(1_700_000_000+int64(i), 0)})
	}
	_, err := db.Collection("log").InsertMany(t.Context(), rows)
	noError(t, err)
	_, err = db.Collection("creators").InsertOne(t.Context(), bson.M{"map_id": 7.0, "admin_id": "ann", "creator_list": bson.A{"ann", "bo", "bo"}})
	noError(t, err)
	oldRows := func() (all []bson.Raw) {
		cursor, err := db.Collection("log").Find(t.Context(), bson.M{"seq": nil})
		noError(t, err)
		noError(t, cursor.All(t.Context(), &all))
		return all
	}
	before := oldRows()

	d := deploy(t, storage)
	stranger := d.joined("stranger", "7")
	want := map[string]string{"2": "8/8/8", "4": "4.5/0/0"}
	if seen := replayed(t, stranger); !maps.Equal(seen.positions, want) || len(seen.holders) > 0 {
		t.Fatalf("the scene is %v, want %v", seen, want)
	}
	if stranger.Try("AssetSelect", "2") || !slices.Equal(d.creatorList("7"), []string{"ann", "bo"}) {
		t.Error("the first to join took the map over")
	}
	d.joined("bo", "7").Do("AssetCreate", placing("5", "5/0/0")...)

	d.Kill()
	d.Start()
	want["5"] = "5/0/0"
	if seen := replayed(t, d.joined("cy", "7")); !maps.Equal(seen.positions, want) {
		t.Errorf("after a restart the scene is %v, want %v", seen.positions, want)
	}
	if reports := regexp.MustCompile(`used=\d+ skipped=\d+`).FindAllString(d.Log(), -1); !slices.Equal(reports, []string{"used=8 skipped=2005"}) {
		t.Errorf("want the old rows read once, with their counts; got %q", reports)
	}
	if !slices.EqualFunc(before, oldRows(), slices.Equal) {
		t.Error("the old rows have changed")
	}
}

func TestCreatorListChangedInMongoDB(t *testing.T) {
	t.Parallel()
	storage := inMongo(t, testenv.MongoURL(t))
	d := deploy(t, storage)
	setList := func(users ...string) {
		_, err := databaseOf(t, storage).Collection("creators").ReplaceOne(t.Context(),
			bson.M{"map_id": 7}, bson.M{"map_id": 7, "admin_id": "ann", "creator_list": users})
		noError(t, err)
	}
	ann, bo, cy := d.joined("ann", "7"), d.joined("bo", "7"), d.joined("cy", "7")
	ann.Do("ManagerEdit", "bo", "Add")
	bo.Do("AssetSelect", "42")

	setList("ann", "cy")
	ann.Await("AssetDeselect$bo;")
	cy.Do("AssetSelect", "42")
	if bo.Try("AssetSelect", "43") {
		t.Error("a creator who was removed can still select")
	}

	d.Kill()
	d.Start()
	if bo.Try("AssetSelect", "43") || !slices.Equal(d.creatorList("7"), []string{"ann", "cy"}) {
		t.Error("the log's old change came back over the map server's list")
	}
}
