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
	// What the replica had read before it met a new owner, or began an election. The new log must hold it.
	branch, seq uint64
	unconfirmed bool // the new owner has yet to say that it does

	challenges map[uint64][2]uint64 // by replica: the branch and position for which the log was last loaded again
}

func (o *ownership) mayElect(now time.Time) bool {
	return !o.electing && !o.retired && !now.Before(o.nextElection)
}

func (o *ownership) begin(read *state.State) {
	o.electing = true
	o.note(read)
}

func (o *ownership) note(read *state.State) {
	if !o.unconfirmed {
		o.branch, o.seq = read.Branch(), read.Seq
	}
}

func (o *ownership) end(now time.Time) { o.electing, o.nextElection = false, now.Add(electionPause) }

func (o *ownership) follow(node string, now time.Time) {
	o.node, o.heardAt, o.owesWord = node, now, true
}

// doubt makes elections due until the owner is heard again.
func (o *ownership) doubt(now time.Time) { o.heardAt, o.nextElection = now.Add(-ownerSilence), now }

// challenge reports whether the claim to know a later log is news.
func (o *ownership) challenge(f *Forward) bool {
	claim := [2]uint64{f.Branch, f.Seq}
	if o.challenges[f.Replica] == claim {
		return false
	}
	if o.challenges == nil {
		o.challenges = map[uint64][2]uint64{}
	}
	o.challenges[f.Replica] = claim
	return true
}
