package internode

import (
	"slices"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/replica"
)

// framing is at least the bytes around an event or a run of leaves. Room for a large message is made at once.
const framing = 40

func encode(message any) (data []byte) {
	switch m := message.(type) {
	case *replica.Forward:
		data = (&forwardHead{
			Map: m.Map, Node: m.Node, Replica: m.Replica, Epoch: m.Epoch, Oldest: m.Oldest, After: m.After, Query: m.Query, Branch: m.Branch, Seq: m.Seq,
		}).AppendFrame(data)
		for _, r := range m.Requests {
			data = appendRequest(data, r)
		}
	case *replica.Outcome:
		data = (&outcomeHead{Node: m.Node, Epoch: m.Epoch, Base: m.Base}).AppendFrame(data)
		data = slices.Grow(data, eventBytes(m.Items))
		for _, item := range m.Items {
			data = appendItem(data, item)
		}
		for _, r := range m.Receipts {
			data = (*receipt)(&r).AppendFrame(data)
		}
	case Relays:
		for _, command := range m {
			data = (&relay{Sent: sent(command)}).AppendFrame(data)
		}
	case protocol.Packet:
		data = m.AppendFrame(data)
	}
	return data
}

// eventBytes is at least what the items' events take.
func eventBytes(items []replica.Item) (bytes int) {
	for _, item := range items {
		if item.Event != nil {
			bytes += framing + item.Event.Size
		}
	}
	return bytes
}

func sent(command protocol.Command) sentCommand {
	return sentCommand{Command: command, Text: command.Head().Text}
}

func appendRequest(data []byte, r replica.Request) []byte {
	frame := request{Number: r.Number, Client: r.Client, Serial: r.Serial, Operator: r.Operator, Reseat: r.Reseat}
	by := r.Replacement
	if by == nil {
		if frame.Sent = sent(r.Command); r.Seat != nil {
			frame.Seat = r.Seat.AppendFrame(nil)
		}
		return frame.AppendFrame(data)
	}
	frame.Replaces, frame.Cause, frame.Causer = true, uint8(by.Cause), by.Causer
	frame.Partial, frame.Unchanged, frame.Properties = by.Partial, by.Unchanged, by.Properties
	data = frame.AppendFrame(data)
	var one object
	for _, o := range by.Objects {
		one.Stored = state.AppendObject(one.Stored[:0], o)
		data = one.AppendFrame(data)
	}
	bytes := 0
	for _, run := range by.Leaves {
		bytes += framing + len(run)
	}
	data = slices.Grow(data, bytes)
	for _, run := range by.Leaves {
		data = (&leaf{Run: run}).AppendFrame(data)
	}
	return data
}

func appendItem(data []byte, item replica.Item) []byte {
	if item.Event != nil {
		return (&event{Early: item.Early, Stored: item.Event.Append(nil)}).AppendFrame(data)
	}
	a := item.Answer
	frame := answer{Early: item.Early, Replica: a.Replica, Number: a.Number, Pass: a.Pass, Echo: a.Echo}
	if r := a.Refusal; r != nil {
		frame.Refused, frame.Code, frame.Reason, frame.Object, frame.Holder = true, r.Code, r.Reason, r.Object, r.Holder
	}
	if r := a.Report; r != nil {
		frame.Reported, frame.Before, frame.Seq, frame.Lost = true, r.Before, r.Seq, r.Lost
		frame.Created, frame.Moved, frame.Deleted, frame.LostCount = uint32(r.Created), uint32(r.Moved), uint32(r.Deleted), uint32(r.LostCount)
	}
	return frame.AppendFrame(data)
}
