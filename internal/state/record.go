package state

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/store"
)

// Record returns the event's stored form, which is all in Data. A store that keeps text takes it from RecordText.
func (e *Event) Record() store.Record {
	return store.Record{Seq: e.Seq, At: e.At, Data: e.appendMeta(make([]byte, 0, 112)), Grant: e.Grant()}
}

// Pack is Record for the map's owner, just after it has applied the event. A part of a large Bulk change then keeps
// the record in place of its batch's changes, which take four times the memory. Those who hear of it go by its Edits.
func (e *Event) Pack() store.Record {
	record := e.Record()
	e.Size = len(record.Data)
	if batch, ok := e.Command.(*protocol.Batch); ok && e.Bulk() && e.Parts > 1 {
		record.Data = slices.Clone(record.Data) // without the room that it grew
		e.packed, batch.Changes = record.Data, nil
	}
	return record
}

func (e *Event) appendMeta(dst []byte) []byte {
	if e.packed != nil {
		return append(dst, e.packed...)
	}
	stored := storedEvent{
		Command: e.Command, Text: typedText(e.Command), Changes: e.Changes, More: e.More,
		Audience: uint8(e.Audience), Silent: e.Silent, Claim: e.Claim, Branch: e.Branch, Absent: e.Absent, Held: e.Held,
		Client: e.Client, Serial: e.Serial, Part: e.Part, Parts: e.Parts, Cause: uint8(e.Cause), Causer: e.Causer,
		Skippable: !HasEffect(e.Command),
	}
	dst = stored.AppendFrame(append(dst, formatVersion))
	if e.Seat != nil {
		dst = e.Seat.AppendFrame(dst)
	}
	return dst
}

// ReadEvent is the inverse of Record. It does not validate: what the rules once accepted stays accepted.
// A record that is from a newer release, and may be skipped, gives a silent event without an effect.
func ReadEvent(record store.Record) (*Event, error) {
	e, err := readMeta(record.Data)
	if err != nil {
		return nil, fmt.Errorf("log record %d cannot be read: %w", record.Seq, err)
	}
	e.Seq, e.At, e.Size, e.Command.Head().Serial = record.Seq, record.At, len(record.Data), record.Seq
	return e, nil
}

func readMeta(meta []byte) (*Event, error) {
	var s storedEvent
	rest, err := checkVersion(meta)
	if err == nil {
		rest, err = readFrame(rest, &s)
	}
	if err != nil {
		return nil, err
	}
	if s.Command == nil {
		return nil, errors.New("it has no command")
	}
	e := &Event{
		Command: s.Command, Changes: s.Changes, More: s.More,
		Audience: protocol.Audience(s.Audience), Silent: s.Silent, Claim: s.Claim, Branch: s.Branch, Absent: s.Absent, Held: s.Held,
		Client: s.Client, Serial: s.Serial, Part: s.Part, Parts: s.Parts, Cause: Cause(s.Cause), Causer: s.Causer,
	}
	e.Command.Head().Text = s.Text
	if _, unknown := s.Command.(*protocol.UnknownCommand); unknown || s.Revision > revision {
		if !s.Skippable {
			return nil, ErrNewer
		}
		e.Command, e.Silent = &protocol.Ping{Header: protocol.Header{User: protocol.ServerUser}}, true
	}
	if e.Command.ID() == protocol.IDPlayerJoin {
		e.Seat = &Seat{}
		_, err = readFrame(rest, e.Seat)
	}
	return e, err
}

// RecordText returns the command in a record's Data as a text message, or "" if it has no such form.
func RecordText(meta []byte) string {
	e, err := readMeta(meta)
	if err != nil {
		return ""
	}
	return protocol.Text(e.Command)
}

// Append appends the whole event, for another node.
func (e *Event) Append(dst []byte) []byte {
	return e.appendMeta((&sentEvent{Seq: e.Seq, At: e.At}).AppendFrame(dst))
}

// DecodeEvent is the inverse of Append.
func DecodeEvent(data []byte) (*Event, error) {
	var sent sentEvent
	meta, err := readFrame(data, &sent)
	if err != nil {
		return nil, fmt.Errorf("an event cannot be read: %w", err)
	}
	return ReadEvent(store.Record{Seq: sent.Seq, At: sent.At, Data: meta})
}
