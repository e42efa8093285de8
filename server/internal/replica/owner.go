package replica

import (
	"slices"
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
)

const (
	// listenerSilence is how long a node may go unheard and still be sent a map's events.
	listenerSilence = 3 * time.Second
	// askerMemory outlasts a break between nodes, after which a replica repeats its requests.
	askerMemory = 10 * time.Minute
)

// owner is the one writer of a map. It decides requests in order, and holds every result back until it is durable.
type owner struct {
	head  *state.State // with every accepted event applied, durable or not
	node  string
	epoch uint64
	judge *commands.Judge
	log   unwritten
	held  held

	askers   map[uint64]*asker // by replica
	repeats  []Item            // answers that a replica has missed
	receipts []Receipt
	owesWord bool // an outcome is due even if it is empty
}

// asker is what the owner remembers of a replica.
type asker struct {
	node    string
	heardAt int64
	last    uint64    // the last request decided
	answers []*Answer // released, and not known to have arrived
}

func newOwner(node, mapID string, taken Taken, rules *commands.Rules) *owner {
	end := taken.State.Seq
	return &owner{
		head: taken.State, node: node, epoch: end, judge: commands.NewJudge(rules), askers: map[uint64]*asker{}, owesWord: true,
		log:  unwritten{mapID: mapID, writer: taken.Writer, durable: end, snapshotSeq: taken.Snapshot, bytes: taken.Bytes},
		held: held{released: end},
	}
}

// receive decides the requests that are next in their replica's order.
func (o *owner) receive(f *Forward, at commands.Moment) {
	from := o.askers[f.Replica]
	if from == nil {
		from = &asker{node: f.Node}
		o.askers[f.Replica] = from
	}
	from.heardAt = at.Now
	if o.lacks(f) {
		o.receipts = append(o.receipts, Receipt{Replica: f.Replica, Diverged: true})
		return
	}
	if f.Epoch != o.epoch {
		o.owesWord = true
		return
	}
	from.answers = slices.DeleteFunc(from.answers, func(a *Answer) bool { return a.Number < f.Oldest })
	for _, request := range f.Requests {
		if f.After <= from.last && request.Number > from.last {
			from.last = request.Number
			o.decide(f, request, at)
		}
	}
	if f.Query != 0 {
		o.receipts = append(o.receipts, Receipt{Replica: f.Replica, Query: f.Query, Last: from.last})
		for _, answer := range from.answers {
			o.repeats = append(o.repeats, Item{Answer: answer})
		}
	}
}

// lacks reports whether the replica has heard what this owner's log does not hold.
func (o *owner) lacks(f *Forward) bool {
	return f.Node != o.node && (f.Epoch > o.epoch || !continues(o.head, f.Branch, f.Seq))
}

// continues is true of any log for a replica that has read no owner's records, and so has no branch.
func continues(log *state.State, branch, seq uint64) bool {
	return branch == 0 || log.Continues(branch, seq)
}

func (o *owner) decide(f *Forward, request Request, at commands.Moment) {
	if o.hasLeftNode(request, f.Node) {
		request.Client, request.Serial = 0, 0
	}
	decision := o.judge.Decide(o.head, request.Request, at)
	o.head.AppendEach(decision.Events, at.Now, o.log.add)
	for _, e := range decision.Events {
		o.held.add(Item{Event: e}, o.head.Seq, e.Presence())
	}
	answer := &Answer{Replica: f.Replica, Number: request.Number, Refusal: decision.Refusal, Pass: decision.Pass, Echo: decision.Echo, Report: decision.Report}
	o.held.add(Item{Answer: answer}, o.head.Seq, state.IsPresence(request.Command))
}

// hasLeftNode reports whether the client has since reconnected through another node. What this
// one still asks in its name may have been refused there, so it counts as a stranger's.
func (o *owner) hasLeftNode(request Request, node string) bool {
	if node == o.node || request.Operator || request.Command.ID() == protocol.IDPlayerJoin && !request.Reseat {
		return false
	}
	player := o.head.Player(request.Command.Head().User)
	return player != nil && player.Seat.Node != node
}

// release returns what replicas may now hear, or nil if there is nothing to say.
func (o *owner) release(storeAway bool) *Outcome {
	if !o.owesWord && len(o.repeats)+len(o.receipts) == 0 && !o.held.ready(o.log.durable, storeAway) {
		return nil
	}
	outcome := &Outcome{Node: o.node, Epoch: o.epoch, Base: o.held.released, Receipts: o.receipts}
	outcome.Items = o.held.release(o.repeats, o.log.durable, storeAway)
	for _, item := range outcome.Items[len(o.repeats):] {
		if item.Answer == nil || item.Early {
			continue
		}
		if to := o.askers[item.Answer.Replica]; to != nil && to.node != o.node {
			to.answers = append(to.answers, item.Answer)
		}
	}
	o.repeats, o.receipts, o.owesWord = nil, nil, false
	return outcome
}

// listeners returns the other nodes that have the map open, and forgets replicas that are long gone.
func (o *owner) listeners(now time.Time) (nodes []string) {
	for id, from := range o.askers {
		switch silence := now.Sub(time.UnixMilli(from.heardAt)); {
		case from.node == o.node:
		case silence <= listenerSilence:
			nodes = append(nodes, from.node)
		case silence > askerMemory:
			delete(o.askers, id)
		}
	}
	return nodes
}
