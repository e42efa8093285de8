package internode

import (
	"errors"
	"fmt"
	"io"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/replica"
)

var (
	errOutOfPlace = errors.New("it is out of place")
	errNoCommand  = errors.New("it has no command")
)

// decodeMessage is the inverse of encode. One that only a later release knows is nil.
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
		if _, unknown := frame.(*protocol.Unknown); unknown && message == nil {
			return nil, nil
		} else if !unknown && err == nil {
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
			return &replica.Forward{
				Map: f.Map, Node: f.Node, Replica: f.Replica, Epoch: f.Epoch, Oldest: f.Oldest, After: f.After, Query: f.Query, Branch: f.Branch, Seq: f.Seq,
			}, nil
		case *outcomeHead:
			return &replica.Outcome{Node: f.Node, Epoch: f.Epoch, Base: f.Base}, nil
		case *relay:
			return addFrame(Relays{}, f)
		case *request, *object, *leaf, *event, *answer, *receipt:
		default:
			return f, nil
		}
	case *replica.Forward:
		return m, addRequest(m, frame)
	case *replica.Outcome:
		return m, addItem(m, frame)
	case Relays:
		if f, ok := frame.(*relay); ok {
			command, err := f.Sent.command()
			return append(m, command), err
		}
	}
	return nil, errOutOfPlace
}

func (s sentCommand) command() (protocol.Command, error) {
	if s.Command == nil {
		return nil, errNoCommand
	}
	s.Command.Head().Text = s.Text
	return s.Command, nil
}

func addRequest(to *replica.Forward, frame protocol.Packet) (err error) {
	switch f := frame.(type) {
	case *request:
		r := commands.Request{Client: f.Client, Serial: f.Serial, Operator: f.Operator, Reseat: f.Reseat}
		if f.Replaces {
			r.Replacement = &commands.Replacement{Cause: state.Cause(f.Cause), Causer: f.Causer, Partial: f.Partial, Unchanged: f.Unchanged, Properties: f.Properties}
		} else if r.Command, err = f.Sent.command(); err == nil && r.Command.ID() == protocol.IDPlayerJoin {
			r.Seat = &state.Seat{}
			_, body, _, _ := protocol.NextFrame(f.Seat)
			err = r.Seat.Decode(body)
		}
		to.Requests = append(to.Requests, replica.Request{Number: f.Number, Request: r})
		return err
	case *object:
		if n := len(to.Requests); n > 0 && to.Requests[n-1].Replacement != nil {
			replacement := to.Requests[n-1].Replacement
			objects, err := state.ReadObjects(f.Stored)
			replacement.Objects = append(replacement.Objects, objects...)
			return err
		}
	case *leaf:
		if n := len(to.Requests); n > 0 && to.Requests[n-1].Replacement != nil {
			replacement := to.Requests[n-1].Replacement
			replacement.Leaves = append(replacement.Leaves, f.Run)
			return nil
		}
	}
	return errOutOfPlace
}

func addItem(to *replica.Outcome, frame protocol.Packet) error {
	switch f := frame.(type) {
	case *event:
		e, err := state.DecodeEvent(f.Stored)
		to.Items = append(to.Items, replica.Item{Event: e, Early: f.Early})
		return err
	case *answer:
		a := &replica.Answer{Replica: f.Replica, Number: f.Number, Pass: f.Pass, Echo: f.Echo}
		if f.Refused {
			a.Refusal = &commands.Refusal{Code: f.Code, Reason: f.Reason, Object: f.Object, Holder: f.Holder}
		}
		if f.Reported {
			a.Report = &commands.Report{
				Before: f.Before, Seq: f.Seq, Lost: f.Lost,
				Created: int(f.Created), Moved: int(f.Moved), Deleted: int(f.Deleted), LostCount: int(f.LostCount),
			}
		}
		to.Items = append(to.Items, replica.Item{Answer: a, Early: f.Early})
	case *receipt:
		to.Receipts = append(to.Receipts, replica.Receipt(*f))
	default:
		return errOutOfPlace
	}
	return nil
}
