package replica

import (
	"errors"
	"time"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/store"
)

// ErrDiverged means that the log no longer holds what the replica has read, as when a backup has been put back.
var ErrDiverged = errors.New("the store has gone back to an older copy")

// Work is what a replica needs done. Nothing in it has to be done at once, or in order.
type Work struct {
	Append   *store.Run            // answer with Committed or Fenced
	Snapshot func() store.Snapshot // to encode and save, on any goroutine
	Elect    bool                  // answer with Elected
	Read     *Gap                  // answer with Filled

	Forward  *Forward // for the node that Owner names
	Outcomes []*Outcome

	// Due is when to ask for work again even if nothing has happened. It is zero if there is no need.
	Due time.Time
	// Err means that the replica is of no more use, and the map must be loaded afresh.
	Err error
}

// Gap is the records with After < Seq <= Until.
type Gap struct{ After, Until uint64 }

// Election says who owns the map. It is empty if that could not be found out.
type Election struct {
	Node string
	// Taken is set if that is this node.
	Taken *Taken
}

// Taken is a map whose log this node has just become the writer of.
type Taken struct {
	State    *state.State
	Writer   uint64
	Snapshot uint64 // the position of the last one
	Bytes    int    // of the records since
}
