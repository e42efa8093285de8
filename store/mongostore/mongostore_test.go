package mongostore

import (
	"log/slog"
	"strings"
	"testing"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/store"
	"github.com/mapweave/mapweave/store/storetest"
)

var quiet = slog.New(slog.DiscardHandler)

func opener(t *testing.T, url, database string) func() (store.Store, error) {
	return func() (store.Store, error) { return Open(t.Context(), url, database, quiet) }
}

// shared is a database that another program uses too.
type shared struct {
	*storetest.Subject
	db *mongo.Database
}

// newShared opens the store once the other program has written its documents.
func newShared(t *testing.T, url string, documents map[string][]any) shared {
	db := testenv.MongoClient(t, url).Database(testenv.MongoDatabase(t, url))
	for collection, all := range documents {
		if _, err := db.Collection(collection).InsertMany(t.Context(), all); err != nil {
			t.Fatal(err)
		}
	}
	return shared{storetest.NewSubject(t, opener(t, url, db.Name())), db}
}

// dump returns the documents as canonical JSON, which shows their types.
func (s shared) dump(collection string, filter, projection bson.M) (documents []string) {
	s.Helper()
	cursor, err := s.db.Collection(collection).Aggregate(s.Context(), bson.A{bson.M{"$match": filter}, bson.M{"$project": projection}})
	s.Must(err)
	for cursor.Next(s.Context()) {
		documents = append(documents, cursor.Current.String())
	}
	s.Must(cursor.Err())
	return documents
}

func (s shared) update(collection string, filter, change bson.M) {
	s.Helper()
	result, err := s.db.Collection(collection).UpdateMany(s.Context(), filter, change)
	s.Must(err)
	if result.ModifiedCount == 0 {
		s.Fatalf("no document of %s matches %v", collection, filter)
	}
}

func TestLoneMongod(t *testing.T) {
	t.Parallel()
	url := testenv.MongoURL(t)
	t.Run("contract", func(t *testing.T) {
		storetest.Run(t, func(t *testing.T) func() (store.Store, error) { return opener(t, url, testenv.MongoDatabase(t, url)) })
	})
	for name, test := range map[string]func(*testing.T, string){
		"writes the old fields":                writesOldFields,
		"refuses a newer format":               refusesNewerFormat,
		"fences after going back":              fencesAfterGoingBack,
		"keeps a deleted map's legacy rows":    keepsLegacyRowsOfDeletedMap,
		"lists 16 MB of map ids":               listsMapsOverSixteenMegabytes,
		"gives a name to one process":          givesANameToOneProcess,
		"fills whole or not at all":            fillsWholeOrNotAtAll,
		"reports damage":                       reportsDamage,
		"reads lists of every shape":           readsListsOfEveryShape,
		"edits lists of every shape":           editsListsOfEveryShape,
		"finishes grants after a crash":        finishesGrants,
		"never makes a grant twice":            neverGrantsTwice,
		"makes many grants in few writes":      makesManyGrantsInFewWrites,
		"reads a legacy log":                   readsLegacyLog,
		"does not read rows it has no use for": readsFewRows,
		"retries in a few round trips":         retriesCheaply,
	} {
		t.Run(name, func(t *testing.T) { test(t, url) })
	}
}

func BenchmarkStore(b *testing.B) {
	url := testenv.MongoURL(b)
	s, err := Open(b.Context(), url, testenv.MongoDatabase(b, url), quiet)
	if err != nil {
		b.Fatal(err)
	}
	defer s.Close()
	storetest.Benchmark(b, s)
}

func writesOldFields(t *testing.T, url string) {
	s := newShared(t, url, nil)
	data := func(text string) []byte {
		command, err := protocol.ParseText(text)
		s.Must(err)
		return (&state.Event{Command: command}).Record().Data
	}
	s.Append(store.Run{Map: "7", Writer: 9, Records: []store.Record{
		{Seq: 1, At: 5, Data: data("AssetSelect$ann;1;42")},
		{Seq: 2, At: 6, Data: data("MapInit$ann;2")},
	}})
	s.Equal("log", s.dump("log", bson.M{}, bson.M{"_id": 0, "seq": 0, "writer": 0, "sum": 0, "data": 0}), []string{
		`{"timestamp": {"$date":{"$numberLong":"5"}},"mapid": "7","originalmessage": "AssetSelect$ann;1;42",` +
			`"message": {"CommandName": "AssetSelect","SendUserId": "ann","SendTime": "1","OtherMessage": ["42"]}}`,
		`{"timestamp": {"$date":{"$numberLong":"6"}},"mapid": "7","originalmessage": "MapInit$ann;2",` +
			`"message": {"CommandName": "MapInit","SendUserId": "ann","SendTime": "2","OtherMessage": []}}`,
	})
}

func refusesNewerFormat(t *testing.T, url string) {
	s := newShared(t, url, nil)
	s.update("mapweave_meta", bson.M{"_id": "format"}, bson.M{"$inc": bson.M{"version": 1}})
	if _, err := Open(t.Context(), url, s.db.Name(), quiet); err == nil || !strings.Contains(err.Error(), "use a newer Mapweave") {
		t.Errorf("Open returned %v", err)
	}
}

// profile returns how many commands the action sent, and how many index keys and documents they read.
func (s shared) profile(action func()) (commands, examined int) {
	s.Helper()
	s.Must(s.db.RunCommand(s.Context(), bson.M{"profile": 2}).Err())
	action()
	s.Must(s.db.RunCommand(s.Context(), bson.M{"profile": 0}).Err())
	profile := s.db.Collection("system.profile")
	entries, err := findAll[struct{ KeysExamined, DocsExamined int }](s.Context(), profile, bson.M{})
	s.Must(err)
	s.Must(profile.Drop(s.Context()))
	for _, entry := range entries {
		examined += entry.KeysExamined + entry.DocsExamined
	}
	return len(entries), examined
}

func retriesCheaply(t *testing.T, url string) {
	s := newShared(t, url, nil)
	var runs []store.Run
	for id := range 100 {
		runs = append(runs, storetest.NewRun(strings.Repeat("m", id+1), 1, 1, 50))
	}
	s.Append(runs...)
	commands, _ := s.profile(func() { s.Equal("fenced", s.Append(runs...), nil) })
	if commands == 0 || commands > 6*maxLanes {
		t.Errorf("a retry of 5,000 records took %d commands", commands)
	}
}
