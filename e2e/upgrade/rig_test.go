// Package upgrade tests the migration of stores that release 0.1.0 wrote.
package upgrade

import (
	"bytes"
	"encoding/gob"
	"flag"
	"io"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"

	"github.com/mapweave/mapweave/internal/must"
	"github.com/mapweave/mapweave/internal/testenv"
)

var (
	oldBinary = flag.String("old", "", "mapweave 0.1.0, for the tests that run it")
	hurried   = flag.String("hurried", "", "the same with lower thresholds for snapshots and Retention; with it the fixtures are written anew")
)

const adminToken = "the-admin-token-of-a-test"

// fixture is a store after a SIGKILL, and what the old server said of it.
type fixture struct {
	File        []byte                // mapweave.db
	Collections map[string][]bson.Raw // or the database

	Answers map[string]answer // by path, below /api/
	Undone  []string          // the scene of map 1 after each step of undoSteps
}

type answer struct {
	Status int
	Body   string
}

// rig is a server on one kind of store.
type rig struct {
	*testenv.Server
	t    *testing.T
	name string
	host string // of the players, who must be where the fixture has them
	db   *mongo.Database
}

func onEachStore(t *testing.T, test func(r rig)) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has all of 127/8 on loopback")
	}
	for name, host := range map[string]string{"embedded": "127.77.0.1", "mongo": "127.77.0.2"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := rig{Server: testenv.NewServer(t, testenv.Config{"AdminToken": adminToken, "NodeName": "fixture"}), t: t, name: name, host: host}
			if name == "mongo" {
				url := testenv.MongoURL(t)
				r.db = testenv.MongoClient(t, url).Database(testenv.MongoDatabase(t, url))
				r.Config["MongoURL"], r.Config["MongoDatabase"] = url, r.db.Name()
			}
			test(r)
		})
	}
}

func (r rig) player(user string) *testenv.TextClient {
	port := map[string]string{"ann": ":7001", "bo": ":7002"}[user]
	return testenv.DialTextFrom(r.t, netip.MustParseAddrPort(r.host+port), netip.MustParseAddrPort(r.Addr()), user)
}

func (r rig) call(method, path, body string) answer {
	request := must.Get(http.NewRequestWithContext(r.t.Context(), method, r.URL()+"/api/"+path, strings.NewReader(body)))
	request.Header.Set("Authorization", "Bearer "+adminToken)
	response, err := http.DefaultClient.Do(request)
	must.Do(err)
	defer response.Body.Close()
	return answer{response.StatusCode, string(must.Get(io.ReadAll(response.Body)))}
}

func (r rig) oldFile() string { return filepath.Join(r.Dir, "data", "mapweave.db") }

func (r rig) fixturePath() string { return filepath.Join("testdata", r.name+".gob.zst") }

// install puts the fixture's store in place.
func (r rig) install() (f fixture) {
	data := must.Get(must.Get(zstd.NewReader(nil)).DecodeAll(must.Get(os.ReadFile(r.fixturePath())), nil))
	must.Do(gob.NewDecoder(bytes.NewReader(data)).Decode(&f))
	for name, documents := range f.Collections {
		must.Get(r.db.Collection(name).InsertMany(r.t.Context(), documents))
	}
	if f.File != nil {
		must.Do(os.MkdirAll(filepath.Dir(r.oldFile()), 0o700))
		must.Do(os.WriteFile(r.oldFile(), f.File, 0o600))
	}
	return f
}

// undoSteps has the seated players, who do not join again, use their locks and their undo.
func (r rig) undoSteps(ann, bo *testenv.TextClient) (scenes []string) {
	bo.Do("AssetDeselect", "5") // which only its holder may
	for _, step := range []struct {
		by      *testenv.TextClient
		command string
	}{{ann, "Redo"}, {bo, "Undo"}, {ann, "Undo"}, {ann, "Undo"}, {bo, "Undo"}, {ann, "Undo"}, {bo, "Redo"}, {ann, "Undo"}} {
		step.by.Do(step.command)
		_, objects, _ := strings.Cut(r.call("GET", "scene?map=1", "").Body, `"objects":`)
		scenes = append(scenes, `{"objects":`+objects)
	}
	return scenes
}
