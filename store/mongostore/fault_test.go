package mongostore

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"

	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/store"
	"github.com/mapweave/mapweave/store/storetest"
)

func (s shared) delete(collection string, filter bson.M) {
	_, err := s.db.Collection(collection).DeleteMany(s.Context(), filter)
	s.Must(err)
}

func fencesAfterGoingBack(t *testing.T, url string) {
	s := newShared(t, url, nil)
	s.Append(storetest.NewRun("7", 1, 1, 9), storetest.NewRun("8", 1, 1, 9), storetest.NewRun("9", 1, 1, 5))
	s.delete("log", bson.M{"seq": bson.M{"$gt": 5}})
	other := storetest.NewRun("8", 2, 6, 9) // which has brought this log to the same length again
	other.Records[0].Pinned = true
	storetest.NewSubject(t, opener(t, url, s.db.Name())).Append(other)

	s.Equal("fenced", s.Append(storetest.NewRun("7", 1, 10, 10), storetest.NewRun("8", 1, 10, 10), storetest.NewRun("9", 1, 6, 6)), []string{"7", "8"})
	s.Equal("ends", []uint64{s.Extent("7").End, s.Extent("8").End, s.Extent("9").End}, []uint64{5, 9, 6})
}

func reportsDamage(t *testing.T, url string) {
	s := newShared(t, url, nil)
	large := make([]byte, partBytes+1)
	for i, harm := range []struct {
		collection string
		filter     bson.M
		set        bson.M
	}{
		{"log", bson.M{"seq": 1}, bson.M{"data": []byte{5}}},
		{"log", bson.M{"seq": 1}, bson.M{"timestamp": bson.DateTime(5)}},
		{"log", bson.M{"seq": 1}, bson.M{"sum": "none"}},
		{"log", bson.M{"seq": 1}, bson.M{"seq": 9}},
		{"log", bson.M{"seq": 2}, bson.M{"mapid": "lost"}},
		{"mapweave_parts", bson.M{}, bson.M{"data": []byte{1}}},
		{"mapweave_snapshots", bson.M{"part": 1}, bson.M{"mapid": "lost"}},
		{"mapweave_snapshots", bson.M{"part": 0}, bson.M{"seq": 1000}},
		{"mapweave_snapshots", bson.M{"part": 0}, bson.M{"parts": "two"}},
		{"mapweave_documents", bson.M{}, bson.M{"key": "other"}},
	} {
		id := fmt.Sprint(i)
		run := storetest.NewRun(id, 1, 1, 3)
		run.Records[1].Data = large
		s.Append(run)
		s.Must(errors.Join(s.Store.SaveSnapshot(t.Context(), id, store.Snapshot{Seq: 3, Data: large}), s.Store.PutDocument(t.Context(), id, "key", nil)))
		harm.filter["mapid"] = id
		s.update(harm.collection, harm.filter, bson.M{"$set": harm.set})

		_, documentErr := s.Store.Documents(t.Context(), id, "")
		_, snapshotErr := s.Store.Snapshot(t.Context(), id, 1000, 0)
		if err := errors.Join(documentErr, snapshotErr, s.Store.Scan(t.Context(), id, 0, 2, func(store.Record) error { return nil })); !errors.Is(err, store.ErrDamaged) {
			t.Errorf("%v gives %v", harm, err)
		}
		s.Equal("start", s.Extent(id).Start, uint64(0))
		if snapshotErr != nil {
			pruned, err := s.Store.Prune(t.Context(), id, 1000)
			s.Must(err)
			s.Equal("pruned up to a damaged snapshot", pruned, 0)
		}
	}
	_, err := s.Store.SetAside(t.Context(), "9", 0, 2, nil)
	s.Must(err)
	s.Equal("documents left", s.Documents("9", ""), nil)
	s.Equal("set aside", len(s.dump(asideCollection, bson.M{}, bson.M{"from": 1})), 4)
}

func keepsLegacyRowsOfDeletedMap(t *testing.T, url string) {
	s := newShared(t, url, map[string][]any{"log": {row("7", 1, "MapInit$ann;1")}})
	s.Must(s.Store.DeleteMap(t.Context(), "7"))
	s.Equal("maps to import", s.legacyMaps(), nil)
	s.Equal("rows", len(s.dump("log", isLegacy, bson.M{"_id": 1})), 1)
}

func listsMapsOverSixteenMegabytes(t *testing.T, url string) {
	var lists []any
	for i := range 2200 {
		lists = append(lists, bson.M{"map_id": fmt.Sprint(i, strings.Repeat("x", 8000))})
	}
	s := newShared(t, url, map[string][]any{"creators": lists})
	s.Equal("maps", len(s.Maps()), len(lists))
}

func givesANameToOneProcess(t *testing.T, url string) {
	first := newShared(t, url, nil)
	second := storetest.NewSubject(t, opener(t, url, first.db.Name()))
	_, err := first.Store.Heartbeat(t.Context(), "a")
	first.Must(err)
	forEver := bson.M{"$set": bson.M{"until": bson.DateTime(1 << 50)}}
	first.update("mapweave_lives", bson.M{}, forEver)
	first.Must(second.Store.Retire(t.Context(), "a"))
	if _, err := second.Store.Heartbeat(t.Context(), "a"); !errors.Is(err, store.ErrNameTaken) {
		t.Fatalf("the second process got %v", err)
	}
	first.update("mapweave_lives", bson.M{}, bson.M{"$set": bson.M{"until": bson.DateTime(0)}})
	_, err = second.Store.Heartbeat(t.Context(), "a")
	first.Must(err)
	first.update("mapweave_lives", bson.M{}, forEver)
	if _, err := first.Store.Heartbeat(t.Context(), "a"); !errors.Is(err, store.ErrNameTaken) {
		t.Fatalf("the first process, after its life lapsed, got %v", err)
	}

	if ended := exec.Command("go", "version"); thisProcess().Space != "" {
		first.Must(ended.Run())
		first.update("mapweave_lives", bson.M{}, bson.M{"$set": bson.M{"process.pid": ended.Process.Pid}})
		_, err = first.Store.Heartbeat(t.Context(), "a")
		first.Must(err)
	}
}

