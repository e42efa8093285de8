package cluster

import (
	"errors"
	"fmt"
	"io"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/owner"
	"github.com/mapweave/mapweave/store"
)

//go:generate go run ../../../internal/gen -schema messages.xml -go messages_gen.go -package cluster

// Relays is commands that are not logged, from the players of one node.
type Relays []protocol.Command

// Loads is the maps that one node owns.
type Loads []MapLoad

var errOutOfPlace = errors.New("a frame is out of place")

func encode(message any) (data []byte) {
	switch m := message.(type) {
	case *owner.Forward:
		data = (&forwardHead{Map: m.Map, Node: m.Node, Edge: m.Edge, Oldest: m.Oldest, After: m.After}).AppendFrame(data)
		for _, r := range m.Requests {
			data = appendRequest(data, r)
		}
	case *owner.Outcome:
		data = (&outcomeHead{Node: m.Node, Epoch: m.Epoch, Base: m.Base}).AppendFrame(data)
		for _, item := range m.Items {
			data = appendItem(data, item)
		}
	case Relays:
		for _, command := range m {
			data = (&relay{Text: protocol.Text(command)}).AppendFrame(data)
		}
	case Loads:
		for _, load := range m {
			data = load.AppendFrame(data)
		}
	case protocol.Packet:
		data = m.AppendFrame(data)
	}
	return data
}

func appendRequest(data []byte, r owner.Request) []byte {
	frame := request{Number: r.Number, Client: r.Client, Serial: r.Serial, Operator: r.Operator, Reseat: r.Reseat}
	if r.Replacement == nil {
		frame.Text = protocol.Text(r.Command)
		if r.Seat != nil {
			frame.Seat = r.Seat.AppendFrame(nil)
		}
		return frame.AppendFrame(data)
	}
	frame.Replaces = uint8(r.Replacement.Cause)
	data = frame.AppendFrame(data)
	var one object
	for _, o := range r.Replacement.Objects {
		one.Stored = state.AppendObject(one.Stored[:0], o)
		data = one.AppendFrame(data)
	}
	return data
}

func appendItem(data []byte, item owner.Item) []byte {
	if item.Event != nil {
		record := item.Event.Record()
		return (&event{Early: item.Early, Seq: record.Seq, At: record.At, Text: record.Text, Meta: record.Meta}).AppendFrame(data)
	}
	a := item.Answer
	frame := answer{Early: item.Early, Edge: a.Edge, Number: a.Number, Pass: a.Pass, Echo: a.Echo}
	if a.Refusal != nil {
		frame.Refused, frame.Code, frame.Reason = true, a.Refusal.Code, a.Refusal.Reason
	}
	if r := a.Report; r != nil {
		frame.Reported, frame.Before, frame.Seq, frame.Lost = true, r.Before, r.Seq, r.Lost
		frame.Created, frame.Moved, frame.Deleted, frame.LostCount = uint32(r.Created), uint32(r.Moved), uint32(r.Deleted), uint32(r.LostCount)
	}
	return frame.AppendFrame(data)
}

// decodeMessage is the inverse of encode. No frames at all are a nil message.
func decodeMessage(data []byte) (message any, err error) {
	for {
		id, body, rest, err := protocol.NextFrame(data)
		if errors.Is(err, io.EOF) {
			return message, nil
		}
		var frame protocol.Packet
		if err == nil {
			frame, err = Decode(id, body)
		}
		if err == nil {
			message, err = addFrame(message, frame)
		}
		if err != nil {
			return nil, fmt.Errorf("frame %d: %w", uint16(id), err)
		}
		data = rest
	}
}

func addFrame(message any, frame protocol.Packet) (any, error) {
	switch m := message.(type) {
	case nil:
		switch f := frame.(type) {
		case *forwardHead:
			return &owner.Forward{Map: f.Map, Node: f.Node, Edge: f.Edge, Oldest: f.Oldest, After: f.After}, nil
		case *outcomeHead:
			return &owner.Outcome{Node: f.Node, Epoch: f.Epoch, Base: f.Base}, nil
		case *relay:
			return addFrame(Relays{}, f)
		case *MapLoad:
			return Loads{*f}, nil
		case *Wake, *Joined, *Gone:
			return f, nil
		}
	case *owner.Forward:
		return m, addRequest(m, frame)
	case *owner.Outcome:
		return m, addItem(m, frame)
	case Relays:
		if f, ok := frame.(*relay); ok {
			command, err := protocol.ParseText(f.Text)
			return append(m, command), err
		}
	case Loads:
		if f, ok := frame.(*MapLoad); ok {
			return append(m, *f), nil
		}
	}
	return nil, errOutOfPlace
}

func addRequest(to *owner.Forward, frame protocol.Packet) (err error) {
	switch f := frame.(type) {
	case *request:
		r := commands.Request{Client: f.Client, Serial: f.Serial, Operator: f.Operator, Reseat: f.Reseat}
		if f.Replaces != 0 {
			r.Replacement = &commands.Replacement{Cause: state.Cause(f.Replaces)}
		} else {
			r.Command, err = protocol.ParseText(f.Text)
		}
		if _, joins := r.Command.(*protocol.PlayerJoin); joins && err == nil {
			r.Seat = &state.Seat{}
			_, body, _, _ := protocol.NextFrame(f.Seat)
			err = r.Seat.Decode(body)
		}
		to.Requests = append(to.Requests, owner.Request{Number: f.Number, Request: r})
		return err
	case *object:
		if n := len(to.Requests); n > 0 && to.Requests[n-1].Replacement != nil {
			replacement := to.Requests[n-1].Replacement
			objects, err := state.ReadObjects(f.Stored)
			replacement.Objects = append(replacement.Objects, objects...)
			return err
		}
	}
	return errOutOfPlace
}

func addItem(to *owner.Outcome, frame protocol.Packet) error {
	switch f := frame.(type) {
	case *event:
		e, err := state.ReadEvent(store.Record{Seq: f.Seq, At: f.At, Text: f.Text, Meta: f.Meta})
		to.Items = append(to.Items, owner.Item{Event: e, Early: f.Early})
		return err
	case *answer:
		a := &owner.Answer{Edge: f.Edge, Number: f.Number, Pass: f.Pass, Echo: f.Echo}
		if f.Refused {
			a.Refusal = &commands.Refusal{Code: f.Code, Reason: f.Reason}
		}
		if f.Reported {
			a.Report = &commands.Report{
				Before: f.Before, Seq: f.Seq, Lost: f.Lost,
				Created: int(f.Created), Moved: int(f.Moved), Deleted: int(f.Deleted), LostCount: int(f.LostCount),
			}
		}
		to.Items = append(to.Items, owner.Item{Answer: a, Early: f.Early})
		return nil
	}
	return errOutOfPlace
}
