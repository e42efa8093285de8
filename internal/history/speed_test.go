package history

import (
	"flag"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/must"
	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/store"
	"github.com/mapweave/mapweave/store/filestore"
	"github.com/mapweave/mapweave/store/mongostore"
)

var edits = flag.Int("edits", 0, "time questions to a history of this many edits, on both stores")

// Each edit is a line of its own, which is the worst case. Nothing is in memory at the start of a question.
func TestSpeed(t *testing.T) {
	if *edits == 0 {
		t.Skip("only on request: -edits")
	}
	url := testenv.MongoURL(t)
	stores := map[string]store.Store{
		"embedded": must.Get(filestore.Open(t.TempDir())),
		"MongoDB":  must.Get(mongostore.Open(t.Context(), url, testenv.MongoDatabase(t, url), slog.New(slog.DiscardHandler))),
	}
	for name, s := range stores {
		defer s.Close()
		m := newTable(t, s, "7")
		fill(m, *edits)
		timed := func(what string, most time.Duration, ask func() int) {
			m.History = New(s)
			start := time.Now()
			count := ask()
			took := time.Since(start)
			if t.Logf("%s, %s: %d in %v", name, what, count, took.Round(time.Millisecond)); took > most {
				t.Errorf("that is over %v", most)
			}
		}
		timed("the index", time.Hour, func() int { m.restart(); return *edits })
		for _, filter := range []Filter{{}, {User: "eve"}, {User: "rare"}, {Object: "77"}, {Action: "delete"}, {Until: noon + 5000_000}, {User: "u1", Object: "77"}, {User: "eve", Action: "set"}} {
			timed(fmt.Sprintf("a page of %+v", filter), 200*time.Millisecond, func() int { return len(must.Get(m.Page(t.Context(), "7", filter, 0, 50)).Lines) })
		}
		for _, user := range []string{"eve", "u1"} {
			timed("loading the map and planning a revert of "+user, 2*time.Second, func() int {
				now := must.Get(journal.Load(t.Context(), s, "7", journal.Now))
				return len(must.Get(m.PlanRevert(t.Context(), "7", now.State, user, 0)).Objects)
			})
		}
	}
}

// fill has three users make 98% of the edits to 10,000 objects, and eve the rest.
func fill(m *table, edits int) {
	const objects = 10_000
	random := rand.New(rand.NewPCG(1, 1))
	for n := range edits {
		user, id := fmt.Sprint("u", random.IntN(3)), fmt.Sprint(random.IntN(objects))
		switch {
		case n%20_000 == 0:
			user = "rare"
		case n%50 == 0:
			user = "eve"
		}
		switch {
		case !m.head.Scene.Get(id).Live():
			m.do(user, batch(made(id, "crate", "")))
		case n%10_007 == 0:
			m.do(user, batch(deleted(id)))
		case n%7 == 0 && user != "eve":
			m.do(user, batch(valued(id, "colour", fmt.Sprint(n))))
		default:
			m.do(user, batch(moved(id, random.Float32())))
		}
		if n%20_000 == 19_999 {
			m.snapshot()
		}
	}
	m.commit()
}
