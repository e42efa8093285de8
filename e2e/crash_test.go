package e2e

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"net/url"
	"runtime"
	"testing"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"

	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
	"github.com/mapweave/mapweave/store"
)

var (
	crashRounds = flag.Int("crash.rounds", 3, "how often to kill the server, on each store")
	crashSeed   = flag.Uint64("crash.seed", 1, "seed of the edits and of the moments to kill")
)

func TestSIGKILLLosesNothing(t *testing.T) {
	onEachStore(t, func(t *testing.T, storage testenv.Config) {
		d := deploy(t, storage)
		random := rand.New(rand.NewPCG(*crashSeed, 0))
		upTo := func(limit time.Duration) time.Duration { return time.Duration(random.Int64N(int64(limit))) }
		load, big := newWorkload(d, "1", *crashSeed), newBigMap(d)
		halfMade := newHalfMade(d)

		for round := range *crashRounds {
			stop := load.start()
			load.awaitEdit()
			switch round % 6 {
			case 2, 5: // in the snapshot that a large import makes due, if it takes more than a moment
				<-big.startImport()
				time.Sleep(upTo(big.snapshotTime))
			case 4:
				big.startImport()
				time.Sleep(upTo(big.importTime))
			default:
				time.Sleep(upTo(300 * time.Millisecond))
			}
			d.Kill()
			stop()
			halfMade.count()
			d.withStore(func(s store.Store) {
				load.audit(s)
				load.killedAt = load.seq
				big.noteSnapshot(s)
			})
			d.Start()
			load.inspect()
			big.check()
		}
		load.finish()
		t.Logf("%d kills: %d cut an import short, %d came before its snapshot was whole", *crashRounds, big.lostImports, big.lostSnapshots)
		if d.Config["MongoURL"] != nil {
			t.Logf("%d left parts of a snapshot, %d left a creator change half made", halfMade.snapshots, halfMade.grants)
		}
	})
}

// bigMap is imported again and again, with every object at the height of the import's number.
type bigMap struct {
	deployment
	api      *admin.Client
	imports  int
	stands   int // the import that the map showed last
	finished chan struct{}
	report   admin.Report // of the last import, if it was answered

	importTime, snapshotTime   time.Duration
	lostImports, lostSnapshots int
}

// bigMapObjects makes each import due for a snapshot, and that snapshot too large for one write.
const bigMapObjects = 21_000

func newBigMap(d deployment) *bigMap {
	api, err := admin.NewClient(config.Config{AdminToken: adminToken}, d.URL())
	noError(d.t, err)
	return &bigMap{deployment: d, api: api, importTime: time.Second, snapshotTime: 40 * time.Millisecond}
}

func (b *bigMap) startImport() <-chan struct{} {
	b.imports++
	objects := make([]*scene.Object, bigMapObjects)
	for i := range objects {
		objects[i] = &scene.Object{ID: fmt.Sprint(i), Model: scene.Model{Asset: "chair", Type: "prop"}}
		objects[i].Position = protocol.Vector{X: float32(i), Y: float32(b.imports)}
	}
	var file bytes.Buffer
	noError(b.t, admin.WriteScene(&file, admin.SceneHead{}, admin.Scene{Objects: objects}))
	b.finished, b.report = make(chan struct{}), admin.Report{}
	go func() {
		defer close(b.finished)
		// On a busy machine the store can stall for long enough that the server refuses.
		for deadline := time.Now().Add(testenv.Patience); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
			start := time.Now()
			err := b.api.Call(b.t.Context(), b.request(http.MethodPut, file.Bytes()), &b.report)
			if err == nil {
				b.importTime = time.Since(start)
			}
			if !errors.As(err, new(*admin.Problem)) {
				return
			}
		}
	}()
	return b.finished
}

func (b *bigMap) request(method string, body []byte) admin.Request {
	return admin.Request{Method: method, Path: "scene", Query: url.Values{"map": {"2"}}, Body: bytes.NewReader(body), Size: int64(len(body))}
}

func (b *bigMap) noteSnapshot(s store.Store) {
	if b.finished == nil {
		return
	}
	<-b.finished
	newest, err := s.Snapshot(b.t.Context(), "2", math.MaxUint64, math.MaxInt64)
	noError(b.t, err)
	if b.report.Seq != 0 && (newest == nil || newest.Seq <= b.report.Before) {
		b.lostSnapshots++
	}
}

