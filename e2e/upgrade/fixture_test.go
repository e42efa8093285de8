package upgrade

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"
	"go.mongodb.org/mongo-driver/v2/bson"

	"github.com/mapweave/mapweave/internal/must"
	"github.com/mapweave/mapweave/internal/testenv"
)

// longLog is enough records for a snapshot.
const longLog = 2010

func create(by *testenv.TextClient, id int, position string) {
	by.Do("AssetCreate", "chair", fmt.Sprint(id), position, "0/90/0", "1/1/1", "prop", "True", "False")
}

// drag waits until each move is logged, as one that waits is replaced by the next.
func drag(by, watcher *testenv.TextClient, id, moves int) {
	by.Do("AssetSelect", fmt.Sprint(id))
	for i := range moves {
		watcher.Await(by.Send("AssetMove", fmt.Sprint(id), fmt.Sprint(i, ".25/0/-1"), "0/0/0", "1/2/1"))
	}
}

func (r rig) change(method, path, body string) {
	if got := r.call(method, path, body); got.Status != http.StatusOK {
		r.t.Fatal(path, got)
	}
}

func TestWriteFixtures(t *testing.T) {
	if *hurried == "" {
		t.Skip("only on request: scripts/format1-fixtures.sh")
	}
	onEachStore(t, func(r rig) {
		r.Path = *oldBinary
		ann, bo := r.player("ann"), r.player("bo")
		ids := append(r.writeOldRows(), "pruned", "large", "1")
		r.Start()
		r.playPruned(ann, bo)
		r.playRest(ann, bo)
		f := fixture{Answers: map[string]answer{}}
		for _, id := range ids {
			r.ask(f.Answers, id)
		}
		r.Kill()
		r.dump(&f)
		r.Start()
		f.Undone = r.undoSteps(ann, bo)

		var data bytes.Buffer
		must.Do(gob.NewEncoder(&data).Encode(f))
		packer := must.Get(zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBestCompression)))
		must.Do(os.WriteFile(r.fixturePath(), packer.EncodeAll(data.Bytes(), nil), 0o644))
	})
}

func (r rig) writeOldRows() (ids []string) {
	if r.db == nil {
		return nil
	}
	ids = []string{"imported", "imported-and-edited"}
	for _, id := range ids {
		for i := range 3 {
			text := fmt.Sprintf("AssetCreate$ann;1;lamp;%d;%[1]d/0/0;0/0/0;1/1/1;Object;True;True", i)
			must.Get(r.db.Collection("log").InsertOne(r.t.Context(), bson.M{"mapid": id, "timestamp": time.Now(), "originalmessage": text}))
		}
	}
	return ids
}

// hurry runs the build that soon saves snapshots and prunes, for a while.
func (r rig) hurry() {
	r.Stop()
	r.Path = *hurried
	r.Start()
	time.Sleep(2 * time.Second)
	r.Stop()
	r.Path = *oldBinary
	delete(r.Config, "Retention")
	r.Start()
}

func (r rig) playPruned(ann, bo *testenv.TextClient) {
	ann.Join("pruned")
	bo.Join("pruned")
	create(ann, 1, "0/0/0")
	drag(ann, bo, 1, longLog)
	r.hurry()
	r.Config["Retention"] = "1s"
	r.hurry()
	if !strings.Contains(r.Log(), "pruned the history") {
		r.t.Fatal("nothing was pruned")
	}
	create(ann, 2, "2/0/0")
}

func (r rig) playRest(ann, bo *testenv.TextClient) {
	if r.db != nil {
		ann.Join("imported-and-edited")
		create(ann, 9, "9/0/0")
	}
	var objects []string // whose snapshot is over 1 MB, and so has several parts
	for i := range 2 * longLog {
		objects = append(objects, fmt.Sprintf(`{"id":"%d","asset":"%s","type":"%[2]s","position":[%[1]d,0,0]}`, i, strings.Repeat("x", 128)))
	}
	r.change("PUT", "scene?map=large", `{"version":1,"objects":[`+strings.Join(objects, ",")+`]}`)

	time.Sleep(7 * time.Second) // it saves the snapshot as it closes

	ann.Join("1")
	bo.Join("1")
	for _, edit := range [][]string{{"bo", "Add"}, {"cy", "Add"}, {"디", "Add"}, {"cy", "Delete"}} {
		ann.Do("ManagerEdit", edit...)
	}
	create(ann, 1, "1/0/0")
	drag(ann, bo, 1, longLog)
	ann.Do("MapInit")
	r.change("POST", "restore?map=1&seq=100", "")
	if out, state := r.Command("create 2 crate 1/0/2\nselect 2\ndrag 2 3/0/3\nundo\nredo\n", "client", "--addr", r.Addr(), "--user", "디"); !state.Success() {
		r.t.Fatal(out)
	}
	create(ann, 3, "3/0/0")
	create(bo, 5, "5/0/0")
	bo.Do("AssetSelect", "5")
	r.hurry() // the players, locks and undo steps so far are in a snapshot, and what follows is in the log
	create(ann, 4, "4/0/0")
	drag(ann, bo, 3, 3)
	ann.Do("AssetDelete", "3")
	ann.Do("Undo")
	drag(bo, ann, 5, 2)
}

// ask notes all that the server says of a map.
func (r rig) ask(answers map[string]answer, id string) {
	note := func(path string) answer {
		answers[path] = r.call("GET", path, "")
		return answers[path]
	}
	var now struct{ Seq int }
	must.Do(json.Unmarshal([]byte(r.call("GET", "scene?map="+id, "").Body), &now))
	for seq := 1; seq <= now.Seq; seq++ {
		if id != "large" || seq%1000 == 2 || seq >= now.Seq-1 { // an import is one moment
			note(fmt.Sprint("scene?map=", id, "&seq=", seq))
		}
	}
	note(fmt.Sprint("history?limit=1000&map=", id, "&before=", now.Seq+1))
	note("creators?map=" + id)
	note("players?map=" + id)
}

func (r rig) dump(f *fixture) {
	if r.db == nil {
		f.File = must.Get(os.ReadFile(r.oldFile()))
		return
	}
	ctx := r.t.Context()
	f.Collections = map[string][]bson.Raw{}
	for _, name := range must.Get(r.db.ListCollectionNames(ctx, bson.M{})) {
		var documents []bson.Raw
		if must.Do(must.Get(r.db.Collection(name).Find(ctx, bson.M{})).All(ctx, &documents)); len(documents) > 0 {
			f.Collections[name] = documents
		}
	}
}
