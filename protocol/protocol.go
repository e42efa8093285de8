// Package protocol holds the typed messages and their text and binary codecs.
// The messages are generated from schema.xml; the other files are what the generated code runs on.
package protocol

//go:generate go run ../internal/gen -schema schema.xml -go messages_gen.go -package protocol -js ../sdk/js/src/protocol.js -cs ../sdk/unity/Runtime/Protocol/Messages.cs -md ../docs/messages.md

const (
	// MaxText is the most bytes in a text message that a client sends.
	MaxText = 1024
	// MaxDatagram is the most bytes in a datagram.
	MaxDatagram = 1200
	// MaxID is the most bytes in an id or a label.
	MaxID = 128
	// Magic opens a datagram of the binary handshake, and a binary WebSocket. No UTF-8 text holds it.
	Magic = 0xFE
	// ServerUser is the user of the commands that the server writes itself.
	ServerUser = "@server"
)

// Vector is a position, a rotation in degrees, or a scale.
type Vector struct{ X, Y, Z float32 }

// ID says which message a frame holds.
type ID uint16

// IsCommand says whether the frame starts with a Header. It holds for ids that are not in the schema too.
func (id ID) IsCommand() bool { return id < 100 || id >= 1000 }

// Packet is a message with a binary form.
type Packet interface {
	ID() ID
	// AppendFrame appends the whole frame. It panics if that would exceed MaxFrame.
	AppendFrame(dst []byte) []byte
	// Decode replaces the packet with a frame's members, and keeps no reference to body.
	Decode(body []byte) error
}

// Command is a message that a user sends, or that tells what one did.
type Command interface {
	Packet
	Head() *Header
	Spec() *Spec
	// Validate checks the time and the members, but not the user.
	Validate() error
	// AppendText encodes the fields, without a status. It appends nothing unless Spec().Text.
	AppendText(dst []byte) []byte
	// Clone makes a shallow copy without Header.Text, so the copy is safe to change.
	Clone() Command
}

// Header starts every command.
type Header struct {
	User   string
	Time   int64
	Serial uint64
	// Text is the message as ParseText got it, but with decimal points. It is never encoded.
	Text string
	// Comma says that ParseText saw a decimal comma.
	Comma bool
}

// Head returns the header itself, to reach it through a Command.
func (h *Header) Head() *Header { return h }

// Spec is what the schema says about a command.
type Spec struct {
	Name     string
	Who      Who
	Audience Audience
	Logged   bool
	// Edit says that nobody may hear of the command before it is durable.
	Edit bool
	// Text says that the command exists in the text protocol.
	Text bool

	decimals uint64 // bit i: text argument i is made of floats
}

// Who says who may send a command.
type Who uint8

// The senders.
const (
	WhoAnyone Who = iota
	WhoPlayer
	WhoCreator
	WhoHolder
	WhoAdmin
	WhoServer
)

// Audience says who hears of an accepted command.
type Audience uint8

// The audiences.
const (
	ToEveryone Audience = iota
	ToOthers
	ToSender
)
