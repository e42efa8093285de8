// Code generated from messages.xml by internal/gen. DO NOT EDIT.

package cluster

import "github.com/mapweave/mapweave/protocol"

// The ids of the frames.
const (
	idPart        protocol.ID = 1
	idForwardHead protocol.ID = 10
	idRequest     protocol.ID = 11
	idObject      protocol.ID = 12
	idOutcomeHead protocol.ID = 20
	idEvent       protocol.ID = 21
	idAnswer      protocol.ID = 22
	idRelay       protocol.ID = 30
	IDWake        protocol.ID = 40
	IDJoined      protocol.ID = 41
	IDGone        protocol.ID = 42
	IDMapLoad     protocol.ID = 43
)

// Decode reads a frame's body, and gives an *Unknown for an unknown id. It does not validate.
func Decode(id protocol.ID, body []byte) (protocol.Packet, error) {
	var p protocol.Packet
	switch id {
	case idPart:
		p = new(part)
	case idForwardHead:
		p = new(forwardHead)
	case idRequest:
		p = new(request)
	case idObject:
		p = new(object)
	case idOutcomeHead:
		p = new(outcomeHead)
	case idEvent:
		p = new(event)
	case idAnswer:
		p = new(answer)
	case idRelay:
		p = new(relay)
	case IDWake:
		p = new(Wake)
	case IDJoined:
		p = new(Joined)
	case IDGone:
		p = new(Gone)
	case IDMapLoad:
		p = new(MapLoad)
	default:
		p = &protocol.Unknown{Frame: id}
	}
	if err := p.Decode(body); err != nil {
		return nil, err
	}
	return p, nil
}

// part opens each NATS message, which holds one part of a message.
type part struct {
	Message uint64
	Index   uint32
	Count   uint32
}

// ID implements Packet.
func (*part) ID() protocol.ID { return idPart }

// AppendFrame implements Packet.
func (m *part) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idPart)
	dst = protocol.AppendU64(dst, m.Message)
	dst = protocol.AppendU32(dst, m.Index)
	dst = protocol.AppendU32(dst, m.Count)
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *part) Decode(body []byte) error {
	r := protocol.NewReader(body)
	*m = part{}
	m.Message = r.U64()
	m.Index = r.U32()
	m.Count = r.U32()
	return r.End("part")
}

// forwardHead is an owner.Forward. Its requests follow.
type forwardHead struct {
	Map    string
	Node   string
	Edge   uint64
	Oldest uint64
	After  uint64
}

// ID implements Packet.
func (*forwardHead) ID() protocol.ID { return idForwardHead }

// AppendFrame implements Packet.
func (m *forwardHead) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idForwardHead)
	dst = protocol.AppendString(dst, m.Map)
	dst = protocol.AppendString(dst, m.Node)
	dst = protocol.AppendU64(dst, m.Edge)
	dst = protocol.AppendU64(dst, m.Oldest)
	dst = protocol.AppendU64(dst, m.After)
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *forwardHead) Decode(body []byte) error {
	r := protocol.NewReader(body)
	*m = forwardHead{}
	m.Map = r.Str()
	m.Node = r.Str()
	m.Edge = r.U64()
	m.Oldest = r.U64()
	m.After = r.U64()
	return r.End("forwardHead")
}

// request is an owner.Request. The objects of a replacement follow.
type request struct {
	Number   uint64
	Client   uint64
	Serial   uint64
	Operator bool
	Reseat   bool
	Text     string
	Seat     []byte
	Replaces uint8 // The cause of a replacement, or zero.
}

// ID implements Packet.
func (*request) ID() protocol.ID { return idRequest }

