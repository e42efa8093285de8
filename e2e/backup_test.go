package e2e

import (
	"bytes"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"

	"github.com/mapweave/mapweave/internal/historytest"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/must"
	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/store"
)

var backupEdits = flag.Int("backup.edits", 5000, "edits in the map that goes from store to store")

// maxBackupMB holds for any number of edits.
const maxBackupMB = 250

func stopped(t *testing.T, storage testenv.Config) deployment {
	storage["AdminToken"] = adminToken
	return deployment{testenv.NewServer(t, storage), t}
}

func (d deployment) command(succeeds bool, want string, args ...string) {
	d.t.Helper()
	if out, state := d.Command("", args...); state.Success() != succeeds || !strings.Contains(out, want) {
		d.t.Fatalf("%v: %v, and printed %q; want %q", args, state, out, want)
	}
}

// peakMB is zero except on Linux.
func peakMB(pid int) int {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, after, _ := strings.Cut(string(status), "VmHWM:")
	var kilobytes int
	_, _ = fmt.Sscan(after, &kilobytes)
	return kilobytes >> 10
}

// measure runs a command, and logs its time and memory.
func (d deployment) measure(args ...string) {
	d.t.Helper()
	process, started, peak := d.Begin(args...), time.Now(), 0
	for ; process.Running(); time.Sleep(10 * time.Millisecond) {
		peak = max(peak, peakMB(process.PID()))
	}
	lines := strings.Split(strings.TrimSpace(process.Log()), "\n")
	d.t.Logf("%s: %.1f s, %d MB: %s", args[0], time.Since(started).Seconds(), peak, lines[len(lines)-1])
	if process.Wait() != 0 || *backupEdits >= 1_000_000 && peak > maxBackupMB {
		d.t.FailNow()
	}
}

// backUpUnderLoad returns how many objects had been created before the backup began.
func (d deployment) backUpUnderLoad(file, prefix string) (before int) {
	d.Start()
	ann := d.joined("ann", "large")
	var made, slowest atomic.Int64
	var done atomic.Bool
	var editor sync.WaitGroup
	editor.Go(func() {
		for ; !done.Load(); time.Sleep(5 * time.Millisecond) {
			sent := time.Now()
			ann.Do("AssetCreate", placing(fmt.Sprint(prefix, made.Load()), "1/2/3")...)
			made.Add(1)
			slowest.Store(max(slowest.Load(), time.Since(sent).Milliseconds()))
		}
	})
	defer editor.Wait()
	defer done.Store(true)
	testenv.Eventually(d.t, "edits are made", func() bool { return made.Load() > 0 })
	before = int(made.Load())
	d.measure("backup", file)
	d.t.Logf("meanwhile %d edits, the slowest in %d ms; the server's peak is %d MB", int(made.Load())-before, slowest.Load(), peakMB(d.PID()))
	if *backupEdits >= 1_000_000 && peakMB(d.PID()) > maxBackupMB {
		d.t.Fail()
	}
	return before
}

func (d deployment) wantCopyOf(source deployment, lastSeen string) {
	ctx := d.t.Context()
	d.withStore(func(got store.Store) {
		source.withStore(func(want store.Store) {
			now, err := journal.Load(ctx, got, "large", journal.Now)
			if noError(d.t, err); !now.Scene.Get(lastSeen).Live() {
				d.t.Errorf("object %s, made before the backup, is not in it", lastSeen)
			}
			describe := func(s store.Store) (all []string) {
				for _, id := range []string{"", "large", "small"} {
					digest, err := historytest.Digest(ctx, s, id, now.Seq)
					noError(d.t, err)
					all = append(all, digest)
				}
				for random := rand.New(rand.NewPCG(1, 0)); len(all) < 13; {
					then, err := journal.Load(ctx, s, "large", journal.AtSeq(random.Uint64N(now.Seq)))
					noError(d.t, err)
					all = append(all, string(then.Capture()().Data))
				}
				return all
			}
			wanted := describe(want)
			for i, part := range describe(got) {
				if part != wanted[i] {
					d.t.Errorf("part %d:\n got %.300q\nwant %.300q", i, part, wanted[i])
				}
			}
		})
	})
}

