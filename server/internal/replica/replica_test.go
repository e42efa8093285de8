package replica

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/store"
)

const chair = "AssetCreate$ann;1;chair;41;0/0/0;0/0/0;1/1/1;Object;True;True"

// pair is an owner, and a replica on another node with one player. Nothing passes between them unless the test says so.
type pair struct {
	*testing.T
	now       time.Time
	storeAway bool
	log       *state.State // as far as it is durable
	events    []*state.Event
	run       *store.Run
	snapshots []store.Snapshot

	owner, asker     *Replica
	serial, branches uint64
	heard            []string
}

// newPair returns one that has answered ann's join.
func newPair(t *testing.T) *pair {
	p := &pair{T: t, now: time.Unix(1000, 0), log: state.New()}
	p.asker = p.replica("there", func(e *state.Event) {
		if !e.Silent {
			p.heard = append(p.heard, e.Command.Spec().Name)
		}
	})
	p.asker.Elected(Election{Node: "here"}, p.now)
	p.elect()
	p.ask("PlayerJoin$ann;1;Ann;7")
	p.settle()
	p.expect("PlayerJoin, 1")
	return p
}

func (p *pair) replica(node string, announce func(*state.Event)) *Replica {
	rules := &commands.Rules{FirstClaims: true, MaxPlayers: 10, MaxObjects: 10, MaxCreators: 10}
	return New(Config{Map: "7", Node: node, ID: uint64(len(node)), Rules: rules, Announce: announce}, p.log.Clone(), p.now)
}

func (p *pair) store(e *state.Event) {
	p.events = append(p.events[:p.log.Seq:p.log.Seq], e)
	p.log.Apply(e)
}

func (p *pair) mark() {
	p.branches++
	p.store(state.Marker(p.log.Seq+1, 0, p.branches))
}

// elect starts the owner's node afresh from the log.
func (p *pair) elect() {
	p.mark()
	p.owner, p.run = p.replica("here", func(*state.Event) {}), nil
	p.owner.Elected(Election{Node: "here", Taken: &Taken{State: p.log.Clone(), Writer: p.log.Seq}}, p.now)
}

func (p *pair) ask(lines ...string) {
	for _, line := range lines {
		command, err := protocol.ParseText(line)
		if err != nil {
			p.Fatal(err)
		}
		p.serial++
		request := commands.Request{Command: command, Client: 9, Serial: p.serial << state.CommandBits}
		if command.ID() == protocol.IDPlayerJoin {
			request.Seat, request.Serial = &state.Seat{Client: 9, Node: "there"}, 0
		}
		p.asker.Submit(&Pending{Request: Request{Request: request}, Asker: p})
	}
}

func (p *pair) Answered(_ *Pending, answer *Answer) {
	word := fmt.Sprint(answer.Number)
	if answer.Refusal != nil {
		word += " " + answer.Refusal.Code
	}
	p.heard = append(p.heard, word)
}

func (*pair) Settled(*Pending, *Answer, bool) {}
func (*pair) Present() bool                   { return true }

// forward returns what the asker sends, or nil.
func (p *pair) forward() *Forward {
	work := p.asker.Work(p.now, false)
	if work.Err != nil {
		p.heard = append(p.heard, work.Err.Error())
	}
	if gap := work.Read; gap != nil {
		p.asker.Filled(p.events[gap.After:gap.Until], p.now)
	}
	return work.Forward
}

func (p *pair) deliver(f *Forward) {
	if f != nil {
		p.owner.TakeForward(f, p.now, p.storeAway)
	}
}

// outcomes returns what the owner sends.
func (p *pair) outcomes() []*Outcome {
	work := p.owner.Work(p.now, p.storeAway)
	if work.Append != nil {
		p.run = work.Append
	}
	if work.Snapshot != nil {
		p.snapshots = append(p.snapshots, work.Snapshot())
	}
	if work.Elect {
		p.mark()
		p.owner.Elected(Election{Node: "here", Taken: &Taken{State: p.log.Clone(), Writer: p.log.Seq}}, p.now)
	}
	return work.Outcomes
}

// exchange passes messages both ways until they have died down.
func (p *pair) exchange() {
	for range 4 {
		p.deliver(p.forward())
		for _, outcome := range p.outcomes() {
			p.asker.TakeOutcome(outcome, p.now)
		}
	}
}

func (p *pair) commit() {
	run := p.run
	for _, record := range run.Records {
		e, err := state.ReadEvent(record)
		if err != nil {
			p.Fatal(err)
		}
		p.store(e)
	}
	p.run = nil
	p.owner.Committed(run)
}

func (p *pair) settle() {
	for p.exchange(); p.run != nil; p.exchange() {
		p.commit()
	}
}

func (p *pair) pass(d time.Duration) {
	p.now = p.now.Add(d)
	p.asker.Tick(p.now, true)
	p.asker.work.Elect, p.asker.ownership.electing = false, false
	p.owner.Tick(p.now, true)
}

func (p *pair) expect(want string) {
	p.Helper()
	if got := strings.Join(p.heard, ", "); got != want {
		p.Fatalf("heard %q, not %q", got, want)
	}
	p.heard = nil
}

func TestNothingIsToldBeforeItIsDurable(t *testing.T) {
	p := newPair(t)
	p.ask(chair, chair, "AssetDelete$ann;1;41")
	p.exchange()
	if p.expect(""); !p.owner.Uncommitted() {
		t.Error("the owner has nothing uncommitted")
	}
	p.settle()
	p.expect("AssetCreate, 2, 3, 4 not_holder")
}

