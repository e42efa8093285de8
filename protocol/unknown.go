package protocol

import (
	"bytes"
	"errors"
	"math"
)

var errNotCommand = errors.New("a frame that should be a command is not")

// Unknown stands for a frame whose id is not in the schema.
type Unknown struct {
	Frame ID
	// Serial is that of a command, so that it can be refused. It is zero for a packet.
	Serial uint64
}

// ID returns the id that the frame had.
func (u *Unknown) ID() ID { return u.Frame }

// AppendFrame appends a frame with no member but the serial.
func (u *Unknown) AppendFrame(dst []byte) []byte {
	return (&UnknownCommand{Header: Header{Serial: u.Serial}, Frame: u.Frame}).AppendFrame(dst)
}

// Decode accepts any members, after the header if the id is a command's.
func (u *Unknown) Decode(body []byte) error {
	r := NewReader(body)
	u.Serial = 0
	if u.Frame.IsCommand() {
		u.Serial = readHeader(&r, r.Mask(), "").Serial
	}
	return r.End("Unknown")
}

// UnknownCommand is a command of a later release, inside a stored record or a cluster's message.
// It keeps its members unread, so that it can be passed on whole.
type UnknownCommand struct {
	Header
	Frame ID

	mask    uint64 // without the header's bits
	members []byte
}

var specUnknown = Spec{Name: "Unknown", Who: WhoServer, Audience: ToSender}

// ID returns the id that the frame had.
func (u *UnknownCommand) ID() ID { return u.Frame }

// Spec implements Command.
func (*UnknownCommand) Spec() *Spec { return &specUnknown }

// Validate returns ErrUnknownCommand.
func (*UnknownCommand) Validate() error { return ErrUnknownCommand }

// AppendText appends nothing.
func (*UnknownCommand) AppendText(dst []byte) []byte { return dst }

// Clone implements Command.
func (u *UnknownCommand) Clone() Command { return new(*u) }

// AppendFrame implements Packet.
func (u *UnknownCommand) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = u.appendBinary(BeginFrame(dst, u.Frame), u.mask)
	return EndFrame(append(dst, u.members...), start)
}

// Decode implements Packet.
func (u *UnknownCommand) Decode(body []byte) error {
	r := NewReader(body)
	mask := r.Mask()
	u.Header = readHeader(&r, mask, "")
	u.mask, u.members = mask&^headerBits, bytes.Clone(r.rest)
	return r.End("Unknown")
}

// Command reads a member that holds a command's whole frame.
func (r *Reader) Command() Command {
	after := r.Enter()
	id := ID(r.Uint(math.MaxUint16))
	if !id.IsCommand() {
		r.fail(errNotCommand)
	}
	c, known := newPacket(id).(Command)
	if !known {
		c = &UnknownCommand{Frame: id}
	}
	if err := c.Decode(r.rest); err != nil {
		r.fail(err)
	}
	r.Leave(after)
	return c
}
