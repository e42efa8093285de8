// Package replica is one node's copy of one map. It passes requests to the map's owner, which is
// this replica or another node's, and applies what the owner has made durable.
//
// It has no I/O, clock or goroutine. Its user passes in what happens, and then asks for Work.
package replica

import (
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/store"
)

const (
	// The least that the log grows between snapshots, in bytes: while a map is open, and as it closes.
	snapshotEvery   = 2 << 20
	snapshotAtClose = 200 << 10

	// repeatTime is how long other nodes get to ask a new owner for what the old one only told early.
	repeatTime = 3 * time.Second
	// writeCheck is how often a replica that is writing looks whether the store is away.
	writeCheck = 250 * time.Millisecond
	// maxUnread bounds the outcomes that wait for a gap to be filled. The log makes up for those that are dropped.
	maxUnread = 4096
)

// Config says which replica this is.
type Config struct {
	Map, Node string
	ID        uint64 // random
	Rules     *commands.Rules
	// Announce is called with each event that players are to hear, just after the view has taken it.
	Announce func(*state.Event)
}

// Replica belongs to one goroutine.
type Replica struct {
	Config
	view      view
	requests  requests
	ownership ownership
	owner     *owner // nil while another node owns the map
	listeners []string

	unread      []*Outcome // waiting for the log to fill the gap before them
	filling     bool
	reconcileAt time.Time
	grantedAt   time.Time // when an event last changed the creator list

	local Forward // reused to ask an owner that is here
	work  Work
}

// New returns a replica that has read the log up to s, which it keeps. It knows of no owner until Elected.
func New(cfg Config, s *state.State, now time.Time) *Replica {
	r := &Replica{Config: cfg, view: view{State: s, announce: cfg.Announce}, grantedAt: now}
	r.ownership.begin(s)
	return r
}

// View is the map as players have heard it. The pointer stays the same.
func (r *Replica) View() *state.State { return r.view.State }

// Owner returns the node that owns the map, or "" if that is not known.
func (r *Replica) Owner() string { return r.ownership.node }

// Owns reports whether that is this node.
func (r *Replica) Owns() bool { return r.owner != nil }

// OwnerSilence returns how long another node that owns the map has not been heard.
func (r *Replica) OwnerSilence(now time.Time) time.Duration {
	if r.Owns() {
		return 0
	}
	return now.Sub(r.ownership.heardAt)
}

// Listeners returns, on the owner, the other nodes that have the map open.
func (r *Replica) Listeners() []string { return r.listeners }

// Waiting counts the requests that have no final answer.
func (r *Replica) Waiting() int { return len(r.requests.pending) }

// Behind reports whether the view lacks records that are being read.
func (r *Replica) Behind() bool { return r.filling }

// Committing reports whether a decision is on its way to the store, or an election may lead to one.
func (r *Replica) Committing() bool {
	return r.ownership.electing || r.Owns() && len(r.owner.held.items) > 0
}

// Uncommitted reports whether something that players are to hear has been accepted, and is not durable.
func (r *Replica) Uncommitted() bool { return r.Owns() && r.owner.log.lastTold > r.owner.log.durable }

// Submit asks the owner. It keeps q.
func (r *Replica) Submit(q *Pending) { r.requests.add(q) }

// Retire ends the replica's interest in owning the map.
func (r *Replica) Retire() { r.ownership.retired = true }

// Tick is called about twice a second. ownerLive says whether the owner's lease holds.
func (r *Replica) Tick(now time.Time, ownerLive bool) {
	if r.view.unsettled() && len(r.unread) == 0 && !now.Before(r.reconcileAt) && !r.requests.answeredEarly() {
		r.view.reconcile(now)
	}
	if r.Owns() {
		r.listeners = r.owner.listeners(now)
		// Even an empty outcome shows the others who owns the map, and whether they have missed anything.
		r.owner.owesWord = len(r.listeners) > 0
		return
	}
	if r.OwnerSilence(now) >= ownerSilence || !ownerLive {
		r.elect(now)
	}
	r.ownership.owesWord = true
}

// Doubt says that the node may have lost or given up the map.
func (r *Replica) Doubt(node string, now time.Time) {
	if node == r.Owner() {
		r.ownership.doubt(now)
		r.elect(now)
	}
}

