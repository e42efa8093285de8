package state

import (
	"github.com/mapweave/mapweave/internal/state/undo"
	"github.com/mapweave/mapweave/lock"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// effects is what each logged command does to a state. A command that is not here does nothing.
var effects = map[protocol.ID]func(*State, *Event){
	protocol.IDPlayerJoin:    join,
	protocol.IDPlayerLeave:   leave,
	protocol.IDManagerEdit:   editCreators,
	protocol.IDAccessEdit:    editAccess,
	protocol.IDAssetSelect:   take,
	protocol.IDSelect:        take,
	protocol.IDAssetDeselect: release,
	protocol.IDDeselect:      release,
	protocol.IDAssetCreate:   edit,
	protocol.IDAssetMove:     edit,
	protocol.IDAssetDelete:   edit,
	protocol.IDBatch:         edit,
	protocol.IDDrag:          drag,
	protocol.IDMapInit:       wipe,
	protocol.IDGestureBegin:  func(s *State, e *Event) { s.Undo.Begin(e.User(), e.Command.(*protocol.GestureBegin).Label, e.At) },
	protocol.IDGestureEnd:    func(s *State, e *Event) { s.Undo.End(e.User()) },
	// A silent one drops a step that can no longer be taken.
	protocol.IDUndo: func(s *State, e *Event) { s.Undo.Retrace(e.User(), undo.Back, !e.Silent, e.At) },
	protocol.IDRedo: func(s *State, e *Event) { s.Undo.Retrace(e.User(), undo.Forward, !e.Silent, e.At) },
}

// HasEffect reports whether logging the command changes a state.
func HasEffect(command protocol.Command) bool { return effects[command.ID()] != nil }

// Enact is the half of Apply that changes the map. While the store is away, presence is enacted ahead of the log.
func (s *State) Enact(e *Event) {
	if effect := effects[e.Command.ID()]; effect != nil {
		effect(s, e)
	}
}

func join(s *State, e *Event) {
	player := Player{Join: e.Command.(*protocol.PlayerJoin), Seq: e.Seq}
	if old := s.Player(e.User()); old != nil && e.Silent {
		player = *old
	}
	player.Seat = *e.Seat
	s.roster.add(&player)
	s.absences.remove(e.User())
	if e.Claim {
		s.takeOwner(e)
	}
}

func (s *State) takeOwner(e *Event) {
	if e.Claim {
		s.MadeHere = !s.Imported
	}
	s.Creators.apply(*e.Grant())
}

func leave(s *State, e *Event) {
	if e.Absent {
		s.absences.put(Absence{User: e.User(), Client: e.Client, Seq: e.Seq, At: e.At, Held: e.Held})
	}
	s.roster.remove(e.User())
	s.Undo.End(e.User())
}

func take(s *State, e *Event) {
	objects, _ := e.Locks()
	s.lock(e.User(), objects, e.At)
	s.Undo.EndMoves(e.User())
}

// lock also serves to bring the table up to date with the objects' ancestors.
func (s *State) lock(user string, objects []string, at int64) {
	above := map[string][]string{} // by parent, so that siblings share one list
	for _, id := range objects {
		var ancestors []string
		if o := s.Scene.Get(id); o != nil && o.Parent != "" {
			if above[o.Parent] == nil {
				above[o.Parent] = scene.Ancestors(s.Scene.Get, id)
			}
			ancestors = above[o.Parent]
		}
		s.Locks.Take(lock.Lock{Object: id, User: user, Touched: at}, ancestors)
	}
	s.Locks.Touch(user, at)
}

func release(s *State, e *Event) {
	objects, _ := e.Locks()
	for _, id := range objects {
		s.Locks.Release(e.User(), id)
	}
}

func drag(s *State, e *Event) {
	s.drags.open[e.User()] = e.Command.(*protocol.Drag)
	s.Locks.Touch(e.User(), e.At)
}

func wipe(s *State, e *Event) {
	if e.wiped == nil {
		e.wiped = new(*s.Scene)
	}
	s.Scene.Clear(e.stamp())
	s.drags.endAll(e.At)
	s.Undo = undo.New()
}
