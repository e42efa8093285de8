// Package format1 turns the records and snapshots of stored format 1 into today's. That format is frozen, and so is this reader.
package format1

import (
	"encoding/json"
	"fmt"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/store"
)

// Is reports whether a record's Data, or a snapshot's Data, is in format 1.
func Is(data []byte) bool { return len(data) > 0 && data[0] == 1 }

// Record converts a record, whose command was stored beside it as text. All but its Data stays as it is.
func Record(record store.Record, text string) (store.Record, error) {
	r := newReader(record.Data)
	command, err := protocol.ParseText(text)
	r.fail(err)
	r.open(idNotes)
	e := state.Event{Command: command, Audience: protocol.Audience(r.u8()), Silent: r.flag(), Claim: r.flag(), Client: r.u64(), Serial: r.u64()}
	if r.flag() {
		e.Part, e.Parts = r.u32(), r.u32()
	}
	if r.flag() {
		e.Cause, e.Causer = state.Cause(r.u8()), r.text()
	}
	if _, joins := command.(*protocol.PlayerJoin); joins {
		e.Seat = new(readSeat(r))
	}
	if r.err != nil {
		return record, fmt.Errorf("log record %d cannot be read: %w", record.Seq, r.err)
	}
	record.Data = e.Record().Data
	return record, nil
}

// seatNotes is what the text peer keeps in a seat's Notes.
type seatNotes struct {
	Local    string `json:"local,omitempty"`
	Stream   bool   `json:"stream,omitempty"`
	NewShape bool   `json:"newShape,omitempty"`
	Commas   bool   `json:"commas,omitempty"`
	Progress uint8  `json:"progress,omitempty"`
	Heard    uint64 `json:"heard,omitempty"`
	Peer     string `json:"peer,omitempty"`
}

func readSeat(r *reader) state.Seat {
	r.open(idSeat)
	seat := state.Seat{Client: r.u64(), Node: r.text(), Remote: r.text()}
	local, binary := r.text(), r.flag()
	notes := seatNotes{Local: local, Stream: r.flag(), NewShape: r.flag(), Commas: r.flag(), Progress: r.u8(), Heard: r.u64(), Peer: r.text()}
	switch {
	case binary:
		seat.Protocol = "binary"
	case notes.Stream:
		seat.Protocol, seat.Place = "text", "ws "+seat.Remote
	default:
		seat.Protocol, seat.Place = "text", "udp "+seat.Remote
	}
	if notes.Stream {
		seat.Protocol += " over WebSocket"
	}
	text, err := json.Marshal(notes)
	r.fail(err)
	seat.Roams, seat.Notes = binary || notes.Stream, string(text)
	return seat
}