func (r *Replica) elect(now time.Time) {
	if !r.Owns() && r.ownership.mayElect(now) {
		r.ownership.begin(r.view.State)
		r.work.Elect = true
	}
}

// Elected takes the answer to Work.Elect, or says who the owner is at the start.
func (r *Replica) Elected(won Election, now time.Time) {
	r.ownership.end(now)
	switch {
	case won.Node == "":
	case won.Taken == nil:
		r.Follow(won.Node, now)
	case !continues(won.Taken.State, r.ownership.branch, r.ownership.seq):
		r.work.Err = ErrDiverged
	case won.Taken.State.Seq > r.ownership.epoch:
		r.Follow(won.Node, now)
		r.owner = newOwner(r.Node, r.Map, *won.Taken, r.Rules)
		r.enterEpoch(r.owner.epoch, now)
	}
}

// Follow makes a node the one whose answers count.
func (r *Replica) Follow(node string, now time.Time) {
	if node != r.Owner() {
		r.ownership.follow(node, now)
		r.owner, r.listeners = nil, nil
		r.requests.startOver()
	}
}

func (r *Replica) enterEpoch(epoch uint64, now time.Time) {
	r.ownership.epoch, r.reconcileAt = epoch, now.Add(repeatTime)
	r.ownership.note(r.view.State)
	r.ownership.unconfirmed = !r.Owns()
	r.ownership.owesWord = true
	r.view.forgetPositions()
	r.requests.startOver()
}

// Committed says that the run is durable.
func (r *Replica) Committed(run *store.Run) {
	if r.wrote(run) {
		r.owner.log.committed()
	}
}

// Fenced says that the run has met another writer's record. Nobody has heard of it, so it is asked again of whoever owns the map now.
func (r *Replica) Fenced(run *store.Run, now time.Time) {
	if r.wrote(run) {
		r.Follow("", now)
		r.elect(now)
	}
}

func (r *Replica) wrote(run *store.Run) bool { return r.Owns() && r.owner.log.writer == run.Writer }

// TakeForward takes another replica's requests.
func (r *Replica) TakeForward(f *Forward, now time.Time, storeAway bool) {
	switch {
	case r.ownership.retired:
	case r.Owns() && r.owner.lacks(f) && r.ownership.challenge(f):
		// Another node has had the map since, or the store has gone back. Loading the log again tells which.
		r.Follow("", now)
		r.elect(now)
	case r.Owns():
		r.owner.receive(f, commands.Moment{Now: now.UnixMilli(), StoreAway: storeAway})
		r.listeners = r.owner.listeners(now)
	default:
		// The sender may have given the lease to this node.
		r.elect(now)
	}
}

// TakeOutcome takes what the owner says, or a node that believes it is. It uses up another node's outcome.
func (r *Replica) TakeOutcome(outcome *Outcome, now time.Time) {
	if outcome.Epoch > r.ownership.epoch {
		r.Follow(outcome.Node, now)
		r.enterEpoch(outcome.Epoch, now)
	}
	if outcome.Node == r.Owner() {
		r.ownership.heardAt = now
		r.takeReceipts(outcome)
	}
	if len(r.unread) == maxUnread && !r.Owns() {
		r.unread = dropFront(r.unread, 1)
	}
	r.unread = append(r.unread, outcome)
	r.readOutcomes(now)
}

func (r *Replica) takeReceipts(outcome *Outcome) {
	for _, receipt := range outcome.Receipts {
		switch {
		case receipt.Replica != r.ID:
		case receipt.Diverged:
			r.work.Err = ErrDiverged
		case outcome.Epoch == r.ownership.epoch:
			r.ownership.unconfirmed = false
			r.requests.takeReceipt(receipt)
		}
	}
}

// Filled takes the answer to Work.Read: the events that the bus dropped, or that an earlier owner wrote and never told.
func (r *Replica) Filled(events []*state.Event, now time.Time) {
	r.filling = false
	for _, e := range events {
		r.apply(e, now)
	}
	r.readOutcomes(now)
}

