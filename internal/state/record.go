package state

import (
	"fmt"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/store"
)

// Record returns the event's stored form.
func (e *Event) Record() store.Record {
	notes := eventNotes{
		Audience: uint8(e.Audience), Silent: e.Silent, Claim: e.Claim, Client: e.Client, Serial: e.Serial,
		Grouped: e.Parts != 0, Part: e.Part, Parts: e.Parts,
		Caused: e.Cause != ByPlayer, Cause: uint8(e.Cause), Causer: e.Causer,
	}
	meta := notes.AppendFrame(append(make([]byte, 0, 32), formatVersion))
	if e.Seat != nil {
		meta = e.Seat.AppendFrame(meta)
	}
	return store.Record{Seq: e.Seq, At: e.At, Text: protocol.Text(e.Command), Meta: meta, Grant: e.Grant()}
}

// ReadEvent is the inverse of Record.
func ReadEvent(record store.Record) (*Event, error) {
	frames := openFrames(record.Meta)
	command, err := protocol.ParseText(record.Text)
	frames.check(err)
	var notes eventNotes
	frames.check(notes.Decode(frames.body(notes.ID())))
	e := &Event{
		Seq: record.Seq, At: record.At, Command: command,
		Audience: protocol.Audience(notes.Audience), Silent: notes.Silent, Claim: notes.Claim,
		Client: notes.Client, Serial: notes.Serial, Part: notes.Part, Parts: notes.Parts,
		Cause: Cause(notes.Cause), Causer: notes.Causer,
	}
	if _, joins := command.(*protocol.PlayerJoin); joins {
		e.Seat = &Seat{}
		frames.check(e.Seat.Decode(frames.body(IDSeat)))
	}
	if frames.err != nil {
		return nil, fmt.Errorf("log record %d cannot be read: %w", record.Seq, frames.err)
	}
	command.Head().Serial = record.Seq
	return e, nil
}