func TestABackupUnderLoadGoesToMongoDBAndBack(t *testing.T) {
	t.Parallel()
	stores := []deployment{stopped(t, embedded(t.TempDir())), stopped(t, inMongo(t, testenv.MongoURL(t))), stopped(t, embedded(t.TempDir()))}
	stores[0].withStore(func(s store.Store) {
		noError(t, historytest.Write(t.Context(), s, historytest.Shape{Map: "large", Edits: *backupEdits, Objects: 1000, SnapshotEvery: min(*backupEdits/3, 20_000)}))
		noError(t, historytest.Write(t.Context(), s, historytest.Shape{Map: "small", Edits: 100, Objects: 3, SnapshotEvery: 30}))
		noError(t, s.PutDocument(t.Context(), "", "a key", []byte("a value")))
		_, err := s.Prune(t.Context(), "small", math.MaxUint64, 30)
		noError(t, err)
	})
	file := filepath.Join(t.TempDir(), "backup")
	for i, to := range stores[1:] {
		from, prefix := stores[i], strconv.Itoa(100+i)+"0"
		made := from.backUpUnderLoad(file, prefix)
		from.command(false, "nothing recovered", "recover", file)
		from.Kill()
		to.measure("recover", file)
		to.wantCopyOf(from, fmt.Sprint(prefix, made-1))
	}
	stores[2].measure("verify")
	rows, err := databaseOf(t, stores[1].Config).Collection("log").CountDocuments(t.Context(), bson.M{"mapid": "small", "seq": 100, "message.CommandName": "AssetMove"})
	if err != nil || rows != 1 {
		t.Errorf("%d recovered rows have their text form, %v", rows, err)
	}

	whole, err := os.ReadFile(file)
	noError(t, err)
	noError(t, os.WriteFile(file, whole[:len(whole)-1], 0o600))
	stopped(t, embedded(t.TempDir())).command(false, "cut short or damaged", "recover", file)
	stopped(t, embedded(t.TempDir())).command(false, "not a plain file", "recover", t.TempDir())
	stopped(t, embedded(t.TempDir())).command(false, "has no maps or is in use", "verify")
}

// harm changes the stored record that holds the text.
func (d deployment) harm(text string) {
	if d.Config["MongoURL"] != nil {
		_, err := databaseOf(d.t, d.Config).Collection("log").UpdateOne(d.t.Context(), bson.M{"originalmessage": bson.Regex{Pattern: text}}, bson.M{"$inc": bson.M{"sum": 1}})
		noError(d.t, err)
		return
	}
	files, err := filepath.Glob(filepath.Join(d.Config["DataDir"].(string), "store", "maps", "*"))
	noError(d.t, err)
	for _, file := range files {
		data, err := os.ReadFile(file)
		noError(d.t, err)
		noError(d.t, os.WriteFile(file, bytes.Replace(data, []byte(text), []byte("9"+text[1:]), 1), 0o600))
	}
}

