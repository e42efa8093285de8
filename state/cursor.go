package state

import "slices"

// CommandBits is where a serial's count of commands starts. The moves between two commands count below it.
const CommandBits = 32

// maxGaps covers all that a client keeps unanswered, even if every other command is refused.
const maxGaps = 512

// cursor is how far one client's requests have been logged.
type cursor struct {
	serial uint64
	at     int64
	// gaps holds pairs: the first and last of a run of commands that were never logged.
	gaps []uint32
}

func (c cursor) advanced(serial uint64, at int64) cursor {
	if next, command := uint32(c.serial>>CommandBits)+1, uint32(serial>>CommandBits); command > next {
		c.gaps = slices.Concat(c.gaps[max(0, len(c.gaps)-2*(maxGaps-1)):], []uint32{next, command - 1})
	}
	c.serial, c.at = serial, at
	return c
}

// Serial returns the serial of the client's last logged request.
func (s *State) Serial(client uint64) uint64 { return s.cursors[client].serial }

// PassedOver reports whether the log has later commands of the client but not this one, which was therefore refused.
func (s *State) PassedOver(client, serial uint64) bool {
	command := uint32(serial >> CommandBits)
	at, onEdge := slices.BinarySearch(s.cursors[client].gaps, command)
	return onEdge || at%2 == 1
}
