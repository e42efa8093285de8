package e2e

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/store"
)

var (
	outagePause  = flag.Duration("outage.pause", 4*time.Second, "how long mongod stays paused")
	pausePrimary = flag.Bool("outage.pause-primary", false, "also pause a replica set's primary, which MongoDB takes over 10 s to get past")
)

// rideOut takes the store away under load, and checks what the server promises meanwhile and afterwards.
func rideOut(d deployment, takeAway, bringBack func()) {
	t := d.t
	ann, bo := d.joined("ann", "7"), d.joined("bo", "7")
	ann.Do("AssetCreate", placing("42", "1/1/1")...)
	ann.Do("AssetSelect", "42")
	load := newWorkload(d, "1", 1)
	stop := load.start()
	load.awaitEdit()

	takeAway()
	testenv.Eventually(t, "/readyz fails", func() bool { return !d.Ready() })
	load.overhear("the admin's edits are refused", func() {}, func(m wireMessage) bool { return m.command == "ManagerEdit" && m.status == "f" })
	bo.Await(ann.Send("PlayerMove", "1/0/2", "0/0/0") + ";s")
	if ann.Try("AssetCreate", placing("43", "0/0/0")...) || ann.Try("AssetMove", moving("42", "9/9/9")...) {
		t.Fatal("an edit was accepted while the store was away")
	}
	if correction := ann.Await("AssetMove$@server;"); !strings.HasSuffix(correction, ";42;1/1/1;0/0/0;1/1/1;s") {
		t.Fatalf("the refused move was corrected with %s", correction)
	}
	cy := d.joined("cy", "7")
	bo.Do("PlayerLeave")

	bringBack()
	load.awaitEdit()
	testenv.Eventually(t, "/readyz succeeds", d.Ready)
	ann.Do("AssetCreate", placing("44", "2/2/2")...)
	if seen := replayed(t, cy); !maps.Equal(seen.positions, map[string]string{"42": "1/1/1", "44": "2/2/2"}) || seen.holders["42"] != "ann" {
		t.Errorf("the player who joined in the outage sees %v", seen)
	}
	stop()
	load.finish()
}

func TestMongodEnds(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*testenv.Mongod){"stopped": func(m *testenv.Mongod) { m.Stop() }, "killed": (*testenv.Mongod).Kill} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			mongod := testenv.StartMongod(t)
			rideOut(deploy(t, inMongo(t, mongod.URL)), func() { end(mongod) }, mongod.Start)
		})
	}
}

func TestMongodPauses(t *testing.T) {
	t.Parallel()
	mongod := testenv.StartMongod(t)
	var end time.Time
	rideOut(deploy(t, inMongo(t, mongod.URL)), func() {
		mongod.Pause()
		end = time.Now().Add(*outagePause)
	}, func() {
		time.Sleep(time.Until(end))
		mongod.Resume()
	})
}

func TestReplicaSetFailsOver(t *testing.T) {
	t.Parallel()
	set := testenv.StartReplicaSet(t)
	load := newWorkload(deploy(t, inMongo(t, set.URL)), "1", 1)
	stop := load.start()
	failOver := func(how string, fail, revive func(*testenv.Mongod)) {
		load.awaitEdit()
		primary := set.Primary()
		fail(primary)
		start := time.Now()
		load.awaitEdit()
		t.Logf("edits went on %v after the primary was %s", time.Since(start).Round(100*time.Millisecond), how)
		revive(primary)
	}
	if *pausePrimary { // it wakes up with writes in its sockets, and believes that it is still the primary
		failOver("paused", (*testenv.Mongod).Pause, (*testenv.Mongod).Resume)
	}
	failOver("killed", (*testenv.Mongod).Kill, func(*testenv.Mongod) {})
	stop()
	load.finish()
}

func TestSecondServerCannotForkAMap(t *testing.T) {
	t.Parallel()
	storage := inMongo(t, testenv.MongoURL(t))
	first, second := deploy(t, storage), deploy(t, storage)
	load := newWorkload(first, "1", 1)
	stop := load.start()
	load.awaitEdit()

	rival := second.dial(load.players[0].User)
	if rival.Try("PlayerJoin", "rival", "1") {
		t.Fatal("two servers have one map open")
	}
	second.joined("ann", "2")

	first.Pause() // the workload goes on filling its socket
	testenv.Eventually(t, "the second server has the map", func() bool { return rival.Try("PlayerJoin", "rival", "1") })
	rival.Do("AssetCreate", placing("100", "1/1/1")...)
	first.Resume()
	testenv.Eventually(t, "the first server knows that it has lost the map", func() bool { return !first.dial("bo").Try("PlayerJoin", "Bo", "1") })
	stop()
	rival.Do("AssetCreate", placing("101", "2/2/2")...)
	first.stopCleanly()
	load.deployment = second
	load.conclude()
	if load.scene.positions["100"] != "1/1/1" || load.scene.positions["101"] != "2/2/2" {
		t.Errorf("the second server's edits are not in the scene %v", load.scene.positions)
	}
}

func TestMapThatFailsToLoadRefusesTheJoin(t *testing.T) {
	t.Parallel()
	onEachStore(t, func(t *testing.T, storage testenv.Config) {
		d := deploy(t, storage)
		ann := d.joined("ann", "7")
		ann.Do("AssetCreate", placing("42", "1/1/1")...)
		d.stopCleanly()

		damaged := store.Snapshot{Seq: 1000, At: time.Now().UnixMilli(), Data: []byte("not a scene")}
		describe := func() (contents string) {
			d.withStore(func(s store.Store) {
				noError(t, s.Scan(t.Context(), "7", 0, math.MaxUint64, func(r store.Record) error {
					contents += state.RecordText(r.Data) + "\n"
					return nil
				}))
				newest, err := s.Snapshot(t.Context(), "7", math.MaxUint64, math.MaxInt64)
				noError(t, err)
				lists, err := s.Creators(t.Context(), []string{"7"})
				noError(t, err)
				contents += fmt.Sprint(newest, lists)
			})
			return contents
		}
		d.withStore(func(s store.Store) { noError(t, s.SaveSnapshot(t.Context(), "7", damaged)) })
		before := describe()

		d.Start()
		if d.dial("bo").Try("PlayerJoin", "Bo", "7") {
			t.Error("a map that cannot be read was served")
		}
		d.joined("cy", "8")
		d.stopCleanly()
		if after := describe(); after != before {
			t.Errorf("the map was\n%s\nand is now\n%s", before, after)
		}
		if !strings.Contains(d.Log(), "snapshot 1000") {
			t.Error("the log does not name the cause")
		}
	})
}
