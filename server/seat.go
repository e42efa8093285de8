package server

import (
	"encoding/json"

	"github.com/mapweave/mapweave/internal/state"
)

const (
	owedNothing uint8 = iota
	owedReplay
	owedRepair
	hasMap
)

// seat is a state.Seat with its notes read.
type seat struct {
	Client                              uint64
	Node, Remote, Local, Peer           string
	Binary, WebSocket, NewShape, Commas bool
	Progress                            uint8
	Heard                               uint64
}

func seatOf(stored state.Seat) (s seat) {
	_ = json.Unmarshal([]byte(stored.Notes), &s)
	return s
}

func (s seat) stored() state.Seat {
	notes, _ := json.Marshal(s)
	stored := state.Seat{Client: s.Client, Node: s.Node, Remote: s.Remote, Protocol: protocolName(&s), Roams: s.Binary || s.WebSocket, Notes: string(notes)}
	if !s.Binary {
		stored.Place = stored.Protocol + s.Remote
	}
	return stored
}
