package replica

import (
	"time"

	"github.com/mapweave/mapweave/internal/state"
)

const (
	// ownerSilence is how long an owner may go unheard before its lease is looked at.
	ownerSilence = 1500 * time.Millisecond
	// electionPause spaces a replica's looks at the lease.
	electionPause = 200 * time.Millisecond
)

// ownership is what a replica knows of who writes its map's log, and when it may ask.
type ownership struct {
	node     string
	epoch    uint64
	heardAt  time.Time
	owesWord bool // the owner is to be told that this replica is still there

	electing     bool
	retired      bool
	nextElection time.Time
	// What the replica had read when the election began. A log that is loaded later must hold it.
	branch, seq uint64

	challenges map[uint64]uint64 // by replica: the epoch for which the log was last loaded again
}

func (o *ownership) mayElect(now time.Time) bool {
	return !o.electing && !o.retired && !now.Before(o.nextElection)
}

func (o *ownership) begin(read *state.State) {
	o.electing, o.branch, o.seq = true, read.Branch(), read.Seq
}

func (o *ownership) end(now time.Time) { o.electing, o.nextElection = false, now.Add(electionPause) }

func (o *ownership) follow(node string, now time.Time) {
	o.node, o.heardAt, o.owesWord = node, now, true
}

// doubt makes elections due until the owner is heard again.
func (o *ownership) doubt(now time.Time) { o.heardAt, o.nextElection = now.Add(-ownerSilence), now }

// challenge reports whether the claim to know a later log is news.
func (o *ownership) challenge(f *Forward) bool {
	if epoch, made := o.challenges[f.Replica]; made && epoch == f.Epoch {
		return false
	}
	if o.challenges == nil {
		o.challenges = map[uint64]uint64{}
	}
	o.challenges[f.Replica] = f.Epoch
	return true
}
