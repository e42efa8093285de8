package client

import (
	"fmt"
	"slices"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

func (s *Session) applyMissed(commands []protocol.Command) {
	for _, missed := range commands {
		if s.mirror.apply(missed) {
			s.emit(Event{Command: missed})
		}
	}
}

// apply takes a command that the server has accepted.
func (s *Session) apply(command protocol.Command) {
	if command.ID() == protocol.IDMapReady {
		if s.applyMissed(s.mirror.sweep(command.Head().Time)); s.options.Protocol == Text {
			s.applyMissed(s.mirror.sweepAvatars(command.Head().Time))
		}
		s.syncing = false
	}
	s.glides.take(s.heard, command)
	if s.options.NoScene || s.mirror.apply(command) || s.options.KeepRepeats {
		s.emit(Event{Command: command})
	}
	s.emitDerived(&s.mirror)
	if batch, ok := command.(*protocol.Batch); ok && s.options.NoScene && !batch.Drop {
		passing, whole := newMirror(), *batch
		whole.Changes = slices.DeleteFunc(slices.Clone(batch.Changes), func(c protocol.Change) bool { return c.Kind == protocol.ChangeUpdate })
		passing.apply(&whole)
		s.emitDerived(&passing)
	}
}

// applyScene takes a scene that has come whole.
func (s *Session) applyScene(now time.Time, in *incomingScene) {
	if in.err != nil {
		s.end(fmt.Errorf("the server sent a bad scene: %w", in.err))
		return
	}
	into := &s.mirror
	if s.options.NoScene {
		into = new(newMirror())
	}
	differences := in.applyTo(into, protocol.Header{User: protocol.ServerUser, Time: now.UnixMilli(), Serial: in.begin.Seq})
	if len(differences.Changes) > 0 {
		s.emit(Event{Command: differences})
	}
	s.emitDerived(into)
}

func (s *Session) emitDerived(from *mirror) {
	derived := from.derived
	from.derived = nil
	for _, command := range derived {
		s.emit(Event{Command: command, Derived: true})
	}
}
