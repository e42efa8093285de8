package history

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/must"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/store"
	"github.com/mapweave/mapweave/store/filestore"
)

const noon = 1_800_000_000_000

// table is one map, whose requests go through the rules and into a store.
type table struct {
	*History
	t       testing.TB
	id      string
	store   store.Store
	head    *state.State
	judge   *commands.Judge
	now     int64 // a second later with each request
	waiting []store.Record
}

func openStore(t testing.TB) store.Store {
	opened := must.Get(filestore.OpenVolatile(t.TempDir()))
	t.Cleanup(func() { _ = opened.Close() })
	return opened
}

func newTable(t testing.TB, s store.Store, id string) *table {
	rules := &commands.Rules{LockIdle: time.Minute, MaxPlayers: 10, MaxObjects: 1_000_000, MaxCreators: 10}
	return &table{History: New(s), t: t, id: id, store: s, head: state.New(), judge: commands.NewJudge(rules), now: noon}
}

// shortStretches makes a few records cross every edge that a long log has.
func shortStretches(t *testing.T, records int) {
	was := stretchRecords
	stretchRecords = records
	t.Cleanup(func() { stretchRecords = was })
}

func (m *table) decide(request commands.Request) commands.Decision {
	m.now += 1000
	request.Operator = true
	decision := m.judge.Decide(m.head, request, commands.Moment{Now: m.now})
	m.head.Append(decision.Events, m.now)
	for _, e := range decision.Events {
		m.waiting = append(m.waiting, e.Record())
	}
	return decision
}

func (m *table) try(user string, command protocol.Command) *commands.Refusal {
	command.Head().User = user
	return m.decide(commands.Request{Command: command}).Refusal
}

func (m *table) do(user string, all ...protocol.Command) {
	m.t.Helper()
	for _, command := range all {
		if why := m.try(user, command); why != nil {
			m.t.Fatalf("%s: %+v: %v", user, command, why)
		}
	}
}

func (m *table) commit() {
	if len(m.waiting) == 0 {
		return
	}
	m.waiting[0].Pinned = m.waiting[0].Seq == 1
	if fenced := must.Get(m.store.Append(m.t.Context(), []store.Run{{Map: m.id, Writer: 1, Records: m.waiting}})); len(fenced) > 0 {
		panic(errors.New("fenced"))
	}
	m.waiting = nil
}

func (m *table) snapshot() {
	m.commit()
	must.Get(0, m.store.SaveSnapshot(m.t.Context(), m.id, m.head.Capture()()))
}

// restart saves the index, and forgets all that was in memory.
func (m *table) restart() {
	m.commit()
	must.Get(0, m.Index(m.t.Context(), m.id, m.head.Seq))
	m.History = New(m.store)
}

// lines reads the whole history in pages.
func (m *table) lines(filter Filter, limit int) (lines []string) {
	m.commit()
	for before, more := uint64(0), true; more; more = before != 0 {
		page := must.Get(m.Page(m.t.Context(), m.id, filter, before, limit))
		for _, l := range page.Lines {
			lines = append(lines, fmt.Sprintf("%s %s %s/%s %q %d %d", l.User, l.Action, l.Object, l.Asset, l.Label, l.Objects, l.Count))
		}
		before = page.Next
	}
	return lines
}

// revert returns what it has left, as "id reason".
func (m *table) revert(user string, after uint64) (left []string) {
	m.t.Helper()
	m.commit()
	plan := must.Get(m.PlanRevert(m.t.Context(), m.id, m.head, user, after))
	done := m.decide(commands.Request{Replacement: &commands.Replacement{Objects: plan.Objects, Partial: true, Unchanged: m.head.Seq, Cause: state.ByRevert}})
	if done.Refusal != nil {
		m.t.Fatalf("the rules refuse the revert: %v", done.Refusal)
	}
	for _, l := range plan.Left {
		left = append(left, l.Object+" "+string(l.Reason))
	}
	return left
}

func batch(changes ...protocol.Change) *protocol.Batch { return &protocol.Batch{Changes: changes} }

func made(id, asset, parent string) protocol.Change {
	return protocol.Change{Kind: protocol.ChangeCreate, Object: id, Model: protocol.Model{Asset: asset, Type: "Object"}, HasParent: parent != "", Parent: parent}
}

func moved(id string, x float32) protocol.Change {
	return protocol.Change{Object: id, HasPosition: true, Position: protocol.Vector{X: x}}
}

func hung(id, parent string, x float32) protocol.Change {
	change := moved(id, x)
	change.HasParent, change.Parent, change.HasRotation, change.HasScale, change.Scale = true, parent, true, true, one
	return change
}

func valued(id, key, value string) protocol.Change {
	return protocol.Change{Object: id, Properties: []protocol.Property{{Key: key, Value: value}}}
}

func deleted(id string) protocol.Change {
	return protocol.Change{Kind: protocol.ChangeDelete, Object: id}
}

var one = protocol.Vector{X: 1, Y: 1, Z: 1}

func frame(id string, x float32) *protocol.AssetMove {
	return &protocol.AssetMove{Object: id, Position: protocol.Vector{X: x}, Scale: one}
}

func drag(number uint32, x float32) *protocol.Drag {
	return &protocol.Drag{Number: number, Translation: protocol.Vector{X: x}}
}

func selecting(ids ...string) *protocol.Select { return &protocol.Select{Objects: ids} }
