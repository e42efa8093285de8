// Package state is everything that a map's log says: the scene, the players, their
// locks and their undo histories. Apply is the same live, on load and for history.
package state

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/mapweave/mapweave/lock"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

const (
	// memory is how long a client's serial and a user's undo history outlast their last use.
	memory = 24 * time.Hour
	// forgetEvery spaces the sweeps by log position, so that every fold of a log agrees.
	forgetEvery = 4096
)

// The values of Seat.Progress, which are stored. The last two are only for the Unity client.
const (
	OwedNothing uint8 = iota
	OwedReplay
	OwedRepair
	HasMap
)

// Player is a user who has joined and not left. It does not change.
type Player struct {
	Join *protocol.PlayerJoin
	Seq  uint64
	Seat Seat
}

// State is a map after event Seq.
type State struct {
	Seq    uint64
	At     int64
	Origin int64 // the time of the first event, which tells this log from another

	MadeHere bool // the map began empty, on this server
	Imported bool // it began as the old server's log

	Scene    *scene.Scene
	Locks    *lock.Table
	Creators Creators

	players map[string]*Player
	cursors map[uint64]cursor
	trails  map[string]*trail
}

// New returns the state of a map without a log.
func New() *State {
	return &State{
		Scene: scene.New(), Locks: lock.NewTable(),
		players: map[string]*Player{}, cursors: map[uint64]cursor{}, trails: map[string]*trail{},
	}
}

// Clone returns an independent copy.
func (s *State) Clone() *State {
	c := *s
	c.Scene, c.Locks, c.Creators = s.Scene.Clone(), s.Locks.Clone(), s.Creators.Clone()
	c.players, c.cursors, c.trails = maps.Clone(s.players), maps.Clone(s.cursors), make(map[string]*trail, len(s.trails))
	for user, t := range s.trails {
		c.trails[user] = t.clone()
	}
	return &c
}

// Player returns the user's player, or nil.
func (s *State) Player(user string) *Player { return s.players[user] }

// PlayerCount returns how many players there are, on all nodes.
func (s *State) PlayerCount() int { return len(s.players) }

// Players returns the players in join order.
func (s *State) Players() []*Player {
	return slices.SortedFunc(maps.Values(s.players), func(a, b *Player) int { return cmp.Compare(a.Seq, b.Seq) })
}

// FindPlayer returns any player that matches, or nil.
func (s *State) FindPlayer(matches func(*Player) bool) *Player {
	for _, p := range s.players {
		if matches(p) {
			return p
		}
	}
	return nil
}

// Apply folds in the next event.
func (s *State) Apply(e *Event) {
	s.Advance(e)
	s.Enact(e)
}

// Advance is the half of Apply that moves the position in the log.
func (s *State) Advance(e *Event) {
	s.Seq, s.At = e.Seq, e.At
	if s.Origin == 0 {
		s.Origin = e.At
	}
	// A visitor who only came and went has nothing that could be applied twice.
	if e.Serial != 0 && (e.Command.ID() != protocol.IDPlayerLeave || s.Serial(e.Client) != 0) {
		s.cursors[e.Client] = s.cursors[e.Client].advanced(e)
	}
	if e.Seq%forgetEvery == 0 {
		before := e.At - memory.Milliseconds()
		maps.DeleteFunc(s.cursors, func(_ uint64, c cursor) bool { return c.at < before })
		maps.DeleteFunc(s.trails, func(_ string, t *trail) bool { return t.at < before })
	}
}

// Enact is the half of Apply that changes the map. While the store is away,
// joins, leaves and deselects are enacted ahead of the log.
func (s *State) Enact(e *Event) {
	user := e.User()
	switch m := e.Command.(type) {
	case *protocol.PlayerJoin:
		s.seat(e, m)
	case *protocol.PlayerLeave:
		delete(s.players, user)
	case *protocol.AssetSelect:
		s.Locks.Take(lock.Lock{Object: m.Object, User: user, Touched: e.At})
		s.endDrag(user)
	case *protocol.AssetDeselect:
		s.Locks.Release(user, m.Object)
	case *protocol.AssetCreate:
		s.change(e, m.Object)
	case *protocol.AssetMove:
		s.Locks.Touch(user, m.Object, e.At)
		s.change(e, m.Object)
	case *protocol.AssetDelete:
		s.Locks.Release(user, m.Object)
		s.change(e, m.Object)
	case *protocol.MapInit:
		s.Scene.Clear(scene.Stamp{User: user, Time: m.Time, Seq: e.Seq, At: e.At})
		clear(s.trails)
	case *protocol.Undo:
		s.retrace(e, Back)
	case *protocol.Redo:
		s.retrace(e, Forward)
	}
	if grant := e.Grant(); grant != nil {
		s.Creators.apply(*grant)
	}
}

func (s *State) seat(e *Event, join *protocol.PlayerJoin) {
	player := Player{Join: join, Seq: e.Seq}
	if old := s.players[join.User]; old != nil && e.Silent {
		player = *old
	}
	player.Seat = *e.Seat
	s.players[join.User] = &player
	if e.Claim {
		s.MadeHere = !s.Imported
	}
}

func (s *State) change(e *Event, id string) {
	before := s.Scene.Get(id)
	if e.result == nil {
		e.result = scene.After(before, e.Command, e.Seq, e.At)
	}
	s.Scene.Put(e.result)
	if e.Cause == ByPlayer {
		s.remember(e, Step{Before: before, After: e.result})
	}
}

// Append numbers the events of one decision as a group, and applies them.
func (s *State) Append(events []*Event, now int64) {
	at := max(now, s.At)
	for i, e := range events {
		e.Seq, e.At = s.Seq+1, at
		if len(events) > 1 {
			e.Part, e.Parts = uint32(i), uint32(len(events))
		}
		head := e.Command.Head()
		head.Serial, head.Text = e.Seq, protocol.Text(e.Command)
		s.Apply(e)
	}
}
