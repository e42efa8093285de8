// Package commands is the rules: a handler per command, which reads a map's state
// and says what to log. It has no sockets, stores, clocks or encodings.
package commands

import (
	"errors"
	"slices"
	"time"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
)

// Rules is the settings that the handlers depend on.
type Rules struct {
	Admins      []string
	LockIdle    time.Duration
	FirstClaims bool // the first player on a map without a creator list becomes its admin

	MaxPlayers, MaxObjects, MaxCreators int // per map
}

// Request is one thing that is asked of a map.
type Request struct {
	Command protocol.Command
	// Client is the sender's connection, and Serial the request's number on it.
	// A request with serial zero is one that does no harm when repeated.
	Client, Serial uint64
	// Operator requests come from the server itself or from the admin API, and need no rights.
	Operator bool

	Seat   *state.Seat // with a PlayerJoin
	Reseat bool        // the PlayerJoin only updates the seat of a player who is in

	Replacement *Replacement // in place of a command
}

// Decision is what follows from a request. Events are not yet numbered or applied.
type Decision struct {
	Events  []*state.Event
	Refusal *Refusal
	// Pass says that the command goes to its audience without being logged.
	Pass bool
	// Echo says that the request is a repeat: only its sender is answered.
	Echo   bool
	Report *Report
}

// Moment is the circumstances of a decision.
type Moment struct {
	Now       int64 // Unix milliseconds
	StoreAway bool
}

// turn is one decision in the making. Its methods named after commands are the handlers.
type turn struct {
	Request
	Moment
	Decision
	rules *Rules
	state *state.State
}

// Judge decides the requests of one goroutine.
type Judge struct{ turn turn }

// NewJudge returns a judge who follows the rules.
func NewJudge(rules *Rules) *Judge { return &Judge{turn: turn{rules: rules}} }

// Decide does not change the state.
func (j *Judge) Decide(s *state.State, request Request, at Moment) Decision {
	if request.Serial != 0 && request.Serial <= s.Serial(request.Client) {
		if s.PassedOver(request.Client, request.Serial) {
			return Decision{Refusal: ErrRefusedEarlier}
		}
		return Decision{}
	}
	t := &j.turn
	*t = turn{Request: request, Moment: at, rules: t.rules, state: s}
	if err := t.decide(); err != nil {
		t.Refusal = AsRefusal(err)
		t.Events = slices.DeleteFunc(t.Events, func(e *state.Event) bool { return !e.Silent })
	}
	if n := len(t.Events); n > 0 {
		t.Events[n-1].Client, t.Events[n-1].Serial = t.Client, t.Serial
	}
	decision := t.Decision
	*t = turn{rules: t.rules}
	return decision
}

func (t *turn) decide() error {
	if t.Replacement != nil {
		return t.replace()
	}
	spec := t.Command.Spec()
	if t.StoreAway && (spec.Edit || t.Command.ID() == protocol.IDAssetSelect) {
		return ErrStoreAway
	}
	if err := t.permit(spec.Who); err != nil {
		return err
	}
	return protocol.Dispatch(t, t.Command)
}

func (t *turn) permit(who protocol.Who) error {
	if t.Operator || who == protocol.WhoAnyone {
		return nil
	}
	user := t.user()
	if player := t.state.Player(user); player == nil || player.Seat.Client != t.Client {
		return ErrNotJoined
	}
	_, holds := t.state.Locks.HeldBy(user)
	switch {
	case who == protocol.WhoCreator && !t.rules.IsCreator(t.state, user):
		return ErrNotCreator
	case who == protocol.WhoAdmin && !t.rules.IsAdmin(t.state, user):
		return ErrNotAdmin
	case who == protocol.WhoHolder && !holds:
		return ErrNotHolder
	}
	return nil
}

// Default is the dispatch table's entry for everything without a handler.
func (t *turn) Default(protocol.Packet) error { return ErrUnknownCommand }

// IsAdmin reports whether the user may change the map's creator list.
func (r *Rules) IsAdmin(s *state.State, user string) bool {
	return user == s.Creators.Admin || slices.Contains(r.Admins, user)
}

// IsCreator reports whether the user may edit the map.
func (r *Rules) IsCreator(s *state.State, user string) bool {
	return s.Creators.Has(user) || r.IsAdmin(s, user)
}

func (t *turn) user() string { return t.Command.Head().User }

// accept sends the request's command to the audience that the schema gives it, through the log if it is logged.
func (t *turn) accept() error {
	if t.Command.Spec().Logged {
		t.log(t.Command)
	} else {
		t.Pass = true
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

// AsRefusal returns the error's refusal. Any other error is one of form.
func AsRefusal(err error) *Refusal {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal
	}
	if errors.Is(err, protocol.ErrUnknownCommand) {
		return ErrUnknownCommand
	}
	return &Refusal{"malformed", err.Error()}
}
