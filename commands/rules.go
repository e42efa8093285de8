// Package commands is the rules: a handler per command, which reads a map's state
// and says what to log. It has no sockets, stores, clocks or encodings.
package commands

import (
	"time"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
)

// DefaultMaxMapBytes holds a million plain objects.
const DefaultMaxMapBytes = 256 << 20

// Rules is the settings that the handlers depend on.
type Rules struct {
	Admins      []string
	LockIdle    time.Duration
	FirstClaims bool // the first player on a map without a creator list becomes its admin
	MapServer   bool // a map server keeps saved maps

	MapMakers protocol.Role     // the least role in a token, or by Admins, whose join may make a map
	Bans      func() state.Bans // from the whole server; may be nil

	MaxPlayers, MaxObjects, MaxCreators int // per map
	MaxMapBytes                         int // zero means DefaultMaxMapBytes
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

// Judge decides the requests of one goroutine.
type Judge struct{ turn turn }

// NewJudge returns a judge who follows the rules.
func NewJudge(rules *Rules) *Judge { return &Judge{turn: turn{rules: rules}} }

// Decide does not change the state.
func (j *Judge) Decide(s *state.State, request Request, at Moment) Decision {
	if answer, is := repeated(s, &request); is {
		return answer
	}
	t := &j.turn
	*t = turn{Request: request, Moment: at, rules: t.rules, state: s}
	if err := t.decide(); err != nil {
		t.Decision = Decision{Refusal: AsRefusal(err), Events: t.Events[:t.standing]}
	}
	if n := len(t.Events); n > 0 {
		t.Events[n-1].Client, t.Events[n-1].Serial = t.Client, t.Serial
	}
	if request.keyed() && t.Refusal == nil {
		t.Report = &Report{Seq: s.Seq + uint64(len(t.Events))}
	}
	decision := t.Decision
	*t = turn{rules: t.rules}
	return decision
}

// HasSavedMap reports whether players may have objects that the log has never named.
func (r *Rules) HasSavedMap(s *state.State) bool {
	return r.MapServer || s.Imported || !s.MadeHere && s.Creators.Exists()
}
