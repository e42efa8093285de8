// Package state is everything that a map's log says: the scene, the players, their locks,
// drags and undo steps. Apply is the same live, on load and for history.
package state

import (
	"time"

	"github.com/mapweave/mapweave/internal/state/undo"
	"github.com/mapweave/mapweave/lock"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

//go:generate go run ../gen -schema records.xml -go records_gen.go -package state

const (
	// memory is how long a client's serial and a user's undo steps outlast their last use.
	memory = 24 * time.Hour
	// forgetEvery spaces the sweeps by log position, so that every fold of a log agrees.
	forgetEvery = 4096
	// jitter is how far behind the log a clock may be before it counts as the right one.
	jitter = 2 * time.Second
)

// State is a map after event Seq.
type State struct {
	Seq uint64
	At  int64

	MadeHere bool // the map began empty, on this server
	Imported bool // it began as the old server's log

	Scene    *scene.Scene
	Locks    *lock.Table
	Undo     *undo.History
	Creators Creators
	Access   Access

	roster   roster
	absences absences
	serials  serials
	drags    drags
	branches branches
}

// New returns the state of a map without a log.
func New() *State {
	return &State{
		Scene: scene.New(), Locks: lock.NewTable(), Undo: undo.New(), Access: newAccess(),
		roster:   roster{users: map[string]*Player{}, places: map[place]*Player{}},
		absences: absences{users: map[string]Absence{}},
		serials:  serials{clients: map[uint64]LastRequest{}},
		drags:    drags{open: map[string]*protocol.Drag{}, ended: map[string]endedDrag{}},
	}
}

// Clone returns an independent copy.
func (s *State) Clone() *State {
	c := *s
	c.Scene, c.Locks, c.Undo, c.Creators = s.Scene.Clone(), s.Locks.Clone(), s.Undo.Clone(), s.Creators.Clone()
	c.roster, c.serials, c.drags = s.roster.clone(), s.serials.clone(), s.drags.clone()
	c.absences, c.Access = s.absences.clone(), s.Access.clone()
	return &c
}

// Player returns the user's player, or nil.
func (s *State) Player(user string) *Player { return s.roster.users[user] }

// PlayerAt returns the player who has the seat's Place on its node, or nil.
func (s *State) PlayerAt(seat *Seat) *Player { return s.roster.places[seat.place()] }

// PlayerCount returns how many players there are, on all nodes.
func (s *State) PlayerCount() int { return len(s.roster.users) }

// Players returns the players in join order.
func (s *State) Players() []*Player { return s.roster.all() }

// Serial returns the serial of the client's last logged request.
func (s *State) Serial(client uint64) uint64 { return s.serials.clients[client].Serial }

// LastRequest returns the client's last logged request, which is zero if the map remembers none.
func (s *State) LastRequest(client uint64) LastRequest { return s.serials.clients[client] }

// PassedOver reports whether the log has later commands of the client but not this one, which was therefore refused.
func (s *State) PassedOver(client, serial uint64) bool { return s.serials.passedOver(client, serial) }

// Drag returns the newest frame of the user's open drag, or nil.
func (s *State) Drag(user string) *protocol.Drag { return s.drags.open[user] }

// Drags returns the newest frame of every open drag, sorted by user.
func (s *State) Drags() []*protocol.Drag { return byUser(s.drags.open) }

// EndedDrag returns the number of the user's last drag that has ended, or zero.
func (s *State) EndedDrag(user string) uint32 { return s.drags.ended[user].Number }

// Branch names the stretch of the log that its present owner writes.
func (s *State) Branch() uint64 { return s.branches.current() }

// Continues reports whether this log holds what a client saw who followed that branch up to seq.
func (s *State) Continues(branch, seq uint64) bool { return s.branches.holds(branch, seq, s.Seq) }

// Stamp returns the time for the next event. It does not follow a clock's small steps back,
// but one record from a clock that was far ahead does not hold up all later ones.
func (s *State) Stamp(now int64) int64 {
	if now < s.At && s.At-now <= jitter.Milliseconds() {
		return s.At
	}
	return now
}

// Append numbers the events of one decision as a group, and applies them.
func (s *State) Append(events []*Event, now int64) { s.AppendEach(events, now, func(*Event) {}) }

// AppendEach is Append, and hands over each event once it has been applied.
func (s *State) AppendEach(events []*Event, now int64, applied func(*Event)) {
	at := s.Stamp(now)
	for i, e := range events {
		e.Seq, e.At = s.Seq+1, at
		if len(events) > 1 {
			e.Part, e.Parts = uint32(i), uint32(len(events))
		}
		e.Command.Head().Serial = e.Seq
		s.Apply(e)
		applied(e)
	}
}

// Apply folds in the next event.
func (s *State) Apply(e *Event) {
	s.Advance(e)
	s.Enact(e)
}

// Advance is the half of Apply that moves the position in the log.
func (s *State) Advance(e *Event) {
	if e.Branch != 0 {
		s.branches = s.branches.begun(e.Branch, s.Seq)
	}
	s.Seq, s.At = e.Seq, e.At
	s.serials.advance(e)
	if e.Seq%forgetEvery == 0 {
		before := e.At - memory.Milliseconds()
		s.serials.forget(before)
		s.drags.forget(before)
		s.absences.forget(before)
		s.Undo.Forget(before)
	}
}
