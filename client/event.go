package client

import (
	"errors"
	"fmt"

	"github.com/mapweave/mapweave/protocol"
)

// Kind says what an Event reports.
type Kind uint8

const (
	// Applied is a command that the server accepted, from anyone. Both protocols report an avatar as
	// PlayerJoin and PlayerMove, and a complete scene as MapReady.
	Applied Kind = iota
	// Refused is a command of this client that changed nothing.
	Refused
	// Connected follows each successful join.
	Connected
	// Disconnected means that the client has lost the server and is reconnecting.
	Disconnected
	// RightsChanged means that Scene.Rights has changed.
	RightsChanged
)

// Event is something that happened on the map or to the connection.
type Event struct {
	Kind    Kind
	Command protocol.Command // of Applied
	Refusal *Refusal         // of Refused
	Err     error            // the cause of Disconnected
	// Derived marks an Asset message that the client has worked out, in world space, for a program that follows single
	// objects. It comes after its cause: a Batch, a Drag, a selection, the move of a parent, or a scene.
	Derived bool
}

// The codes of refusals that the client makes up, as the text protocol has none.
const (
	CodeRefused    = "refused"
	CodeUnanswered = "unanswered" // the command or its answer was lost, so it may have been applied
)

// Refusal says why a command changed nothing.
type Refusal struct {
	ID           protocol.ID
	Command      protocol.Command // nil if it was not kept, like a move that a newer one replaced
	Code, Reason string           // docs/binary-protocol.md lists the codes
	// The object that stood in the way, and who holds its lock. Either may be empty.
	Object, Holder string
}

func (r *Refusal) Error() string { return fmt.Sprintf("%v: %s (%s)", r.ID, r.Reason, r.Code) }

// CloseError is why the server refused or ended a binary connection. Find it with errors.As in
// the error of an ended client, or of a Disconnected event.
type CloseError struct {
	Code   string // such as "kicked", "banned", "taken_over" or "token_expired"
	Reason string
}

func (e *CloseError) Error() string { return e.Reason }

var (
	// ErrClosed means that the client has left the map.
	ErrClosed = errors.New("the client is closed")
	// ErrRejected means that the server refused the join or removed the player.
	ErrRejected = errors.New("the server ended the session")
	// ErrBusy means that a Session has MaxPending commands waiting, or cannot pass on a message now. A Client blocks instead.
	ErrBusy = errors.New("too many commands are waiting for the server")

	errSilent = errors.New("the server does not answer")
)
