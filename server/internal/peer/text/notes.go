package text

import (
	"encoding/json"

	"github.com/mapweave/mapweave/internal/state"
)

const (
	overUDP       = "text"
	overWebSocket = "text over WebSocket"
)

// notes is what a restarted server needs to know of a client that will not say it again. It is stored in the seat.
type notes struct {
	Local    string   `json:"local,omitempty"`    // the address that it writes to
	NewShape bool     `json:"newShape,omitempty"` // it joined with a third argument
	Commas   bool     `json:"commas,omitempty"`
	Peer     string   `json:"peer,omitempty"`
	Progress progress `json:"progress,omitempty"`
	// Heard is how far the log has been sent: to this client while it is owed a replay, and otherwise to all of its node's that are not.
	Heard uint64 `json:"heard,omitempty"`
}

// progress is how far a client has come with loading the map.
type progress uint8

// These are stored. The last two are only for the Unity client.
const (
	owedNothing progress = iota
	owedReplay
	owedRepair
	hasMap
)

func (n notes) String() string {
	text, _ := json.Marshal(n) // never fails
	return string(text)
}

// notesOf reports whether the seat is a text client's.
func notesOf(seat *state.Seat) (n notes, ok bool) {
	ok = seat.Protocol == overUDP || seat.Protocol == overWebSocket
	return n, ok && json.Unmarshal([]byte(seat.Notes), &n) == nil
}