// AppendFrame implements Packet.
func (m *request) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idRequest)
	dst = protocol.AppendU64(dst, m.Number)
	dst = protocol.AppendU64(dst, m.Client)
	dst = protocol.AppendU64(dst, m.Serial)
	dst = protocol.AppendBool(dst, m.Operator)
	dst = protocol.AppendBool(dst, m.Reseat)
	dst = protocol.AppendString(dst, m.Text)
	dst = protocol.AppendBytes(dst, m.Seat)
	dst = protocol.AppendU8(dst, m.Replaces)
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *request) Decode(body []byte) error {
	r := protocol.NewReader(body)
	*m = request{}
	m.Number = r.U64()
	m.Client = r.U64()
	m.Serial = r.U64()
	m.Operator = r.Bool()
	m.Reseat = r.Bool()
	m.Text = r.Str()
	m.Seat = r.Bytes()
	m.Replaces = r.U8()
	return r.End("request")
}

// object is one object of a replacement.
type object struct {
	Stored []byte
}

// ID implements Packet.
func (*object) ID() protocol.ID { return idObject }

// AppendFrame implements Packet.
func (m *object) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idObject)
	dst = protocol.AppendBytes(dst, m.Stored)
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *object) Decode(body []byte) error {
	r := protocol.NewReader(body)
	*m = object{}
	m.Stored = r.Bytes()
	return r.End("object")
}

// outcomeHead is an owner.Outcome. Its events and answers follow.
type outcomeHead struct {
	Node  string
	Epoch uint64
	Base  uint64
}

// ID implements Packet.
func (*outcomeHead) ID() protocol.ID { return idOutcomeHead }

// AppendFrame implements Packet.
func (m *outcomeHead) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idOutcomeHead)
	dst = protocol.AppendString(dst, m.Node)
	dst = protocol.AppendU64(dst, m.Epoch)
	dst = protocol.AppendU64(dst, m.Base)
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *outcomeHead) Decode(body []byte) error {
	r := protocol.NewReader(body)
	*m = outcomeHead{}
	m.Node = r.Str()
	m.Epoch = r.U64()
	m.Base = r.U64()
	return r.End("outcomeHead")
}

// event is a log record.
type event struct {
	Early bool
	Seq   uint64
	At    int64
	Text  string
	Meta  []byte
}

// ID implements Packet.
func (*event) ID() protocol.ID { return idEvent }

// AppendFrame implements Packet.
func (m *event) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idEvent)
	dst = protocol.AppendBool(dst, m.Early)
	dst = protocol.AppendU64(dst, m.Seq)
	dst = protocol.AppendI64(dst, m.At)
	dst = protocol.AppendString(dst, m.Text)
	dst = protocol.AppendBytes(dst, m.Meta)
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *event) Decode(body []byte) error {
	r := protocol.NewReader(body)
	*m = event{}
	m.Early = r.Bool()
	m.Seq = r.U64()
	m.At = r.I64()
	m.Text = r.Str()
	m.Meta = r.Bytes()
	return r.End("event")
}

// answer is an owner.Answer.
type answer struct {
	Early     bool
	Edge      uint64
	Number    uint64
	Pass      bool
	Echo      bool
	Refused   bool
	Code      string
	Reason    string
	Reported  bool
	Before    uint64
	Seq       uint64
	Created   uint32
	Moved     uint32
	Deleted   uint32
	LostCount uint32
	Lost      []string
}

// ID implements Packet.
func (*answer) ID() protocol.ID { return idAnswer }

