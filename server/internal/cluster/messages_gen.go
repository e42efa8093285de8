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

func newPacket(id protocol.ID) protocol.Packet {
	switch id {
	case idPart:
		return new(part)
	case idForwardHead:
		return new(forwardHead)
	case idRequest:
		return new(request)
	case idObject:
		return new(object)
	case idOutcomeHead:
		return new(outcomeHead)
	case idEvent:
		return new(event)
	case idAnswer:
		return new(answer)
	case idRelay:
		return new(relay)
	case IDWake:
		return new(Wake)
	case IDJoined:
		return new(Joined)
	case IDGone:
		return new(Gone)
	case IDMapLoad:
		return new(MapLoad)
	}
	return &protocol.Unknown{Frame: id}
}

// Decode reads a frame's body, and gives an *Unknown for an unknown id. It does not validate.
func Decode(id protocol.ID, body []byte) (protocol.Packet, error) {
	p := newPacket(id)
	if _, unknown := p.(*protocol.Unknown); unknown {
		return p, nil // ids here say nothing of a header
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

func (m *part) mask() (mask uint64) {
	mask |= protocol.Bit(m.Message != 0, 0x1)
	mask |= protocol.Bit(m.Index != 0, 0x2)
	mask |= protocol.Bit(m.Count != 0, 0x4)
	return mask
}

// ID implements Packet.
func (*part) ID() protocol.ID { return idPart }

// AppendFrame implements Packet.
func (m *part) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idPart)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = protocol.AppendFixed64(dst, m.Message)
	}
	if mask&0x2 != 0 {
		dst = protocol.AppendUint(dst, m.Index)
	}
	if mask&0x4 != 0 {
		dst = protocol.AppendUint(dst, m.Count)
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *part) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("part")
}

func (m *part) read(r *protocol.Reader) {
	mask := r.Mask()
	*m = part{}
	if mask&0x1 != 0 {
		m.Message = r.Fixed64()
	}
	if mask&0x2 != 0 {
		m.Index = uint32(r.Uint(1<<32 - 1))
	}
	if mask&0x4 != 0 {
		m.Count = uint32(r.Uint(1<<32 - 1))
	}
}

// forwardHead is an owner.Forward. Its requests follow.
type forwardHead struct {
	Map    string
	Node   string
	Edge   uint64
	Oldest uint64
	After  uint64
}

func (m *forwardHead) mask() (mask uint64) {
	mask |= protocol.Bit(len(m.Map) != 0, 0x1)
	mask |= protocol.Bit(len(m.Node) != 0, 0x2)
	mask |= protocol.Bit(m.Edge != 0, 0x4)
	mask |= protocol.Bit(m.Oldest != 0, 0x8)
	mask |= protocol.Bit(m.After != 0, 0x10)
	return mask
}

// ID implements Packet.
func (*forwardHead) ID() protocol.ID { return idForwardHead }

// AppendFrame implements Packet.
func (m *forwardHead) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idForwardHead)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = protocol.AppendString(dst, m.Map)
	}
	if mask&0x2 != 0 {
		dst = protocol.AppendString(dst, m.Node)
	}
	if mask&0x4 != 0 {
		dst = protocol.AppendUint(dst, m.Edge)
	}
	if mask&0x8 != 0 {
		dst = protocol.AppendUint(dst, m.Oldest)
	}
	if mask&0x10 != 0 {
		dst = protocol.AppendUint(dst, m.After)
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *forwardHead) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("forwardHead")
}

func (m *forwardHead) read(r *protocol.Reader) {
	mask := r.Mask()
	old := *m
	*m = forwardHead{}
	if mask&0x1 != 0 {
		m.Map = r.Str(old.Map)
	}
	if mask&0x2 != 0 {
		m.Node = r.Str(old.Node)
	}
	if mask&0x4 != 0 {
		m.Edge = uint64(r.Uint(1<<64 - 1))
	}
	if mask&0x8 != 0 {
		m.Oldest = uint64(r.Uint(1<<64 - 1))
	}
	if mask&0x10 != 0 {
		m.After = uint64(r.Uint(1<<64 - 1))
	}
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

func (m *request) mask() (mask uint64) {
	mask |= protocol.Bit(m.Number != 0, 0x1)
	mask |= protocol.Bit(m.Client != 0, 0x2)
	mask |= protocol.Bit(m.Serial != 0, 0x4)
	mask |= protocol.Bit(m.Operator, 0x8)
	mask |= protocol.Bit(m.Reseat, 0x10)
	mask |= protocol.Bit(len(m.Text) != 0, 0x20)
	mask |= protocol.Bit(len(m.Seat) != 0, 0x40)
	mask |= protocol.Bit(m.Replaces != 0, 0x80)
	return mask
}

// ID implements Packet.
func (*request) ID() protocol.ID { return idRequest }

// AppendFrame implements Packet.
func (m *request) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idRequest)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = protocol.AppendUint(dst, m.Number)
	}
	if mask&0x2 != 0 {
		dst = protocol.AppendUint(dst, m.Client)
	}
	if mask&0x4 != 0 {
		dst = protocol.AppendUint(dst, m.Serial)
	}
	if mask&0x20 != 0 {
		dst = protocol.AppendString(dst, m.Text)
	}
	if mask&0x40 != 0 {
		dst = protocol.AppendBytes(dst, m.Seat)
	}
	if mask&0x80 != 0 {
		dst = protocol.AppendUint(dst, m.Replaces)
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *request) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("request")
}