// check wants all of the last import or, if that was not answered, perhaps none.
func (b *bigMap) check() {
	if b.finished == nil {
		return
	}
	b.finished = nil
	file, err := b.api.Open(b.t.Context(), b.request(http.MethodGet, nil))
	noError(b.t, err)
	defer file.Close()
	read, err := admin.ReadScene(file, bigMapObjects)
	noError(b.t, err)
	heights := map[int]int{}
	for _, object := range read.Objects {
		heights[int(object.Position.Y)]++
	}
	switch {
	case heights[b.imports] == bigMapObjects:
		b.stands = b.imports
	case heights[b.stands] == bigMapObjects && b.report.Seq == 0:
		b.lostImports++
	default:
		b.t.Fatalf("after import %d (%+v), the objects by import are %v", b.imports, b.report, heights)
	}
}

// halfMade counts the kills that fell between the writes of one change, by the
// traces that they leave in MongoDB. It shows what a run has covered.
type halfMade struct {
	deployment
	snapshots, grants int
	count             func()
}

func newHalfMade(d deployment) *halfMade {
	h := &halfMade{deployment: d}
	h.count = func() {}
	if d.Config["MongoURL"] == nil {
		return h
	}
	db := databaseOf(d.t, d.Config)
	h.count = func() {
		pending, err := db.Collection("log").CountDocuments(d.t.Context(), bson.M{"mapid": "1", "pending": bson.M{"$exists": true}})
		noError(d.t, err)
		h.grants += min(1, int(pending))
		var uploads, whole []bson.ObjectID
		noError(d.t, db.Collection("mapweave_snapshots").Distinct(d.t.Context(), "upload", bson.M{}).Decode(&uploads))
		noError(d.t, db.Collection("mapweave_snapshots").Distinct(d.t.Context(), "upload", bson.M{"part": 0}).Decode(&whole))
		h.snapshots = len(uploads) - len(whole)
	}
	return h
}

func TestSIGTERMUnderLoad(t *testing.T) {
	t.Parallel()
	onEachStore(t, func(t *testing.T, storage testenv.Config) {
		d := deploy(t, storage)
		load := newWorkload(d, "1", 1)
		stop := load.start()
		load.awaitEdit()
		d.stopCleanly()
		d.Start()
		load.awaitEdit()
		load.overhear("an edit is refused", func() {}, func(m wireMessage) bool { return m.command == "AssetCreate" && m.status == "f" })
		stop()
		load.finish()
	})
}

func TestPlayersCarryOnAfterARestart(t *testing.T) {
	t.Parallel()
	onEachStore(t, func(t *testing.T, storage testenv.Config) {
		d := deploy(t, storage)
		ann, bo := d.joined("ann", "7"), d.joined("bo", "7")
		ann.Do("ManagerEdit", "bo", "Add")
		ann.Do("AssetCreate", placing("42", "0/0/0")...)
		ann.Do("AssetSelect", "42")
		for _, end := range []func(){d.stopCleanly, d.Kill, d.stopCleanly} {
			end()
			d.Start()
			bo.Await(ann.Send("AssetMove", moving("42", "1/2/3")...) + ";s")
			ann.Await(bo.Send("PlayerMove", "1/0/2", "0/0/0") + ";s")
			if bo.Try("AssetSelect", "42") {
				t.Fatal("ann lost her lock")
			}
			if d.dial("ann").Try("AssetDelete", "42") {
				t.Fatal("another address was taken for ann")
			}
		}
	})
}

func TestPlayersWhoAreGoneAfterARestartLeave(t *testing.T) {
	t.Parallel()
	gone := func(t *testing.T, settings testenv.Config, vanish func(*testenv.TextClient)) {
		d := deploy(t, embedded(t.TempDir()), settings)
		ann := d.joined("ann", "7")
		ann.Do("AssetSelect", "42")
		bo := d.joined("bo", "7")
		d.Kill()
		vanish(ann)
		d.Start()
		repeatUntil(t, func() { bo.Send("PlayerMove", "1/0/2", "0/0/0") }, bo, "AssetDeselect$ann;", ";42;s")
		bo.Await("PlayerLeave$ann;")
	}
	t.Run("silent", func(t *testing.T) { gone(t, testenv.Config{"PlayerIdle": "2s"}, func(*testenv.TextClient) {}) })
	if runtime.GOOS == "linux" { // only there does the server learn which port was unreachable
		t.Run("unreachable", func(t *testing.T) { gone(t, nil, (*testenv.TextClient).Close) })
	}
}
