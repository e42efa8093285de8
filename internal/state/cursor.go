package state

import (
	"slices"

	"github.com/mapweave/mapweave/protocol"
)

// CommandBits is where a serial's count of commands starts. The moves between two commands count below it.
const CommandBits = 32

// maxGaps covers the commands that a client keeps unanswered.
const maxGaps = 512

// NextCommand returns the serial of the command that follows this one and its moves.
func NextCommand(serial uint64) uint64 { return (serial>>CommandBits + 1) << CommandBits }

// cursor is how far one client's requests have been logged.
type cursor struct {
	serial   uint64
	at       int64
	dragging bool // moves may follow the last logged request
	// gaps holds pairs of logged serials, between which any request was refused.
	gaps []uint64
}

func (c cursor) advanced(e *Event) cursor {
	next := NextCommand(c.serial)
	if e.Serial >= NextCommand(next) || e.Serial >= next && c.dragging {
		c.gaps = slices.Concat(c.gaps[max(0, len(c.gaps)-2*(maxGaps-1)):], []uint64{c.serial, e.Serial})
	}
	id := e.Command.ID()
	c.serial, c.at, c.dragging = e.Serial, e.At, id == protocol.IDAssetSelect || id == protocol.IDAssetMove
	return c
}

// Serial returns the serial of the client's last logged request.
func (s *State) Serial(client uint64) uint64 { return s.cursors[client].serial }

// PassedOver reports whether the log has later commands of the client but not this one, which was therefore refused.
func (s *State) PassedOver(client, serial uint64) bool {
	at, logged := slices.BinarySearch(s.cursors[client].gaps, serial)
	return !logged && at%2 == 1
}