func (r *Replica) readOutcomes(now time.Time) {
	for len(r.unread) > 0 && !r.filling && r.work.Err == nil {
		outcome := r.unread[0]
		if outcome.Base > r.view.Seq {
			r.filling, r.work.Read = true, &Gap{After: r.view.Seq, Until: outcome.Base}
			return
		}
		r.unread = dropFront(r.unread, 1)
		// What is durable is true whoever says it. The rest counts only from the present owner.
		current := outcome.Node == r.Owner() && outcome.Epoch == r.ownership.epoch
		for i, item := range outcome.Items {
			if outcome.Node != r.Node {
				outcome.Items[i] = Item{} // so that a large import is not held twice over
			}
			switch {
			case item.Event != nil && !item.Early:
				r.apply(item.Event, now)
			case !current:
			case item.Event != nil:
				r.view.applyEarly(item.Event)
			case item.Answer.Replica == r.ID:
				r.requests.takeAnswer(item.Answer, item.Early, now)
			}
		}
	}
}

func (r *Replica) apply(e *state.Event, now time.Time) {
	if e.Grant() != nil {
		r.grantedAt = now
	}
	r.view.applyDurable(e)
}

// SetCreators takes the list as the store had it at a time, since other programs change it. It reports whether rights have changed.
func (r *Replica) SetCreators(creators state.Creators, readAt, now time.Time) (changed bool) {
	same := creators.Equal(r.view.Creators) && (!r.Owns() || creators.Equal(r.owner.head.Creators))
	if same || readAt.Before(r.grantedAt) || r.Owns() && r.owner.log.lastGrant > r.owner.log.durable {
		return false
	}
	if r.view.Creators = creators; !r.Owns() {
		return true
	}
	head := r.owner.head
	head.Creators = creators.Clone()
	for _, holder := range head.Locks.Holders() {
		if !r.Rules.IsCreator(head, holder) {
			deselect := &protocol.Deselect{Header: protocol.Header{User: holder, Time: now.UnixMilli()}}
			r.Submit(&Pending{Request: Request{Request: commands.Request{Command: deselect, Operator: true}}})
		}
	}
	return true
}

// Work passes requests to the owner and, if that is here, takes its answers. It returns what is left for others to do.
func (r *Replica) Work(now time.Time, storeAway bool) Work {
	if r.Owns() {
		r.workAsOwner(now, storeAway)
	} else if r.Owner() != "" {
		if r.requests.unsent() || r.requests.queryDue(now) || r.ownership.owesWord {
			r.work.Forward, r.ownership.owesWord = r.forward(&Forward{}, now), false
		}
		if r.Waiting() > 0 {
			r.work.Due = r.requests.queryAt
		}
	}
	work := r.work
	r.work = Work{}
	return work
}

func (r *Replica) workAsOwner(now time.Time, storeAway bool) {
	for {
		if r.requests.unsent() {
			r.local = Forward{Requests: dropFront(r.local.Requests, len(r.local.Requests))}
			r.forward(&r.local, now).Query = 0 // nothing is lost on the way
			r.owner.receive(&r.local, commands.Moment{Now: now.UnixMilli(), StoreAway: storeAway})
		}
		toAll := r.owner.owesWord || len(r.listeners) > 0
		outcome := r.owner.release(storeAway)
		if outcome == nil {
			break
		}
		if toAll {
			r.work.Outcomes = append(r.work.Outcomes, outcome)
		}
		// Answers may lead to more requests.
		r.TakeOutcome(outcome, now)
	}
	r.work.Append, r.work.Snapshot = r.owner.log.nextRun(), r.owner.log.dueSnapshot(r.owner.head, snapshotEvery)
	if r.owner.log.writing > 0 {
		r.work.Due = now.Add(writeCheck)
	}
}

func (r *Replica) forward(f *Forward, now time.Time) *Forward {
	f.Map, f.Node, f.Replica, f.Epoch = r.Map, r.Node, r.ID, r.ownership.epoch
	f.Branch, f.Seq = r.view.Branch(), r.view.Seq
	if r.ownership.unconfirmed {
		f.Branch, f.Seq = r.ownership.branch, r.ownership.seq
	}
	r.requests.fill(f, r.ownership.unconfirmed, now)
	return f
}

// LastSnapshot returns the encoder of the snapshot that is worth saving as the map closes, or nil.
func (r *Replica) LastSnapshot() func() store.Snapshot {
	return r.owner.log.dueSnapshot(r.owner.head, snapshotAtClose)
}

// Unsent reports whether requests have been submitted that the next Work would pass on.
func (r *Replica) Unsent() bool { return r.requests.unsent() && r.Owner() != "" }
