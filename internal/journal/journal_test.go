package journal

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"testing"
	"time"

	"github.com/mapweave/mapweave/internal/must"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/store"
	"github.com/mapweave/mapweave/store/filestore"
)

// fixture is the writer of map 7.
type fixture struct {
	*Opener
	t      *testing.T
	head   *state.State
	writer uint64
}

func newFixture(t *testing.T) *fixture {
	opened := must.Get(filestore.OpenVolatile(t.TempDir()))
	writer := NewWriter(opened, &Health{}, func(time.Duration) {})
	stopped := make(chan struct{})
	go func() { writer.Run(t.Context()); close(stopped) }()
	t.Cleanup(func() { <-stopped; _ = opened.Close() })
	return takeOver(t, &Opener{Store: opened, Writer: writer, Log: slog.New(slog.DiscardHandler)})
}

func takeOver(t *testing.T, opener *Opener) *fixture {
	loaded, writer, err := opener.Take(t.Context(), "7", Now.Seq)
	if err != nil {
		t.Fatal(err)
	}
	return &fixture{opener, t, loaded.State, writer}
}

// group numbers the lines as the events of one request, a second after the last.
func (f *fixture) group(cause state.Cause, lines ...string) (records []store.Record) {
	var events []*state.Event
	for _, line := range lines {
		events = append(events, &state.Event{Command: must.Get(protocol.ParseText(line)), Cause: cause, Causer: "admin"})
	}
	f.head.Append(events, f.head.At+1000)
	for _, e := range events {
		records = append(records, e.Record())
	}
	return records
}

func (f *fixture) write(records ...store.Record) (fenced bool) {
	return len(must.Get(f.Store.Append(f.t.Context(), []store.Run{{Map: "7", Writer: f.writer, Records: records}}))) > 0
}

func (f *fixture) each(lines ...string) {
	var records []store.Record
	for _, line := range lines {
		records = append(records, f.group(state.ByPlayer, line)...)
	}
	f.write(records...)
}

func (f *fixture) snapshot() {
	if err := f.Store.SaveSnapshot(f.t.Context(), "7", f.head.Capture()()); err != nil {
		f.t.Fatal(err)
	}
}

func create(user string, id int) string {
	return fmt.Sprintf("AssetCreate$%s;1;chair;%d;0/0/0;0/0/0;1/1/1;Object;True;True", user, id)
}

func TestAGroupThatACrashCutShortNeverCounts(t *testing.T) {
	for kept := 1; kept <= 3; kept++ {
		f := newFixture(t)
		f.write(f.group(state.ByImport, create("@server", 1), create("@server", 2), create("@server", 3))[:kept]...)
		next := takeOver(t, f.Opener)
		next.each(create("ann", 4))
		want := map[bool]int{false: 1, true: 4}[kept == 3]
		if got := must.Get(Load(t.Context(), f.Store, "7", Now)).Scene.Live(); got != want || next.head.Scene.Live() != want {
			t.Errorf("with %d of 3 records stored there are %d objects, not %d", kept, got, want)
		}
	}
}

func TestAnEarlierWriterStaysFencedOutAfterPruning(t *testing.T) {
	stale := newFixture(t)
	next := takeOver(t, stale.Opener)
	next.each(create("ann", 1))
	next.snapshot()
	if pruned := must.Get(next.Store.Prune(t.Context(), "7", next.head.Seq)); pruned != 3 {
		t.Fatalf("%d records were pruned", pruned)
	}
	if !stale.write(stale.group(state.ByPlayer, create("bo", 2))...) {
		t.Error("the earlier writer could append")
	}
}

func TestEveryKeptMomentLoads(t *testing.T) {
	f := newFixture(t)
	var moments []Moment
	for id := range 10 {
		f.each(create("ann", id))
		moments = append(moments, Moment{f.head.Seq, f.head.At})
		if id%4 == 3 {
			f.snapshot()
		}
	}
	must.Get(f.Store.Prune(t.Context(), "7", moments[5].Seq))
	for id, moment := range moments {
		loaded, err := Load(t.Context(), f.Store, "7", AtSeq(moment.Seq))
		if id < 3 && !errors.Is(err, ErrPruned) || id >= 3 && (err != nil || loaded.Scene.Live() != id+1) {
			t.Errorf("the moment after object %d gives %v, %v", id, loaded.State, err)
		}
	}
}

func TestTheStoreIsAwayOnceACallHasWaitedTwoSeconds(t *testing.T) {
	var health Health
	full := errors.New("the disk is full")
	_ = health.Watch(Appends, func() error { return full })
	_ = health.Watch(Heartbeats, context.Background().Err)
	if soon, later := health.Trouble(time.Now().Add(-time.Hour)), health.Trouble(time.Now().Add(AwayAfter)); soon != nil || !errors.Is(later, full) {
		t.Errorf("the trouble is %v at first and %v later", soon, later)
	}
	_ = health.Watch(Appends, context.Background().Err)
	if err := health.Trouble(time.Now().Add(time.Hour)); err != nil {
		t.Errorf("after a success the trouble is %v", err)
	}
}
