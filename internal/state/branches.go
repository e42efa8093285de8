package state

import (
	"slices"

	"github.com/mapweave/mapweave/protocol"
)

// maxBranches is how many changes of owner a client can sleep through and still catch up, rather than load afresh.
const maxBranches = 256

// Marker returns the event with which a new owner begins to write. Branch is random and not zero.
func Marker(seq uint64, at int64, branch uint64) *Event {
	return &Event{Seq: seq, At: at, Silent: true, Branch: branch, Command: &protocol.Ping{Header: protocol.Header{User: protocol.ServerUser, Time: at}}}
}

// branches is the stretches of a log that different owners wrote, the oldest first. A position
// alone does not name a moment: after a backup is put back, other events take the same positions.
type branches []branch

// begun returns a new list, so that states can share one.
func (b branches) begun(id, after uint64) branches {
	return slices.Concat(b[max(0, len(b)+1-maxBranches):], branches{{Name: id, After: after}})
}

func (b branches) current() uint64 {
	if len(b) == 0 {
		return 0
	}
	return b[len(b)-1].Name
}

// holds reports whether a branch reaches seq, in a log that ends at end.
func (b branches) holds(id, seq, end uint64) bool {
	for _, stretch := range slices.Backward(b) {
		if stretch.Name == id {
			return seq <= end
		}
		end = stretch.After
	}
	return false
}
