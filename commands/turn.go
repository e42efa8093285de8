package commands

import (
	"github.com/mapweave/mapweave/geometry"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// turn is one decision in the making. Its methods named after commands are the handlers.
// A handler ends with accept or change, or refuses with an error.
type turn struct {
	Request
	Moment
	Decision
	rules *Rules
	state *state.State

	handled      bool
	holdersAbove map[string][]string // by parent
	standing     int                 // how many of the events are logged even if the request is refused

	// What the events so far do, which the state does not show yet.
	drafted  *draft
	dropped  map[string][]scene.Edit // by user: the results of a drag that has ended
	released map[string]bool         // users who have lost their whole selection
}

func (t *turn) decide() error {
	if t.state.Access.Deleted {
		return ErrMapDeleted
	}
	if t.Replacement != nil {
		return t.replace()
	}
	spec, id := t.Command.Spec(), t.Command.ID()
	if t.StoreAway && (spec.Edit || id == protocol.IDAssetSelect || id == protocol.IDSelect) {
		return ErrStoreAway
	}
	if err := t.permit(spec.Who); err != nil {
		return err
	}
	if spec.Logged && id != protocol.IDDrag && id != protocol.IDDrop && id != protocol.IDPlayerJoin {
		t.drop(t.user())
	}
	if err := protocol.Dispatch(t, t.Command); err != nil {
		return err
	}
	if spec.Edit && !t.handled && !t.Echo {
		return ErrUnhandled
	}
	return nil
}

func (t *turn) permit(who protocol.Who) error {
	if t.Operator || who == protocol.WhoAnyone {
		return nil
	}
	user := t.user()
	player := t.state.Player(user)
	if player == nil || player.Seat.Client != t.Client {
		return ErrNotJoined
	}
	// Whoever has just been barred gets no edit in before their room has thrown them out.
	if t.Command.Spec().Edit {
		if why := t.rules.Bars(t.state, user, &player.Seat, t.Now); why != nil {
			return why
		}
	}
	switch {
	case who == protocol.WhoCreator && !t.rules.IsCreator(t.state, user):
		return ErrNotCreator
	case who == protocol.WhoAdmin && !t.rules.IsAdmin(t.state, user):
		return ErrNotAdmin
	case who == protocol.WhoHolder && t.state.Locks.Count(user) == 0:
		return ErrNotHolder
	}
	return nil
}

// Default is the dispatch table's entry for everything without a handler.
func (t *turn) Default(protocol.Packet) error { return ErrUnknownCommand }

func (t *turn) user() string {
	if t.Command == nil {
		return protocol.ServerUser
	}
	return t.Command.Head().User
}

// accept sends the request's command to the audience that the schema gives it, through the log if it is logged.
func (t *turn) accept() error {
	switch spec := t.Command.Spec(); {
	case spec.Edit && !state.HasEffect(t.Command):
		// It would be acknowledged, and then be missing from the map. Such a handler ends with change.
		return ErrUnhandled
	case spec.Logged:
		t.log(t.Command)
	default:
		t.Pass = true
	}
	t.handled = true
	return nil
}

// done accepts a request whose events, if it has any, are logged. Its serial is logged
// in any case, or a repeat of it would seem to have been refused.
func (t *turn) done() error {
	if t.handled = true; len(t.Events) == 0 && t.Serial != 0 {
		t.log(&protocol.Ping{Header: t.as(protocol.ServerUser)}).Silent = true
	}
	return nil
}

func (t *turn) log(command protocol.Command) *state.Event {
	e := &state.Event{Command: command, Audience: command.Spec().Audience}
	t.Events = append(t.Events, e)
	return e
}

// as returns the header of a message that the server writes in a user's name.
func (t *turn) as(user string) protocol.Header { return protocol.Header{User: user, Time: t.Now} }

// asSender returns the header of a message that stands for the request's command.
func (t *turn) asSender() protocol.Header {
	return protocol.Header{User: t.user(), Time: t.Command.Head().Time}
}

// draft returns the scene as the turn has changed it so far.
func (t *turn) draft() *draft {
	if t.drafted == nil {
		t.drafted = newDraft(t.state.Scene, scene.Stamp{User: t.user(), Seq: t.state.Seq + 1, At: t.Now})
	}
	return t.drafted
}

// get is draft().get, without making a draft for a request that needs none.
func (t *turn) get(id string) *scene.Object {
	if t.drafted == nil {
		return t.state.Scene.Get(id)
	}
	return t.drafted.get(id)
}

// worldOf returns where an object stands in the world. One that only a saved map knows counts as at the origin.
func (t *turn) worldOf(id string) scene.Transform {
	if o := t.get(id); o != nil {
		return t.draft().worlds.Of(o)
	}
	return geometry.Identity
}
