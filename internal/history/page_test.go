package history

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/must"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
)

// build has every kind of line, and calls pause between requests.
func build(m *table, pause func()) {
	do := func(user string, all ...protocol.Command) {
		for _, command := range all {
			m.do(user, command)
			pause()
		}
	}
	do("ann", &protocol.Batch{Label: "Furnish", Changes: []protocol.Change{made("1", "table", ""), made("2", "lamp", ""), made("3", "rug", "")}})
	do("ann", selecting("1"))
	do("bo", selecting("2", "3"))
	for x := float32(0); x < 20; x++ {
		do("ann", frame("1", x+1))
		do("bo", drag(1, x+1))
	}
	do("bo", &protocol.Drop{}, &protocol.Deselect{})
	do("ann", &protocol.Deselect{}, &protocol.GestureBegin{Label: "Tidy"}, batch(moved("2", 50)))
	do("bo", batch(deleted("1")), batch(made("1", "sofa", "")))
	do("ann", batch(valued("3", "colour", `"red"`)), batch(moved("2", 51)), &protocol.GestureEnd{}, &protocol.Undo{})
	do("bo", batch(hung("2", "1", 0)), &protocol.MapInit{})
	m.revert("bo", m.head.Seq-1)
	do(protocol.ServerUser, &protocol.AccessEdit{Action: protocol.AccessBan, Target: "bo", Reason: "wiping"})
}

var built = []string{
	`@server ban bo/ "wiping" 0 1`,
	`@server revert / "" 3 3`,
	`bo clear / "" 3 3`,
	`bo reparent 2/lamp "" 1 1`,
	`ann undo 2/lamp "Tidy" 2 2`,
	`ann edit 2/lamp "Tidy" 2 3`,
	`bo create 1/sofa "" 1 1`,
	`bo delete 1/table "" 1 1`,
	`bo move 2/lamp "" 2 22`,
	`ann move 1/table "" 1 20`,
	`ann create 1/table "Furnish" 3 3`,
}

func TestLinesAreWholeWhereverPagesAndStretchesEnd(t *testing.T) {
	s := openStore(t)
	for _, records := range []int{1, 2, 7, 1000} {
		shortStretches(t, records)
		for _, name := range []string{"unread", "watched", "restarted"} {
			m := newTable(t, s, fmt.Sprint(name, records))
			build(m, map[string]func(){"unread": func() {}, "watched": func() { m.lines(Filter{}, 100) }, "restarted": m.restart}[name])
			for _, limit := range []int{1, 3, 100} {
				if got := m.lines(Filter{}, limit); !slices.Equal(got, built) {
					t.Fatalf("%s, in stretches of %d and pages of %d:\n%s", name, records, limit, strings.Join(got, "\n"))
				}
			}
		}
	}
}

func TestFilters(t *testing.T) {
	shortStretches(t, 5)
	m := newTable(t, openStore(t), "7")
	build(m, func() {})
	for filter, want := range map[Filter][]string{
		{User: "ann"}:                   {built[4], built[5], built[9], built[10]},
		{Action: "move"}:                {built[5], built[8], built[9]},
		{User: "bo", Action: "delete"}:  {built[7]},
		{Object: "3", User: "ann"}:      {`ann undo 3/rug "Tidy" 2 2`, `ann edit 3/rug "Tidy" 2 3`, `ann create 3/rug "Furnish" 3 3`},
		{Object: "1", Action: "clear"}:  {`bo clear 1/sofa "" 3 3`},
		{Since: m.now - 1000}:           built[:2],
		{Until: noon + 1000}:            built[10:],
		{User: "nobody", Object: "nil"}: nil,
	} {
		if got := m.lines(filter, 2); !slices.Equal(got, want) {
			t.Errorf("%+v gives %q", filter, got)
		}
	}
}

func TestAResultOfSeveralRecordsIsOneLine(t *testing.T) {
	m := newTable(t, openStore(t), "7")
	value := `"` + strings.Repeat("x", 60_000) + `"`
	for id := range 80 {
		m.do("ann", batch(made(fmt.Sprint(id), "sign", ""), valued(fmt.Sprint(id), "text", value)))
	}
	objects := m.head.Shown()
	m.do("eve", &protocol.MapInit{})
	if done := m.decide(commands.Request{Replacement: &commands.Replacement{Objects: objects, Cause: state.ByRestore}}); len(done.Events) < 2 {
		t.Fatalf("%+v", done.Refusal)
	}
	if got := m.lines(Filter{User: protocol.ServerUser}, 5); !slices.Equal(got, []string{`@server restore / "" 80 80`}) {
		t.Error(got)
	}
}

func TestTheIndexIsMadeAgainWhereItIsLostOrWrong(t *testing.T) {
	shortStretches(t, 5)
	s := openStore(t)
	m := newTable(t, s, "7")
	build(m, func() {})
	m.restart()
	for i, document := range must.Get(s.Documents(t.Context(), "7", prefix)) {
		if i%2 == 0 {
			must.Get(0, s.DeleteDocument(t.Context(), "7", document.Key))
		} else {
			must.Get(0, s.PutDocument(t.Context(), "7", document.Key, []byte("rubbish")))
		}
		m.History = New(s)
		if got := m.lines(Filter{}, 100); !slices.Equal(got, built) {
			t.Fatalf("without %s: %q", document.Key, got)
		}
		m.revertible("ann")
	}

	// The log is cut back and grows differently, as after a repair.
	other := newTable(t, s, "8")
	other.now += 5
	for id := range 80 {
		other.do("cy", batch(made(fmt.Sprint(id), "tree", "")))
	}
	for _, document := range must.Get(s.Documents(t.Context(), "7", prefix)) {
		must.Get(0, s.PutDocument(t.Context(), "8", document.Key, document.Value))
	}
	if got := other.lines(Filter{}, 100); len(got) != 80 || !strings.HasPrefix(got[79], "cy create 0/tree") {
		t.Errorf("another log's index gives %q", got)
	}
}

func (m *table) revertible(user string) { must.Get(m.PlanRevert(m.t.Context(), m.id, m.head, user, 0)) }

func TestPruningAndDeletingTakeTheIndexAlong(t *testing.T) {
	shortStretches(t, 4)
	s := openStore(t)
	m := newTable(t, s, "7")
	for id := range 20 {
		if m.do("ann", batch(made(fmt.Sprint(id), "tree", ""))); id == 13 {
			m.snapshot()
		}
	}
	m.restart()
	count := func() int { return len(must.Get(s.Documents(t.Context(), "7", prefix+"stretch/"))) }
	must.Get(s.Prune(t.Context(), "7", 14))
	if got := m.lines(Filter{}, 4); len(got) != 6 || count() != 2 {
		t.Errorf("%d stretches and these lines are left: %q", count(), got)
	}
	must.Get(0, s.DeleteMap(t.Context(), "7"))
	if got := m.lines(Filter{}, 4); got != nil || len(must.Get(s.Maps(t.Context()))) > 0 {
		t.Errorf("a deleted map has %q", got)
	}
}
