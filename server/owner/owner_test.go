package owner

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
)

const chair = "AssetCreate$ann;1;chair;41;0/0/0;0/0/0;1/1/1;Object;True;True"

type fixture struct {
	*Owner
	t *testing.T
}

// newFixture returns an owner that has answered ann's join, request 1.
func newFixture(t *testing.T) fixture {
	rules := &commands.Rules{FirstClaims: true, MaxPlayers: 10, MaxObjects: 10}
	f := fixture{New("here", "7", journal.Loaded{State: state.New()}, 1, rules), t}
	f.send(1, false, "PlayerJoin$ann;1;Ann;7")
	f.commit()
	f.expect(false, "PlayerJoin, 1")
	return f
}

// send forwards requests with consecutive numbers, which are their serials too.
func (f fixture) send(first uint64, storeAway bool, lines ...string) {
	forward := &Forward{Node: "there", Edge: 1, Oldest: 2, After: first - 1}
	for i, line := range lines {
		command, err := protocol.ParseText(line)
		if err != nil {
			f.t.Fatal(err)
		}
		number := first + uint64(i)
		forward.Requests = append(forward.Requests, Request{number, commands.Request{Command: command, Client: 9, Serial: number, Seat: &state.Seat{Client: 9, Node: "there"}}})
	}
	f.Receive(forward, commands.Moment{StoreAway: storeAway})
}

func (f fixture) commit() {
	if _, ok := f.NextRun(); !ok {
		f.t.Fatal("there is nothing to commit")
	}
	f.Committed()
}

func (f fixture) expect(storeAway bool, want string) {
	f.t.Helper()
	var got []string
	ready := f.Ready(storeAway)
	for _, item := range f.Release(storeAway).Items {
		var word string
		switch {
		case item.Event != nil:
			word = item.Event.Command.Spec().Name
		case item.Answer.Refusal != nil:
			word = fmt.Sprint(item.Answer.Number, " ", item.Answer.Refusal.Code)
		default:
			word = fmt.Sprint(item.Answer.Number)
		}
		if item.Early {
			word += " early"
		}
		got = append(got, word)
	}
	if strings.Join(got, ", ") != want || !ready && want != "" {
		f.t.Fatalf("released %q (ready: %t), not %q", strings.Join(got, ", "), ready, want)
	}
}

func TestNothingIsReleasedBeforeItIsDurable(t *testing.T) {
	f := newFixture(t)
	f.send(2, false, chair, chair, "AssetDelete$ann;1;41")
	f.expect(false, "")
	f.commit()
	f.expect(false, "AssetCreate, 2, 3, 4 not_holder")
}

func TestLostAndRepeatedForwardsCountOnceAndInOrder(t *testing.T) {
	f := newFixture(t)
	f.send(3, false, "AssetSelect$ann;1;41")
	f.send(2, false, chair)
	f.send(2, false, chair, "AssetSelect$ann;1;41")
	f.commit()
	f.expect(false, "AssetCreate, 2, AssetSelect, 3")
	f.send(2, false, chair, "AssetSelect$ann;1;41")
	f.expect(false, "2, 3")
}

func TestANewOwnerDoesNotApplyOrRefuseWhatIsInTheLog(t *testing.T) {
	f := newFixture(t)
	f.send(2, false, "MapInit$ann;1")
	f.commit()
	next := fixture{New("here", "7", journal.Loaded{State: f.Head.Clone()}, 2, &commands.Rules{}), t}
	next.send(1, true, "PlayerJoin$ann;1;Ann;7", "MapInit$ann;1")
	next.expect(true, "1, 2")
}

func TestANodeThatAClientHasLeftNoLongerSpeaksForIt(t *testing.T) {
	f := newFixture(t)
	rejoin := commands.Request{Command: f.Head.Player("ann").Join, Client: 9, Seat: &state.Seat{Client: 9, Node: "elsewhere"}}
	f.Receive(&Forward{Node: "elsewhere", Edge: 2, Requests: []Request{{1, rejoin}}}, commands.Moment{})
	f.commit()
	f.expect(false, "PlayerJoin, 1")
	f.send(2, false, chair, "PlayerLeave$ann;1")
	f.expect(false, "2 not_joined, 3 not_joined")
}

func TestOnlyPresenceGoesAheadOfTheLogInAnOutage(t *testing.T) {
	f := newFixture(t)
	f.send(2, false, chair, "AssetSelect$ann;1;41")
	f.expect(true, "")
	f.send(4, true, "AssetDelete$ann;1;41", "MapReady$ann;1", "PlayerLeave$ann;1")
	f.expect(true, "4 store_away, 5, AssetSelect early, AssetDeselect early, PlayerLeave early, 6 early")
	f.expect(true, "")
	f.commit()
	f.expect(false, "AssetCreate, 2, AssetSelect, 3, AssetDeselect, PlayerLeave, 6")
}

func TestASnapshotWaitsUntilAllOfItIsDurable(t *testing.T) {
	f := newFixture(t)
	f.send(2, false, chair)
	if f.Snapshot(3) != nil || f.Snapshot(2) != nil {
		t.Fatal("a snapshot came too soon")
	}
	f.commit()
	f.send(3, false, "MapInit$ann;1")
	if snapshot := f.Snapshot(2)(); snapshot.Seq != 2 {
		t.Errorf("the snapshot is of record %d", snapshot.Seq)
	}
}
