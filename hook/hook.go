// Package hook is how a program that is built on Mapweave adds rules of its own. See docs/library.md.
package hook

import (
	"context"
	"time"

	"github.com/mapweave/mapweave/geometry"
	"github.com/mapweave/mapweave/scene"
)

// DefaultTimeout is how long a call may take unless Hooks says otherwise.
const DefaultTimeout = 2 * time.Second

// Hooks are all optional, and are called from many goroutines at once. An error refuses the request, and its
// text goes to the player. A call that panics or outlasts its context refuses that one request, and is logged.
type Hooks struct {
	// Join is asked before a player gets a seat, once its token has been checked, and again whenever it repeats its join.
	Join func(context.Context, Join) error
	// Edit is asked before each edit of a player that would change an object, and before each frame of a drag.
	Edit func(context.Context, Edit) error
	// Committed hears each map's durable edits in order, but for the frames of a Drag.
	Committed func(context.Context, Edit)
	// Message is asked before a player's message is passed on.
	Message func(context.Context, Message) (Answer, error)

	Timeout time.Duration
}

// Join is a player who wants to enter a map.
type Join struct {
	Map, User, Nickname string
	// Role is what the token claims, "operator" for the console's operator, or "".
	Role string
}

// Edit is what one command does to a map, whichever command it is.
type Edit struct {
	Map, User string
	// Seq is its position in the map's log. It is zero until it is committed.
	Seq uint64
	// Changes includes the objects that only move along with their parents.
	Changes []Change
}

// Change is one object on either side of an edit. Before is nil for a creation, and After for a deletion.
type Change struct {
	// ID is empty for the map's own properties.
	ID            string
	Before, After *Object
}

// Object is one state of an object. It is shared, and must not be changed.
type Object struct {
	Asset, Type, Parent string
	Local, World        geometry.Transform
	// Properties.Get gives a key's JSON text.
	Properties scene.Properties
}

// Message is what a player sends to the others, or to those in To.
type Message struct {
	Map, User, Topic string
	Body             []byte
	To               []string
}

// Answer is what becomes of a message. The zero value passes it on.
type Answer struct {
	// Consume keeps the message from the other players.
	Consume bool
	// With a Topic, the sender gets this message from the server.
	Topic string
	Body  []byte
}
