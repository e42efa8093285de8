package replica

import (
	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/state"
)

// Forward carries requests from a replica to the map's owner. It may be lost, late or repeated.
// Without requests it says that the replica is still there.
type Forward struct {
	Map, Node string
	Replica   uint64 // random, and new each time a node opens the map
	// Epoch is the owner that it is meant for. No other may decide its requests, which may have been refused since.
	Epoch    uint64
	Oldest   uint64 // the replica has its answers to all requests before this one
	After    uint64 // the unanswered request just before the first one here, or zero
	Requests []Request
	// Query, if not zero, asks for a Receipt that repeats it.
	Query uint64
	// Branch and Seq are how far the replica has read the log.
	Branch, Seq uint64
}

// Request is a request with its place in its replica's order.
type Request struct {
	Number uint64
	commands.Request
}

// Outcome carries what the owner has settled to every replica, in order.
type Outcome struct {
	Node     string
	Epoch    uint64 // the position of the owner's first record, so a later owner's is greater
	Base     uint64 // a replica needs the log up to here before it reads the items
	Items    []Item
	Receipts []Receipt
}

// Item is an event or an answer.
type Item struct {
	Event  *state.Event
	Answer *Answer
	// Early items are told before they are durable, while the store is away, and come again once they are.
	Early bool
}

// Answer resolves one request. It follows the request's events.
type Answer struct {
	Replica, Number uint64
	Refusal         *commands.Refusal
	Pass, Echo      bool
	Report          *commands.Report
}

// Receipt tells a replica what the owner has of its requests, so that only lost ones are sent again.
type Receipt struct {
	Replica, Query uint64
	Last           uint64
	// Diverged says that the replica has read records which the log no longer holds.
	Diverged bool
}
