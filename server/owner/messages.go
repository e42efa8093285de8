package owner

import (
	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/state"
)

// Forward carries requests from an edge, the room that a player talks to, to the map's owner.
// It may be lost or repeated. Without requests it says that the edge is still there.
type Forward struct {
	Map, Node string
	Edge      uint64 // random, and new each time the room opens
	Oldest    uint64 // the edge has its answers to all requests before this one
	After     uint64 // the unanswered request just before the first one here, or zero
	Requests  []Request
}

// Request is a request with its place in the edge's order.
type Request struct {
	Number uint64
	commands.Request
}

// Outcome carries what the owner has settled to every edge, in order.
type Outcome struct {
	Node  string
	Epoch uint64 // the position of the owner's first record, so a later owner's is greater
	Base  uint64 // an edge needs the log up to here before it reads the items
	Items []Item
}

// Item is an event or an answer.
type Item struct {
	Event  *state.Event
	Answer *Answer
	// Early items run ahead of the log while the store is away, and come again once durable.
	Early bool
}

// Answer resolves one request. It follows the request's events.
type Answer struct {
	Edge, Number uint64
	Refusal      *commands.Refusal
	Pass, Echo   bool
	Report       *commands.Report
}