func fillsWholeOrNotAtAll(t *testing.T, url string) {
	s, broken := newShared(t, url, nil), errors.New("broken")
	first, _ := s.Store.ID(t.Context())
	long := storetest.NewRun("7", 1, 2, 4*minLaneRecords+3)
	long.Records[700].Data = make([]byte, partBytes+1)
	fill := func(outcome error) error {
		return Fill(t.Context(), url, s.db.Name(), quiet, func(to store.Store) error {
			s.Equal("fenced", (&storetest.Subject{T: t, Store: to}).Append(storetest.GrantRun("7", 1, 1, store.GrantClaim, "ann")), nil)
			s.Equal("fenced in lanes", (&storetest.Subject{T: t, Store: to}).Append(long), nil)
			if _, err := Open(t.Context(), url, s.db.Name(), quiet); err == nil || !strings.Contains(err.Error(), "recover") {
				t.Errorf("Open meanwhile gave %v", err)
			}
			return outcome
		})
	}
	s.Equal("a failure is passed on", errors.Is(fill(broken), broken), true)
	s.Equal("maps then", s.Maps(), nil)
	s.Append(storetest.NewRun("half", 1, 1, 3))
	s.Equal("a filled store is refused", errors.Is(fill(nil), store.ErrNotEmpty), true)
	s.update("mapweave_meta", isFormat, bson.M{"$set": bson.M{"filling": "killed"}})
	s.Must(fill(nil))
	s.Reopen()
	s.Equal("records", s.Records("7")[1:], long.Records)
	second, _ := s.Store.ID(t.Context())
	s.Equal("maps after a kill and a second try, and whether the id is new", []any{s.Maps(), first != second}, []any{[]string{"7"}, true})
}

func TestAFillThatIsCutShortLeavesNoLateRows(t *testing.T) {
	t.Parallel()
	url := testenv.StartMongod(t, "--setParameter", "enableTestCommands=1").URL
	s, broken := newShared(t, url, nil), errors.New("broken")
	admin := s.db.Client().Database("admin")
	inserting := func() bool {
		var current struct{ Inprog []struct{} }
		s.Must(admin.RunCommand(t.Context(), bson.D{{Key: "currentOp", Value: 1}, {Key: "ns", Value: s.db.Name() + ".log"}}).Decode(&current))
		return len(current.Inprog) > 0
	}
	hold := func(mode string) error {
		return admin.RunCommand(t.Context(), bson.D{{Key: "configureFailPoint", Value: "hangDuringBatchInsert"}, {Key: "mode", Value: mode}}).Err()
	}
	released := make(chan error, 1)
	err := Fill(t.Context(), url, s.db.Name(), quiet, func(to store.Store) error {
		s.Must(hold("alwaysOn"))
		ctx, giveUp := context.WithCancel(t.Context())
		defer giveUp()
		go func() { _, _ = to.Append(ctx, []store.Run{storetest.NewRun("7", 1, 1, 4*minLaneRecords)}) }()
		testenv.Eventually(t, "an insert has reached mongod", inserting)
		time.AfterFunc(time.Second, func() { released <- hold("off") })
		return broken
	})
	s.Must(<-released)
	testenv.Eventually(t, "no insert is left", func() bool { return !inserting() })
	s.Equal("the failure, and the maps", []any{errors.Is(err, broken), s.Maps()}, []any{true, []string(nil)})
}

// Every read of a snapshot is held up until mongod is killed.
func TestLoadsLeaveRoomForCommits(t *testing.T) {
	t.Parallel()
	s := newShared(t, testenv.StartMongod(t, "--setParameter", "enableTestCommands=1").URL, nil)
	s.Must(s.db.Client().Database("admin").RunCommand(t.Context(), bson.D{
		{Key: "configureFailPoint", Value: "failCommand"}, {Key: "mode", Value: "alwaysOn"}, {Key: "data", Value: bson.M{
			"failCommands": bson.A{"find"}, "namespace": s.db.Name() + ".mapweave_snapshots", "blockConnection": true, "blockTimeMS": 10 * testenv.Patience.Milliseconds(),
		}},
	}).Err())
	loading, stop := context.WithCancel(t.Context())
	loads := make(chan error)
	go func() {
		loads <- storetest.Together(300, func(i int) error { _, err := s.Store.Snapshot(loading, fmt.Sprint(i), 1, 1); return err })
	}()
	testenv.Eventually(t, "no further load gets a connection", func() bool {
		return briefly(t, func(ctx context.Context) error { _, err := s.Store.Claimed(ctx); return err }) != nil
	})
	ctx, cancel := context.WithTimeout(t.Context(), testenv.Patience)
	defer cancel()
	_, err := s.Store.Heartbeat(ctx, "a")
	s.Must(errors.Join(err, s.Store.Ping(ctx), appender(s.Subject, storetest.GrantRun("7", 1, 1, store.GrantClaim, "ann"))(ctx)))
	stop()
	s.Equal("the loads were waiting", errors.Is(<-loads, context.Canceled), true)
}