func (m *request) read(r *protocol.Reader) {
	mask := r.Mask()
	old := *m
	*m = request{}
	if mask&0x1 != 0 {
		m.Number = uint64(r.Uint(1<<64 - 1))
	}
	if mask&0x2 != 0 {
		m.Client = uint64(r.Uint(1<<64 - 1))
	}
	if mask&0x4 != 0 {
		m.Serial = uint64(r.Uint(1<<64 - 1))
	}
	m.Operator = mask&0x8 != 0
	m.Reseat = mask&0x10 != 0
	if mask&0x20 != 0 {
		m.Text = r.Str(old.Text)
	}
	if mask&0x40 != 0 {
		m.Seat = r.Bytes()
	}
	if mask&0x80 != 0 {
		m.Replaces = uint8(r.Uint(1<<8 - 1))
	}
}

// object is one object of a replacement.
type object struct {
	Stored []byte
}

func (m *object) mask() (mask uint64) {
	mask |= protocol.Bit(len(m.Stored) != 0, 0x1)
	return mask
}

// ID implements Packet.
func (*object) ID() protocol.ID { return idObject }

// AppendFrame implements Packet.
func (m *object) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idObject)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = protocol.AppendBytes(dst, m.Stored)
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *object) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("object")
}

func (m *object) read(r *protocol.Reader) {
	mask := r.Mask()
	*m = object{}
	if mask&0x1 != 0 {
		m.Stored = r.Bytes()
	}
}

// outcomeHead is an owner.Outcome. Its events and answers follow.
type outcomeHead struct {
	Node  string
	Epoch uint64
	Base  uint64
}

func (m *outcomeHead) mask() (mask uint64) {
	mask |= protocol.Bit(len(m.Node) != 0, 0x1)
	mask |= protocol.Bit(m.Epoch != 0, 0x2)
	mask |= protocol.Bit(m.Base != 0, 0x4)
	return mask
}

// ID implements Packet.
func (*outcomeHead) ID() protocol.ID { return idOutcomeHead }

// AppendFrame implements Packet.
func (m *outcomeHead) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idOutcomeHead)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = protocol.AppendString(dst, m.Node)
	}
	if mask&0x2 != 0 {
		dst = protocol.AppendUint(dst, m.Epoch)
	}
	if mask&0x4 != 0 {
		dst = protocol.AppendUint(dst, m.Base)
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *outcomeHead) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("outcomeHead")
}

func (m *outcomeHead) read(r *protocol.Reader) {
	mask := r.Mask()
	old := *m
	*m = outcomeHead{}
	if mask&0x1 != 0 {
		m.Node = r.Str(old.Node)
	}
	if mask&0x2 != 0 {
		m.Epoch = uint64(r.Uint(1<<64 - 1))
	}
	if mask&0x4 != 0 {
		m.Base = uint64(r.Uint(1<<64 - 1))
	}
}

// event is a log record.
type event struct {
	Early bool
	Seq   uint64
	At    int64
	Text  string
	Meta  []byte
}

func (m *event) mask() (mask uint64) {
	mask |= protocol.Bit(m.Early, 0x1)
	mask |= protocol.Bit(m.Seq != 0, 0x2)
	mask |= protocol.Bit(m.At != 0, 0x4)
	mask |= protocol.Bit(len(m.Text) != 0, 0x8)
	mask |= protocol.Bit(len(m.Meta) != 0, 0x10)
	return mask
}

// ID implements Packet.
func (*event) ID() protocol.ID { return idEvent }

// AppendFrame implements Packet.
func (m *event) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idEvent)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x2 != 0 {
		dst = protocol.AppendUint(dst, m.Seq)
	}
	if mask&0x4 != 0 {
		dst = protocol.AppendInt(dst, m.At)
	}
	if mask&0x8 != 0 {
		dst = protocol.AppendString(dst, m.Text)
	}
	if mask&0x10 != 0 {
		dst = protocol.AppendBytes(dst, m.Meta)
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *event) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("event")
}