// AppendFrame implements Packet.
func (m *answer) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idAnswer)
	dst = protocol.AppendBool(dst, m.Early)
	dst = protocol.AppendU64(dst, m.Edge)
	dst = protocol.AppendU64(dst, m.Number)
	dst = protocol.AppendBool(dst, m.Pass)
	dst = protocol.AppendBool(dst, m.Echo)
	dst = protocol.AppendBool(dst, m.Refused)
	if m.Refused {
		dst = protocol.AppendString(dst, m.Code)
		dst = protocol.AppendString(dst, m.Reason)
	}
	dst = protocol.AppendBool(dst, m.Reported)
	if m.Reported {
		dst = protocol.AppendU64(dst, m.Before)
		dst = protocol.AppendU64(dst, m.Seq)
		dst = protocol.AppendU32(dst, m.Created)
		dst = protocol.AppendU32(dst, m.Moved)
		dst = protocol.AppendU32(dst, m.Deleted)
		dst = protocol.AppendU32(dst, m.LostCount)
		dst = protocol.AppendList(dst, m.Lost, func(dst []byte, v string) []byte { return protocol.AppendString(dst, v) })
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *answer) Decode(body []byte) error {
	r := protocol.NewReader(body)
	*m = answer{}
	m.Early = r.Bool()
	m.Edge = r.U64()
	m.Number = r.U64()
	m.Pass = r.Bool()
	m.Echo = r.Bool()
	if m.Refused = r.Bool(); m.Refused {
		m.Code = r.Str()
		m.Reason = r.Str()
	}
	if m.Reported = r.Bool(); m.Reported {
		m.Before = r.U64()
		m.Seq = r.U64()
		m.Created = r.U32()
		m.Moved = r.U32()
		m.Deleted = r.U32()
		m.LostCount = r.U32()
		m.Lost = protocol.ReadList(&r, 2, func() string { return r.Str() })
	}
	return r.End("answer")
}

// relay is a command that is not logged, such as an avatar's move.
type relay struct {
	Text string
}

// ID implements Packet.
func (*relay) ID() protocol.ID { return idRelay }

// AppendFrame implements Packet.
func (m *relay) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idRelay)
	dst = protocol.AppendString(dst, m.Text)
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *relay) Decode(body []byte) error {
	r := protocol.NewReader(body)
	*m = relay{}
	m.Text = r.Str()
	return r.End("relay")
}

// Wake tells a node that it has players on a map, which it may have forgotten in a restart.
type Wake struct {
	Map string
}

// ID implements Packet.
func (*Wake) ID() protocol.ID { return IDWake }

// AppendFrame implements Packet.
func (m *Wake) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, IDWake)
	dst = protocol.AppendString(dst, m.Map)
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Wake) Decode(body []byte) error {
	r := protocol.NewReader(body)
	*m = Wake{}
	m.Map = r.Str()
	return r.End("Wake")
}

// Joined tells all nodes where a user now is.
type Joined struct {
	User string
	Map  string
}

// ID implements Packet.
func (*Joined) ID() protocol.ID { return IDJoined }

// AppendFrame implements Packet.
func (m *Joined) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, IDJoined)
	dst = protocol.AppendString(dst, m.User)
	dst = protocol.AppendString(dst, m.Map)
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Joined) Decode(body []byte) error {
	r := protocol.NewReader(body)
	*m = Joined{}
	m.User = r.Str()
	m.Map = r.Str()
	return r.End("Joined")
}

// Gone tells all nodes that a node has given up its maps.
type Gone struct {
	Node string
}

// ID implements Packet.
func (*Gone) ID() protocol.ID { return IDGone }

// AppendFrame implements Packet.
func (m *Gone) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, IDGone)
	dst = protocol.AppendString(dst, m.Node)
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Gone) Decode(body []byte) error {
	r := protocol.NewReader(body)
	*m = Gone{}
	m.Node = r.Str()
	return r.End("Gone")
}

// MapLoad is one map that a node owns.
type MapLoad struct {
	Map     string
	Players uint32
	Objects uint32
	Nodes   []string // The other nodes that have players on it.
}

// ID implements Packet.
func (*MapLoad) ID() protocol.ID { return IDMapLoad }

// AppendFrame implements Packet.
func (m *MapLoad) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, IDMapLoad)
	dst = protocol.AppendString(dst, m.Map)
	dst = protocol.AppendU32(dst, m.Players)
	dst = protocol.AppendU32(dst, m.Objects)
	dst = protocol.AppendList(dst, m.Nodes, func(dst []byte, v string) []byte { return protocol.AppendString(dst, v) })
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *MapLoad) Decode(body []byte) error {
	r := protocol.NewReader(body)
	*m = MapLoad{}
	m.Map = r.Str()
	m.Players = r.U32()
	m.Objects = r.U32()
	m.Nodes = protocol.ReadList(&r, 2, func() string { return r.Str() })
	return r.End("MapLoad")
}
