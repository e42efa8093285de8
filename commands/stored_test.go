package commands

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
)

func TestAnySnapshotAndTheRestOfTheLogGiveTheLiveState(t *testing.T) {
	for seed := range *seeds {
		table, random := newTable().join("ann", "bo"), rand.New(rand.NewPCG(seed, 0))
		table.playRandomly(random, random.IntN(200), []string{"ann", "bo"}, nil)
		encode, clone, covered := table.state.Capture(), table.state.Clone(), len(table.log)
		table.playRandomly(random, 100, []string{"ann", "bo"}, nil)
		want := table.state.Capture()().Data
		for _, loaded := range []*state.State{must(state.ReadSnapshot(encode())), clone} {
			for _, live := range table.log[covered:] {
				loaded.Apply(must(state.ReadEvent(live.Record())))
			}
			if !bytes.Equal(loaded.Capture()().Data, want) || loaded.SnapshotSize() != table.state.SnapshotSize() {
				t.Fatalf("seed %d: the loaded state differs from the live one", seed)
			}
		}
		if estimate := table.state.SnapshotSize(); estimate < len(want) {
			t.Fatalf("seed %d: a snapshot of %d bytes was put at %d", seed, len(want), estimate)
		}
	}
}

func TestVisitorsLeaveNothingBehind(t *testing.T) {
	table := newTable()
	for client := range uint64(100) {
		head := protocol.Header{User: fmt.Sprint("visitor", client)}
		table.decide(Request{Command: &protocol.PlayerJoin{Header: head, Map: "7"}, Client: client, Seat: &state.Seat{Client: client}})
		table.decide(Request{Command: &protocol.PlayerLeave{Header: head}, Client: client, Serial: state.NextCommand(0)})
	}
	if size := table.state.SnapshotSize(); size != state.New().SnapshotSize() || table.state.Seq != 200 {
		t.Errorf("after %d records the state has %d bytes", table.state.Seq, size)
	}
}

func TestARequestThatChangedNothingIsStillDoneWhenItComesAgain(t *testing.T) {
	table := newTable()
	head := protocol.Header{User: "ann"}
	table.decide(Request{Command: &protocol.PlayerJoin{Header: head, Map: "7"}, Client: 1, Seat: &state.Seat{Client: 1}})
	for pass := range 2 {
		for i, command := range []protocol.Command{&protocol.Drop{Header: head}, &protocol.Batch{Header: head}, &protocol.MapInit{Header: head}} {
			if d := table.decide(Request{Command: command, Client: 1, Serial: uint64(i+1) << state.CommandBits}); d.Refusal != nil || pass == 1 && len(d.Events) > 0 {
				t.Errorf("pass %d of %v: %+v", pass, command.ID(), d)
			}
		}
	}
}
