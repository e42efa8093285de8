package commands

import (
	"errors"
	"reflect"
	"testing"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// door is a map that ann has made. root is in Admins.
type door struct {
	*table
	t     *testing.T
	rules *Rules
}

func newDoor(t *testing.T) *door {
	rules := &Rules{Admins: []string{"root"}, FirstClaims: true, MaxPlayers: 20, MaxObjects: 5, MaxCreators: 4}
	d := &door{&table{state: state.New(), judge: NewJudge(rules), moment: Moment{Now: 1000}}, t, rules}
	d.expect(nil, d.join("ann", state.Seat{}))
	return d
}

func clientOf(user string) uint64 { return uint64(user[0])<<8 + uint64(len(user)) }

func (d *door) join(user string, seat state.Seat) *Refusal {
	seat.Client = clientOf(user)
	return d.decide(Request{Command: &protocol.PlayerJoin{Header: protocol.Header{User: user}}, Client: seat.Client, Seat: &seat}).Refusal
}

// send is from an operator if the user is empty.
func (d *door) send(user string, command protocol.Command) *Refusal {
	if command.Head().User = user; user != "" {
		return d.decide(Request{Command: command, Client: clientOf(user)}).Refusal
	}
	command.Head().User = protocol.ServerUser
	return d.decide(Request{Command: command, Operator: true}).Refusal
}

func (d *door) expect(want, got *Refusal) {
	d.t.Helper()
	if got != want && !errors.Is(got, want) {
		d.t.Fatalf("got %v, want %v", got, want)
	}
}

func (d *door) is(user string, want protocol.Role) {
	d.t.Helper()
	if got := d.rules.Role(d.state, user); got != want {
		d.t.Errorf("%s is %v, not %v", user, got, want)
	}
}

func giving(user string, role protocol.Role) *protocol.AccessEdit {
	return &protocol.AccessEdit{Action: protocol.AccessSetRole, Target: user, Role: role}
}

func crate(id string) *protocol.AssetCreate {
	return &protocol.AssetCreate{Object: id, Asset: "crate", Type: "prop"}
}

func TestAnOperatorCanDemoteAnyAdmin(t *testing.T) {
	d := newDoor(t)
	d.expect(nil, d.join("root", state.Seat{}))
	d.expect(nil, d.join("tok", state.Seat{Role: "admin"}))
	for _, user := range []string{"ann", "root", "tok"} {
		d.is(user, protocol.RoleAdmin)
		d.expect(nil, d.send("", giving(user, protocol.RoleCreator)))
		d.expect(ErrNotAdmin, d.send(user, giving("bo", protocol.RoleCreator)))
		d.expect(nil, d.send(user, crate(user)))
		d.expect(nil, d.send(user, &protocol.AssetSelect{Object: user}))
		d.expect(nil, d.send("", giving(user, protocol.RoleViewer)))
		d.expect(ErrNotHolder, d.send(user, &protocol.AssetMove{Object: user}))
		d.expect(ErrNotCreator, d.send(user, &protocol.MapInit{}))
		d.expect(nil, d.send("", giving(user, protocol.RoleNone)))
	}
	d.is("ann", protocol.RoleViewer)
	d.is("tok", protocol.RoleAdmin)
	d.expect(nil, d.join("new", state.Seat{}))
	d.is("new", protocol.RoleViewer)
}

func TestALesserTokenEndsASelection(t *testing.T) {
	d := newDoor(t)
	d.expect(nil, d.join("bo", state.Seat{Role: "creator"}))
	d.expect(nil, d.send("bo", crate("1")))
	d.expect(nil, d.send("bo", &protocol.AssetSelect{Object: "1"}))
	d.expect(nil, d.join("bo", state.Seat{Role: "viewer"}))
	d.expect(ErrNotHolder, d.send("bo", &protocol.AssetDelete{Object: "1"}))
}

func TestWhoGetsIntoAPrivateMap(t *testing.T) {
	d := newDoor(t)
	d.expect(nil, d.send("", &protocol.AccessEdit{Action: protocol.AccessMakePrivate}))
	d.expect(nil, d.send("ann", giving("guest", protocol.RoleViewer)))
	d.expect(nil, d.send("ann", giving("former", protocol.RoleCreator)))
	d.expect(nil, d.send("ann", &protocol.ManagerEdit{Target: "former", Action: state.RemoveCreator}))
	for user, c := range map[string]struct {
		seat state.Seat
		want *Refusal
	}{
		"guest": {}, "root": {}, "admin": {seat: state.Seat{Role: "admin"}}, "invited": {seat: state.Seat{Role: "viewer", ForMap: true}},
		"stranger": {want: ErrPrivate}, "former": {want: ErrPrivate},
		"everywhere": {state.Seat{Role: "creator"}, ErrPrivate}, "unranked": {state.Seat{ForMap: true}, ErrPrivate},
	} {
		d.expect(c.want, d.join(user, c.seat))
	}
}

func TestWhatAMapsAdminMayDo(t *testing.T) {
	d := newDoor(t)
	d.expect(nil, d.join("bo", state.Seat{}))
	d.expect(ErrNotAdmin, d.send("bo", &protocol.AccessEdit{Action: protocol.AccessBan, Target: "ann"}))
	d.expect(ErrAdminStays, d.send("ann", &protocol.AccessEdit{Action: protocol.AccessBan, Target: "root"}))
	d.expect(ErrNotAdmin, d.send("ann", giving("bo", protocol.RoleAdmin)))
	for action := protocol.AccessHandOver; action.Known(); action++ {
		d.expect(ErrNotAdmin, d.send("ann", &protocol.AccessEdit{Action: action, Target: "bo"}))
	}
	d.expect(nil, d.send("ann", &protocol.AccessEdit{Action: protocol.AccessBan, Target: "bo", Until: 2000}))
	d.expect(ErrNotJoined, d.send("bo", &protocol.PlayerJump{}))
	d.expect(ErrBanned, d.join("bo", state.Seat{Role: "admin"}))
	d.moment.Now = 2000
	d.expect(nil, d.join("bo", state.Seat{}))
	for _, user := range []string{"c", "d", "e", "f"} {
		d.expect(nil, d.send("ann", &protocol.AccessEdit{Action: protocol.AccessBan, Target: user}))
	}
	d.expect(ErrTooManyCreators, d.send("ann", &protocol.AccessEdit{Action: protocol.AccessBan, Target: "g"}))
}

func TestAccessSurvivesASnapshot(t *testing.T) {
	d := newDoor(t)
	d.expect(nil, d.send("", &protocol.AccessEdit{Action: protocol.AccessMakePrivate}))
	d.expect(nil, d.send("", &protocol.AccessEdit{Action: protocol.AccessBan, Target: "eve", Until: 9000, Reason: "wiping"}))
	d.expect(nil, d.send("", giving("bo", protocol.RoleViewer)))
	d.expect(nil, d.send("", &protocol.AccessEdit{Action: protocol.AccessDelete}))
	d.expect(ErrMapDeleted, d.send("ann", crate("1")))
	snapshot := d.state.Capture()()
	if read, err := state.ReadSnapshot(snapshot); err != nil || !reflect.DeepEqual(read.Access, d.state.Access) || len(snapshot.Data) > d.state.SnapshotSize() {
		t.Errorf("got %+v, %v", read.Access, err)
	}
}

func TestAMapWithContentGoesToNoJoiner(t *testing.T) {
	d := newDoor(t)
	d.state = state.New()
	d.expect(nil, d.join("watcher", state.Seat{Role: "viewer"}))
	d.expect(nil, d.send("", crate("1")))
	d.expect(nil, d.join("bo", state.Seat{}))
	d.is("watcher", protocol.RoleViewer)
	d.is("bo", protocol.RoleViewer)
}

func TestARevertThatPlayersHaveOvertakenDoesNothing(t *testing.T) {
	for name, meanwhile := range map[string]protocol.Command{
		"a move":  &protocol.AssetMove{Object: "1"},
		"a drag":  &protocol.Drag{Number: 1},
		"a wipe":  &protocol.MapInit{},
		"a child": &protocol.Batch{Changes: []protocol.Change{{Object: "2", HasParent: true, Parent: "1", HasPosition: true, HasRotation: true, HasScale: true}}},
		"":        crate("3"),
	} {
		d := newDoor(t)
		for _, command := range []protocol.Command{crate("1"), crate("2"), &protocol.AssetSelect{Object: "1"}} {
			d.expect(nil, d.send("ann", command))
		}
		planned := &Replacement{Objects: []*scene.Object{scene.Gone("1")}, Partial: true, Unchanged: d.state.Seq, Cause: state.ByRevert}
		d.expect(nil, d.send("ann", meanwhile))
		if why := d.decide(Request{Operator: true, Replacement: planned}).Refusal; errors.Is(why, ErrChangedSince) != (name != "") {
			t.Errorf("after %q: %v", name, why)
		}
	}
}
