package commands

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
)

func (t *table) playRandomly(random *rand.Rand, steps int, users, commands []string) {
	for range steps {
		t.moment.Now += random.Int64N(20_000)
		user, object := users[random.IntN(len(users))], fmt.Sprint(random.IntN(5))
		if held := t.state.Locks.Selection(user); len(held) > 0 && random.IntN(3) > 0 {
			object = held[0]
		}
		switch name := commands[random.IntN(len(commands))]; name {
		case "AssetCreate", "AssetMove":
			t.ask(fmt.Sprint(user, " ", name, " ", object, " ", random.IntN(4)))
		case "AssetSelect", "AssetDeselect", "AssetDelete":
			if t.state.Scene.Get(object) != nil {
				t.ask(user + " " + name + " " + object)
			}
		default:
			t.ask(user + " " + name)
		}
	}
}

var (
	edits      = []string{"PlayerJoin", "AssetCreate", "AssetSelect", "AssetSelect", "AssetMove", "AssetMove", "AssetMove", "AssetDeselect", "AssetDelete"}
	everything = append(append(append([]string{"PlayerLeave", "MapInit", "Undo", "Undo", "Redo"}, edits...), edits...), edits...)
)

func TestUndoingAllEmptiesTheMapAndRedoingAllBringsItBack(t *testing.T) {
	for seed := range uint64(200) {
		table := newTable()
		table.playRandomly(rand.New(rand.NewPCG(seed, 0)), 90, []string{"ann"}, edits)
		table.ask("ann PlayerJoin")
		built := positions(table.state.Scene.Objects())
		for _, pass := range []struct {
			command string
			end     *Refusal
			want    map[string]float32
		}{{"ann Undo", ErrNothingToUndo, nil}, {"ann Redo", ErrNothingToRedo, built}} {
			var why *Refusal
			for why == nil {
				why = table.ask(pass.command).Refusal
			}
			if got := positions(table.state.Scene.Objects()); why != pass.end || !maps.Equal(got, pass.want) {
				t.Fatalf("seed %d: %s ends with %q at %v, not %v", seed, pass.command, why, got, pass.want)
			}
		}
	}
}

func TestRestoreReachesAnyEarlierScene(t *testing.T) {
	for seed := range uint64(200) {
		table, random := newTable(), rand.New(rand.NewPCG(seed, 0))
		table.playRandomly(random, 100, []string{"ann", "bo"}, everything)
		then := table.state.Scene.Objects()
		table.playRandomly(random, 100, []string{"ann", "bo"}, everything)
		report := table.decide(Request{Replacement: &Replacement{Objects: then, Cause: state.ByRestore}}).Report
		if got := positions(table.state.Scene.Objects()); !maps.Equal(got, positions(then)) || report.LostCount != 0 || report.Seq != table.state.Seq {
			t.Fatalf("seed %d: restored %v, not %v; %+v", seed, got, positions(then), report)
		}
	}
}

func TestAnySnapshotAndTheRestOfTheLogGiveTheLiveState(t *testing.T) {
	for seed := range uint64(200) {
		table, random := newTable(), rand.New(rand.NewPCG(seed, 0))
		table.playRandomly(random, random.IntN(200), []string{"ann", "bo"}, everything)
		encode, covered := table.state.Capture(), len(table.log)
		table.playRandomly(random, 100, []string{"ann", "bo"}, everything)
		loaded, err := state.ReadSnapshot(encode())
		if err != nil {
			t.Fatal(err)
		}
		for _, live := range table.log[covered:] {
			e, err := state.ReadEvent(live.Record())
			if err != nil {
				t.Fatal(err)
			}
			if m, ok := e.Command.(*protocol.AssetSelect); ok {
				if holder := loaded.Locks.Holder(m.Object); holder != "" && holder != m.User {
					t.Fatalf("seed %d: record %d gives %s a second holder", seed, e.Seq, m.Object)
				}
			}
			loaded.Apply(e)
		}
		if !bytes.Equal(loaded.Capture()().Data, table.state.Capture()().Data) {
			t.Fatalf("seed %d: the loaded state differs from the live one", seed)
		}
	}
}

func TestVisitorsLeaveNothingBehind(t *testing.T) {
	table := newTable()
	empty := len(table.state.Capture()().Data)
	for client := range uint64(100) {
		head := protocol.Header{User: fmt.Sprint("visitor", client)}
		table.decide(Request{Command: &protocol.PlayerJoin{Header: head, Map: "7"}, Client: client, Seat: &state.Seat{Client: client}})
		table.decide(Request{Command: &protocol.PlayerLeave{Header: head}, Client: client, Serial: state.NextCommand(0)})
	}
	if size := len(table.state.Capture()().Data); size > empty+8 || table.state.Seq != 200 {
		t.Errorf("after %d records the state has %d bytes, not %d", table.state.Seq, size, empty)
	}
}