func TestADamagedMapIsRefusedNamedAndRepairedWhileOthersPlay(t *testing.T) {
	t.Parallel()
	onEachStore(t, func(t *testing.T, storage testenv.Config) {
		d := deploy(t, storage)
		ann := d.joined("ann", "7")
		for _, id := range []string{"1", "123456789", "3"} {
			ann.Do("AssetCreate", placing(id, "1/2/3")...)
		}
		d.stopCleanly()
		d.command(true, "no map is damaged", "verify")
		file := filepath.Join(t.TempDir(), "backup")
		d.command(true, "1 map", "backup", file)
		good := must.Get(os.ReadFile(file))
		d.harm("123456789")
		d.Start()
		d.joined("bo", "8").Do("AssetCreate", placing("1", "1/2/3")...)
		cy := d.dial("cy")
		if cy.Try("PlayerJoin", "cy", "7") {
			t.Fatal("the damaged map was served")
		}
		d.command(false, "stored data is damaged", "client", "--addr", d.Addr(), "--user", "dee", "--map", "7")
		d.command(false, "Not in the backup: record", "backup", file)
		deploy(t, embedded(t.TempDir())).command(false, "the store has no maps", "backup", file)
		d.command(false, "is left as it was", "backup", file)
		if !bytes.Equal(must.Get(os.ReadFile(file)), good) {
			t.Error("the last good backup was replaced")
		}
		d.command(false, `of map "7" is damaged`, "verify")
		d.command(true, "would lose the newest", "repair", "7", "--dry-run")
		d.command(true, "Repaired, with the loss of the newest", "repair", "7")
		d.command(true, "no map is damaged", "verify")
		testenv.Eventually(t, "the map opens", func() bool { return cy.Try("PlayerJoin", "cy", "7") })
		if seen := replayed(t, cy).positions; len(seen) != 1 || seen["1"] == "" {
			t.Errorf("the repaired map has %v", seen)
		}
		stopped(t, embedded(t.TempDir())).command(true, `map "7" ends at position`, "recover", file+".incomplete")
	})
}

func TestADamagedSnapshotCostsNothingWhileTheLogIsWhole(t *testing.T) {
	t.Parallel()
	d := stopped(t, embedded(t.TempDir()))
	d.withStore(func(s store.Store) {
		noError(t, historytest.Write(t.Context(), s, historytest.Shape{Map: "7", Edits: 30, Objects: 20, SnapshotEvery: 25}))
	})
	snapshot := filepath.Join(d.Config["DataDir"].(string), "store", "maps", "00000002")
	noError(t, os.Truncate(snapshot, 100))
	d.Start()
	if seen := replayed(t, d.joined("ann", "7")).positions; len(seen) != 20 {
		t.Errorf("the map has %v", seen)
	}
	file := filepath.Join(t.TempDir(), "scene.json")
	d.command(true, "", "export", "7", file, "--seq", "27")
	d.command(true, "10 deleted", "restore", "7", "--seq", "10")
	d.command(true, "10 created", "import", "7", file)
	d.command(true, "import", "history", "7")
	d.command(false, "snapshot 25 of", "verify")
	d.command(true, "no edit", "repair", "7")
	d.joined("ann", "7").Do("AssetCreate", placing("99", "1/2/3")...)
}

func TestEditsAfterMongoDBWentBackLeaveNoHole(t *testing.T) {
	t.Parallel()
	d := deploy(t, inMongo(t, testenv.MongoURL(t)))
	ann := d.joined("ann", "7")
	for _, id := range []string{"1", "2", "3"} {
		ann.Do("AssetCreate", placing(id, "1/2/3")...)
	}
	log := databaseOf(t, d.Config).Collection("log")
	var first struct{ Seq int64 }
	noError(t, log.FindOne(t.Context(), bson.M{"message.CommandName": "AssetCreate", "message.OtherMessage.1": "1"}).Decode(&first))
	d.Pause()
	_, err := log.DeleteMany(t.Context(), bson.M{"seq": bson.M{"$gt": first.Seq}})
	noError(t, err)
	d.Resume()
	ann.Send("AssetSelect", "1")
	testenv.Eventually(t, "the server notices", func() bool { return strings.Contains(d.Log(), "gone back") })
	testenv.Eventually(t, "the map opens", func() bool { return ann.Try("PlayerJoin", "ann", "7") })
	ann.Do("AssetCreate", placing("4", "1/2/3")...)
	for range 2 {
		if seen := replayed(t, d.joined("bo", "7")).positions; len(seen) != 2 || seen["1"] == "" || seen["4"] == "" {
			t.Errorf("the map has %v", seen)
		}
		d.Kill()
		d.Start()
	}
	d.command(true, "no map is damaged", "verify")
}

func TestASecondServerOfOneNameIsRefused(t *testing.T) {
	t.Parallel()
	storage := inMongo(t, testenv.MongoURL(t))
	storage["NodeName"] = "one"
	first := deploy(t, storage)
	second := stopped(t, storage)
	second.command(false, "same NodeName", "serve")
	first.Kill()
	second.Start()
}
