// Package owner is the one writer of a map. It decides requests in order, says
// what to store, and holds every result back until it is durable. It does no I/O.
package owner

import (
	"slices"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/store"
)

// Owner belongs to one goroutine.
type Owner struct {
	// Head is the map with every accepted event applied, durable or not.
	Head *state.State

	node, mapID   string
	writer, epoch uint64
	judge         *commands.Judge
	edges         map[uint64]*edge

	unwritten []store.Record
	writing   int    // how many of them the store has in hand
	durable   uint64 // the last position that the store has confirmed
	lastGrant uint64

	held     []held
	examined int    // how many of them have been considered for early release
	repeats  []Item // answers that an edge has missed
	released uint64

	snapshotSeq uint64
	snapshot    func() store.Snapshot
}

type edge struct {
	node    string
	heardAt int64
	last    uint64    // the last request decided
	answers []*Answer // released, and not known to have arrived
}

// New returns the owner of a map whose log the writer has just taken.
func New(node, mapID string, taken journal.Loaded, writer uint64, rules *commands.Rules) *Owner {
	return &Owner{
		Head: taken.State, node: node, mapID: mapID, writer: writer, epoch: taken.Seq,
		judge: commands.NewJudge(rules), edges: map[uint64]*edge{},
		durable: taken.Seq, released: taken.Seq, snapshotSeq: taken.Snapshot,
	}
}

// Receive decides the requests that are next in their edge's order.
func (o *Owner) Receive(f *Forward, at commands.Moment) {
	from := o.edges[f.Edge]
	if from == nil {
		from = &edge{node: f.Node}
		o.edges[f.Edge] = from
	}
	from.heardAt = at.Now
	from.answers = slices.DeleteFunc(from.answers, func(a *Answer) bool { return a.Number < f.Oldest })
	if len(f.Requests) == 0 || f.After > from.last {
		return
	}
	if f.Requests[0].Number <= from.last {
		for _, answer := range from.answers {
			o.repeats = append(o.repeats, Item{Answer: answer})
		}
	}
	for _, request := range f.Requests {
		if request.Number > from.last {
			from.last = request.Number
			if o.hasLeftNode(request, f.Node) {
				request.Client, request.Serial = 0, 0
			}
			o.decide(f.Edge, request, at)
		}
	}
}

// hasLeftNode reports whether the client has since reconnected through another node. What this
// one still asks in its name may have been refused there, so it counts as a stranger's.
func (o *Owner) hasLeftNode(request Request, node string) bool {
	if node == o.node || request.Operator || request.Command.ID() == protocol.IDPlayerJoin && !request.Reseat {
		return false
	}
	player := o.Head.Player(request.Command.Head().User)
	return player != nil && player.Seat.Node != node
}

func (o *Owner) decide(edge uint64, request Request, at commands.Moment) {
	decision := o.judge.Decide(o.Head, request.Request, at)
	o.Head.Append(decision.Events, at.Now)
	for _, e := range decision.Events {
		record := e.Record()
		if record.Grant != nil {
			o.lastGrant = e.Seq
		}
		o.unwritten = append(o.unwritten, record)
		o.held = append(o.held, held{Item: Item{Event: e}, until: o.Head.Seq, presence: isPresence(e.Command)})
	}
	answer := &Answer{Edge: edge, Number: request.Number, Refusal: decision.Refusal, Pass: decision.Pass, Echo: decision.Echo, Report: decision.Report}
	o.held = append(o.held, held{Item: Item{Answer: answer}, until: o.Head.Seq, presence: isPresence(request.Command)})
}

// NextRun returns records to append, unless there are none or a run is still being written.
func (o *Owner) NextRun() (store.Run, bool) {
	if o.writing > 0 || len(o.unwritten) == 0 {
		return store.Run{}, false
	}
	o.writing = min(len(o.unwritten), journal.MaxRun)
	return store.Run{Map: o.mapID, Writer: o.writer, Records: o.unwritten[:o.writing:o.writing]}, true
}

// Committed says that the last run is durable.
func (o *Owner) Committed() {
	o.durable = o.unwritten[o.writing-1].Seq
	o.unwritten, o.writing = dropFront(o.unwritten, o.writing), 0
}

// Idle reports whether everything that was decided has been released.
func (o *Owner) Idle() bool { return len(o.held) == 0 }

// Granting reports whether a change to the creator list has yet to reach the store.
func (o *Owner) Granting() bool { return o.lastGrant > o.durable }

// Listeners forgets the edges that have been silent since the time, and returns the other nodes that have one.
func (o *Owner) Listeners(since int64) (nodes []string) {
	for id, e := range o.edges {
		switch {
		case e.node == o.node:
		case e.heardAt >= since:
			nodes = append(nodes, e.node)
		case e.heardAt < since-edgeMemory:
			delete(o.edges, id)
		}
	}
	return nodes
}

// edgeMemory, in milliseconds, outlasts a break between nodes, after which an edge repeats its requests.
const edgeMemory = 10 * 60 * 1000

// Snapshot returns the encoder of a snapshot that is due and wholly durable, or nil.
// One is due after the given number of records, or more on a large map: so
// snapshots take space in proportion to the log, and opening time in proportion to the scene.
func (o *Owner) Snapshot(records uint64) func() store.Snapshot {
	if o.snapshot == nil && o.Head.Seq-o.snapshotSeq >= max(records, uint64(o.Head.Scene.Known()/2)) {
		o.snapshot, o.snapshotSeq = o.Head.Capture(), o.Head.Seq
	}
	if o.snapshot == nil || o.durable < o.snapshotSeq {
		return nil
	}
	encode := o.snapshot
	o.snapshot = nil
	return encode
}

// dropFront lets go of a queue's first items, and of its memory once it is empty.
func dropFront[T any](queue []T, n int) []T {
	clear(queue[:n])
	if n < len(queue) {
		return queue[n:]
	}
	if cap(queue) > journal.MaxRun {
		return nil
	}
	return queue[:0]
}