func (m *event) read(r *protocol.Reader) {
	mask := r.Mask()
	old := *m
	*m = event{}
	m.Early = mask&0x1 != 0
	if mask&0x2 != 0 {
		m.Seq = uint64(r.Uint(1<<64 - 1))
	}
	if mask&0x4 != 0 {
		m.At = int64(r.Int(1<<64 - 1))
	}
	if mask&0x8 != 0 {
		m.Text = r.Str(old.Text)
	}
	if mask&0x10 != 0 {
		m.Meta = r.Bytes()
	}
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

func (m *answer) mask() (mask uint64) {
	mask |= protocol.Bit(m.Early, 0x1)
	mask |= protocol.Bit(m.Edge != 0, 0x2)
	mask |= protocol.Bit(m.Number != 0, 0x4)
	mask |= protocol.Bit(m.Pass, 0x8)
	mask |= protocol.Bit(m.Echo, 0x10)
	mask |= protocol.Bit(m.Refused, 0x20)
	mask |= protocol.Bit(m.Refused && len(m.Code) != 0, 0x40)
	mask |= protocol.Bit(m.Refused && len(m.Reason) != 0, 0x80)
	mask |= protocol.Bit(m.Reported, 0x100)
	mask |= protocol.Bit(m.Reported && m.Before != 0, 0x200)
	mask |= protocol.Bit(m.Reported && m.Seq != 0, 0x400)
	mask |= protocol.Bit(m.Reported && m.Created != 0, 0x800)
	mask |= protocol.Bit(m.Reported && m.Moved != 0, 0x1000)
	mask |= protocol.Bit(m.Reported && m.Deleted != 0, 0x2000)
	mask |= protocol.Bit(m.Reported && m.LostCount != 0, 0x4000)
	mask |= protocol.Bit(m.Reported && len(m.Lost) != 0, 0x8000)
	return mask
}

// ID implements Packet.
func (*answer) ID() protocol.ID { return idAnswer }

// AppendFrame implements Packet.
func (m *answer) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idAnswer)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x2 != 0 {
		dst = protocol.AppendUint(dst, m.Edge)
	}
	if mask&0x4 != 0 {
		dst = protocol.AppendUint(dst, m.Number)
	}
	if mask&0x40 != 0 {
		dst = protocol.AppendString(dst, m.Code)
	}
	if mask&0x80 != 0 {
		dst = protocol.AppendString(dst, m.Reason)
	}
	if mask&0x200 != 0 {
		dst = protocol.AppendUint(dst, m.Before)
	}
	if mask&0x400 != 0 {
		dst = protocol.AppendUint(dst, m.Seq)
	}
	if mask&0x800 != 0 {
		dst = protocol.AppendUint(dst, m.Created)
	}
	if mask&0x1000 != 0 {
		dst = protocol.AppendUint(dst, m.Moved)
	}
	if mask&0x2000 != 0 {
		dst = protocol.AppendUint(dst, m.Deleted)
	}
	if mask&0x4000 != 0 {
		dst = protocol.AppendUint(dst, m.LostCount)
	}
	if mask&0x8000 != 0 {
		dst = protocol.AppendList(dst, m.Lost, func(dst []byte, v string) []byte { return protocol.AppendString(dst, v) })
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *answer) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("answer")
}

func (m *answer) read(r *protocol.Reader) {
	mask := r.Mask()
	old := *m
	*m = answer{}
	m.Early = mask&0x1 != 0
	if mask&0x2 != 0 {
		m.Edge = uint64(r.Uint(1<<64 - 1))
	}
	if mask&0x4 != 0 {
		m.Number = uint64(r.Uint(1<<64 - 1))
	}
	m.Pass = mask&0x8 != 0
	m.Echo = mask&0x10 != 0
	m.Refused = mask&0x20 != 0
	if mask&0x40 != 0 {
		m.Code = r.Str(old.Code)
	}
	if mask&0x80 != 0 {
		m.Reason = r.Str(old.Reason)
	}
	m.Reported = mask&0x100 != 0
	if mask&0x200 != 0 {
		m.Before = uint64(r.Uint(1<<64 - 1))
	}
	if mask&0x400 != 0 {
		m.Seq = uint64(r.Uint(1<<64 - 1))
	}
	if mask&0x800 != 0 {
		m.Created = uint32(r.Uint(1<<32 - 1))
	}
	if mask&0x1000 != 0 {
		m.Moved = uint32(r.Uint(1<<32 - 1))
	}
	if mask&0x2000 != 0 {
		m.Deleted = uint32(r.Uint(1<<32 - 1))
	}
	if mask&0x4000 != 0 {
		m.LostCount = uint32(r.Uint(1<<32 - 1))
	}
	if mask&0x8000 != 0 {
		m.Lost = protocol.ReadList(r, 1, 0, func() (v string) { v = r.Str(""); return v })
	}
}

// relay is a command that is not logged, such as an avatar's move.
type relay struct {
	Text string
}