func TestLostAndRepeatedForwardsCountOnceAndInOrder(t *testing.T) {
	p := newPair(t)
	p.ask(chair)
	late := p.forward()
	p.ask("AssetSelect$ann;1;41")
	p.settle()
	p.expect("")
	p.pass(firstQueryWait)
	p.settle()
	p.deliver(late)
	p.settle()
	p.expect("AssetCreate, 2, AssetSelect, 3")
}

func TestALostAnswerComesAgainWithoutTheRequestDoingSo(t *testing.T) {
	p := newPair(t)
	p.ask("AssetDelete$ann;1;41")
	p.deliver(p.forward())
	p.outcomes()
	p.pass(firstQueryWait)
	query := p.forward()
	if p.deliver(query); len(query.Requests) > 0 {
		t.Error("the request was sent twice")
	}
	p.settle()
	p.expect("2 not_holder")
}

func TestANewOwnerDoesNotApplyOrRefuseWhatIsInTheLog(t *testing.T) {
	p := newPair(t)
	p.ask("MapInit$ann;1")
	p.exchange()
	p.commit()
	p.elect()
	logged := p.log.Seq
	p.settle()
	if p.expect("MapInit, 2"); p.log.Seq != logged {
		t.Error("it was logged again")
	}
}

func TestARequestThatWasRefusedIsNotLoggedByALaterOwner(t *testing.T) {
	p := newPair(t)
	p.ask(chair)
	late := p.forward()
	p.elect()
	p.storeAway = true
	p.settle()
	p.expect("2 store_away")
	p.storeAway = false
	p.elect()
	p.deliver(late)
	p.settle()
	if p.expect(""); p.log.Scene.Live() > 0 {
		t.Error("it was logged")
	}
}

func TestANodeThatAClientHasLeftNoLongerSpeaksForIt(t *testing.T) {
	p := newPair(t)
	rejoin := commands.Request{Command: p.log.Player("ann").Join.Clone(), Client: 9, Seat: &state.Seat{Client: 9, Node: "elsewhere"}}
	p.deliver(&Forward{Node: "elsewhere", Replica: 2, Epoch: p.owner.owner.epoch, Requests: []Request{{1, rejoin}}})
	p.ask(chair, "PlayerLeave$ann;1")
	p.settle()
	p.expect("2 not_joined, 3 not_joined")
}

func TestOnlyPresenceIsToldEarlyInAnOutage(t *testing.T) {
	p := newPair(t)
	p.ask(chair, "AssetSelect$ann;1;41")
	p.exchange()
	p.storeAway = true
	p.ask("AssetDelete$ann;1;41", "MapReady$ann;1", "PlayerLeave$ann;1")
	p.exchange()
	p.expect("4 store_away, 5, AssetSelect, AssetDeselect, PlayerLeave, 6")
	p.storeAway = false
	p.settle()
	p.expect("AssetCreate, 2, 3")
}

func TestAReplicaThatHasReadWhatTheStoreHasLostStartsAfresh(t *testing.T) {
	p := newPair(t)
	backup := p.log.Clone()
	p.ask(chair)
	p.settle()
	p.expect("AssetCreate, 2")

	p.log = backup
	p.elect()
	for range 3 {
		p.pass(time.Second)
		p.settle()
	}
	if len(p.heard) == 0 || p.heard[0] != ErrDiverged.Error() {
		t.Errorf("it heard %q", p.heard)
	}
}

func TestAnOwnerWhoseLogHasGoneBackStartsAfresh(t *testing.T) {
	p := newPair(t)
	backup := p.log.Clone()
	p.ask(chair)
	p.settle()
	p.ask("MapInit$ann;1")
	p.exchange()
	p.pass(time.Second)
	p.owner.Fenced(p.run, p.now)
	p.log = backup
	p.outcomes()
	if err := p.owner.Work(p.now, false).Err; !errors.Is(err, ErrDiverged) {
		t.Errorf("it went on, with %v", err)
	}
}

// With many users, undo steps are most of a snapshot.
func TestSnapshotsAreDurableAndTakeLessRoomThanTheLog(t *testing.T) {
	p := newPair(t)
	p.owner.Rules.MaxPlayers, p.owner.Rules.MaxObjects = 1500, 1500
	logBytes, snapshotBytes := 0, 0
	for step := range 120_000 {
		user := step % 1500
		head, id := protocol.Header{User: fmt.Sprint("user", user)}, fmt.Sprint(user)
		var command protocol.Command = &protocol.AssetMove{Header: head, Object: id, Position: protocol.Vector{X: float32(step)}}
		switch {
		case step < 1500:
			command = &protocol.AssetCreate{Header: head, Object: id, Asset: "crate", Type: "prop"}
		case step/1500%10 == 1:
			command = &protocol.AssetSelect{Header: head, Object: id}
		}
		p.owner.Submit(&Pending{Request: Request{Request: commands.Request{Command: command, Operator: true}}})
		if user > 0 {
			continue
		}
		p.outcomes()
		for _, snapshot := range p.snapshots {
			if snapshotBytes += len(snapshot.Data); snapshot.Seq > p.log.Seq || snapshotBytes > logBytes {
				t.Fatalf("snapshots to position %d take %d bytes; the log to %d takes %d", snapshot.Seq, snapshotBytes, p.log.Seq, logBytes)
			}
		}
		for _, record := range p.run.Records {
			logBytes += len(record.Data)
		}
		p.snapshots, p.log.Seq = nil, p.run.Records[len(p.run.Records)-1].Seq
		p.owner.Committed(p.run)
	}
	if snapshotBytes == 0 {
		t.Error("no snapshot was taken")
	}
}
