package upgrade

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"

	"github.com/mapweave/mapweave/internal/must"
	"github.com/mapweave/mapweave/internal/testenv"
)

var (
	kills  = flag.Int("kills", 4, "how often the migration is killed")
	stride = flag.Int("stride", 50, "compare one in so many moments of a long drag; 1 compares all")
)

func TestAStoreOfFormat1OpensWhole(t *testing.T) {
	onEachStore(t, func(r rig) {
		f := r.install()
		ann, bo := r.player("ann"), r.player("bo")
		r.killMigration()
		r.Start()
		r.compare(f)
		for i, scene := range r.undoSteps(ann, bo) {
			r.same(fmt.Sprint("undo step ", i), scene, f.Undone[i])
		}
		if out, state := r.Command("", "verify"); !state.Success() {
			r.t.Error(out)
		}
	})
}

// killMigration kills it later and later, until it gets through. Wherever the kills fall, the outcome must be the same.
func (r rig) killMigration() {
	for i := range *kills {
		before := len(r.Log())
		printed := func(text string) bool { return strings.Contains(r.Log()[before:], text) }
		r.Launch()
		testenv.Eventually(r.t, "it starts", func() bool { return printed("migrating") || printed("serving") })
		time.Sleep(rand.N(time.Duration(i+1) * 10 * time.Millisecond))
		if r.Kill(); printed("serving") {
			r.t.Logf("it got through after %d kills", i)
			return
		}
	}
}

func (r rig) compare(f fixture) {
	delete(f.Answers, "scene?map=pruned&seq=1") // an empty map, which format 1 could show by chance
	for path, want := range f.Answers {
		if _, after, isMoment := strings.Cut(path, "&seq="); isMoment && !strings.Contains(path, "large") {
			if seq := must.Get(strconv.Atoi(after)); seq > 20 && seq < longLog && seq%*stride != 0 {
				continue
			}
		}
		if got := r.call("GET", path, ""); got.Status != want.Status {
			r.t.Fatalf("%s: got %d %.300s, want %d", path, got.Status, got.Body, want.Status)
		} else if got.Status == http.StatusOK {
			r.same(path, got.Body, want.Body)
		}
	}
}

func (r rig) same(what, got, want string) {
	var gotValue, wantValue any
	must.Do(json.Unmarshal([]byte(got), &gotValue))
	must.Do(json.Unmarshal([]byte(want), &wantValue))
	if !covers(gotValue, wantValue) {
		r.t.Fatalf("%s:\n got %.1500s\nwant %.1500s", what, got, want)
	}
}

// covers is equality, but that today's documents may have more members.
func covers(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		members, _ := got.(map[string]any)
		for name, value := range want {
			// A scene file's version rises. A history's bounds are not entries, and each start adds a moment.
			if name != "version" && name != "first" && name != "last" && !covers(members[name], value) {
				return false
			}
		}
		return members != nil
	case []any:
		items, _ := got.([]any)
		for i := range min(len(items), len(want)) {
			if !covers(items[i], want[i]) {
				return false
			}
		}
		return len(items) == len(want)
	}
	return got == want
}

func TestDamageInFormat1StaysInItsMap(t *testing.T) {
	onEachStore(t, func(r rig) {
		f := r.install()
		r.player("ann")
		r.player("bo")
		const lastEdit, unreadable = ";chair;2;2/0/0;", ";chair;2;?/0/0;" // of the pruned map
		if r.db == nil {
			must.Do(os.WriteFile(r.oldFile(), bytes.ReplaceAll(f.File, []byte(lastEdit), []byte(unreadable)), 0o600))
		} else {
			must.Get(r.db.Collection("log").UpdateOne(r.t.Context(), bson.M{"originalmessage": bson.Regex{Pattern: lastEdit}}, bson.M{"$set": bson.M{"originalmessage": unreadable}}))
		}
		r.Start()
		if got := r.call("GET", "scene?map=pruned", ""); got.Status == http.StatusOK {
			r.t.Error("the damaged map is served")
		}
		out, _ := r.Command("", "repair")
		if strings.Count(out, "is damaged") != 1 || !strings.Contains(out, `of map "pruned"`) {
			r.t.Error(out)
		}
		const lastGood = "scene?map=pruned&seq=2018"
		r.same(lastGood, r.call("GET", lastGood, "").Body, f.Answers[lastGood].Body)
	})
}

func (r rig) wantRefusal(cause string) {
	r.t.Helper()
	if out, state := r.Command("", "serve", "--game-server-port", fmt.Sprint(testenv.FreePort(r.t)), "--http-port", fmt.Sprint(testenv.FreePort(r.t))); state.Success() || !strings.Contains(out, cause) {
		r.t.Fatalf("got %v and %q, want %q", state, out, cause)
	}
}

func TestOldAndNewRefuseEachOther(t *testing.T) {
	if *oldBinary == "" {
		t.Skip("only on request: scripts/format1-fixtures.sh")
	}
	onEachStore(t, func(r rig) {
		r.install()
		ann, _ := r.player("ann"), r.player("bo")
		r.Path = *oldBinary
		r.Start()
		r.Path = testenv.Binary(r.t)
		r.wantRefusal("older Mapweave")
		create(ann, 77, "0/0/0")
		r.Stop()
		r.Start()
		r.Stop()
		r.Path = *oldBinary
		r.wantRefusal("use a newer Mapweave")
	})
}

// An old server without an open map sends no heartbeat, so the migration cannot see it.
func TestAnIdleOldServerOpensNoMapAfterTheMigration(t *testing.T) {
	if *oldBinary == "" {
		t.Skip("only on request: scripts/format1-fixtures.sh")
	}
	url := testenv.MongoURL(t)
	settings := testenv.Config{"MongoURL": url, "MongoDatabase": testenv.MongoDatabase(t, url)}
	old := testenv.NewServer(t, settings)
	old.Path = *oldBinary
	old.Start()
	testenv.StartServer(t, settings)
	if testenv.DialText(t, old.Addr(), "ann").Try("PlayerJoin", "ann", "7") {
		t.Error("the old server took a join")
	}
	log := testenv.MongoClient(t, url).Database(settings["MongoDatabase"].(string)).Collection("log")
	if rows := must.Get(log.CountDocuments(t.Context(), bson.M{})); rows > 0 {
		t.Errorf("it wrote %d rows", rows)
	}
}