func (m *relay) mask() (mask uint64) {
	mask |= protocol.Bit(len(m.Text) != 0, 0x1)
	return mask
}

// ID implements Packet.
func (*relay) ID() protocol.ID { return idRelay }

// AppendFrame implements Packet.
func (m *relay) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idRelay)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = protocol.AppendString(dst, m.Text)
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *relay) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("relay")
}

func (m *relay) read(r *protocol.Reader) {
	mask := r.Mask()
	old := *m
	*m = relay{}
	if mask&0x1 != 0 {
		m.Text = r.Str(old.Text)
	}
}

// Wake tells a node that it has players on a map, which it may have forgotten in a restart.
type Wake struct {
	Map string
}

func (m *Wake) mask() (mask uint64) {
	mask |= protocol.Bit(len(m.Map) != 0, 0x1)
	return mask
}

// ID implements Packet.
func (*Wake) ID() protocol.ID { return IDWake }

// AppendFrame implements Packet.
func (m *Wake) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, IDWake)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = protocol.AppendString(dst, m.Map)
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Wake) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("Wake")
}

func (m *Wake) read(r *protocol.Reader) {
	mask := r.Mask()
	old := *m
	*m = Wake{}
	if mask&0x1 != 0 {
		m.Map = r.Str(old.Map)
	}
}

// Joined tells all nodes where a user now is.
type Joined struct {
	User string
	Map  string
}

func (m *Joined) mask() (mask uint64) {
	mask |= protocol.Bit(len(m.User) != 0, 0x1)
	mask |= protocol.Bit(len(m.Map) != 0, 0x2)
	return mask
}

// ID implements Packet.
func (*Joined) ID() protocol.ID { return IDJoined }

// AppendFrame implements Packet.
func (m *Joined) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, IDJoined)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = protocol.AppendString(dst, m.User)
	}
	if mask&0x2 != 0 {
		dst = protocol.AppendString(dst, m.Map)
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Joined) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("Joined")
}

func (m *Joined) read(r *protocol.Reader) {
	mask := r.Mask()
	old := *m
	*m = Joined{}
	if mask&0x1 != 0 {
		m.User = r.Str(old.User)
	}
	if mask&0x2 != 0 {
		m.Map = r.Str(old.Map)
	}
}

// Gone tells all nodes that a node has given up its maps.
type Gone struct {
	Node string
}

func (m *Gone) mask() (mask uint64) {
	mask |= protocol.Bit(len(m.Node) != 0, 0x1)
	return mask
}

// ID implements Packet.
func (*Gone) ID() protocol.ID { return IDGone }

// AppendFrame implements Packet.
func (m *Gone) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, IDGone)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = protocol.AppendString(dst, m.Node)
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Gone) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("Gone")
}

func (m *Gone) read(r *protocol.Reader) {
	mask := r.Mask()
	old := *m
	*m = Gone{}
	if mask&0x1 != 0 {
		m.Node = r.Str(old.Node)
	}
}

// MapLoad is one map that a node owns.
type MapLoad struct {
	Map     string
	Players uint32
	Objects uint32
	Nodes   []string // The other nodes that have players on it.
}

func (m *MapLoad) mask() (mask uint64) {
	mask |= protocol.Bit(len(m.Map) != 0, 0x1)
	mask |= protocol.Bit(m.Players != 0, 0x2)
	mask |= protocol.Bit(m.Objects != 0, 0x4)
	mask |= protocol.Bit(len(m.Nodes) != 0, 0x8)
	return mask
}

// ID implements Packet.
func (*MapLoad) ID() protocol.ID { return IDMapLoad }

// AppendFrame implements Packet.
func (m *MapLoad) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, IDMapLoad)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = protocol.AppendString(dst, m.Map)
	}
	if mask&0x2 != 0 {
		dst = protocol.AppendUint(dst, m.Players)
	}
	if mask&0x4 != 0 {
		dst = protocol.AppendUint(dst, m.Objects)
	}
	if mask&0x8 != 0 {
		dst = protocol.AppendList(dst, m.Nodes, func(dst []byte, v string) []byte { return protocol.AppendString(dst, v) })
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *MapLoad) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("MapLoad")
}

func (m *MapLoad) read(r *protocol.Reader) {
	mask := r.Mask()
	old := *m
	*m = MapLoad{}
	if mask&0x1 != 0 {
		m.Map = r.Str(old.Map)
	}
	if mask&0x2 != 0 {
		m.Players = uint32(r.Uint(1<<32 - 1))
	}
	if mask&0x4 != 0 {
		m.Objects = uint32(r.Uint(1<<32 - 1))
	}
	if mask&0x8 != 0 {
		m.Nodes = protocol.ReadList(r, 1, 0, func() (v string) { v = r.Str(""); return v })
	}
}
