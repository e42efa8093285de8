package state

import (
	"maps"
	"slices"

	"github.com/mapweave/mapweave/protocol"
)

// CommandBits is where a serial's count of commands starts. The moves between two commands count below it.
const CommandBits = 32

// maxGaps covers the commands that a client keeps unanswered.
const maxGaps = 512

// NextCommand returns the serial of the command that follows this one and its moves.
func NextCommand(serial uint64) uint64 { return (serial>>CommandBits + 1) << CommandBits }

// serials is how far each client's requests have been logged, so that none is applied twice.
type serials struct {
	clients map[uint64]LastRequest
	bytes   int // at least what they take in a snapshot
}

func (l LastRequest) size() int { return 56 + 10*len(l.Gaps) }

func (s *serials) put(last LastRequest) {
	if old, known := s.clients[last.Client]; known {
		s.bytes -= old.size()
	}
	s.clients[last.Client], s.bytes = last, s.bytes+last.size()
}

func (s *serials) advance(e *Event) {
	last, id := s.clients[e.Client], e.Command.ID()
	// A visitor who only came and went has nothing that could be applied twice.
	if e.Serial == 0 || id == protocol.IDPlayerLeave && last.Serial == 0 {
		return
	}
	if next := NextCommand(last.Serial); e.Serial >= NextCommand(next) || e.Serial >= next && last.MovesFollow {
		last.Gaps = slices.Concat(last.Gaps[max(0, len(last.Gaps)-2*(maxGaps-1)):], []uint64{last.Serial, e.Serial})
	}
	if e.User() == protocol.ServerUser {
		last.Seq = e.Seq
	}
	_, moves := protocol.MotionOf(e.Command)
	last.Client, last.Serial, last.At = e.Client, e.Serial, e.At
	last.MovesFollow = moves || id == protocol.IDAssetSelect || id == protocol.IDSelect
	s.put(last)
}

func (s *serials) passedOver(client, serial uint64) bool {
	at, logged := slices.BinarySearch(s.clients[client].Gaps, serial)
	return !logged && at%2 == 1
}

func (s *serials) forget(before int64) {
	for client, last := range s.clients {
		if last.At < before {
			delete(s.clients, client)
			s.bytes -= last.size()
		}
	}
}

func (s *serials) all() []LastRequest {
	all := make([]LastRequest, 0, len(s.clients))
	for _, client := range slices.Sorted(maps.Keys(s.clients)) {
		all = append(all, s.clients[client])
	}
	return all
}

func (s *serials) clone() serials { return serials{clients: maps.Clone(s.clients), bytes: s.bytes} }
