// Code generated from messages.xml by internal/gen. DO NOT EDIT.

package internode

import "github.com/mapweave/mapweave/protocol"

// The ids of the frames.
const (
	idForwardHead protocol.ID = 10
	idRequest     protocol.ID = 11
	idObject      protocol.ID = 12
	idLeaf        protocol.ID = 13
	idOutcomeHead protocol.ID = 20
	idEvent       protocol.ID = 21
	idAnswer      protocol.ID = 22
	idReceipt     protocol.ID = 23
	idRelay       protocol.ID = 30
	IDWake        protocol.ID = 40
	IDJoined      protocol.ID = 41
	IDGone        protocol.ID = 42
	IDAskMaps     protocol.ID = 43
	IDOwnedMaps   protocol.ID = 44
	IDBansChanged protocol.ID = 45
)

func newPacket(id protocol.ID) protocol.Packet {
	switch id {
	case idForwardHead:
		return new(forwardHead)
	case idRequest:
		return new(request)
	case idObject:
		return new(object)
	case idLeaf:
		return new(leaf)
	case idOutcomeHead:
		return new(outcomeHead)
	case idEvent:
		return new(event)
	case idAnswer:
		return new(answer)
	case idReceipt:
		return new(receipt)
	case idRelay:
		return new(relay)
	case IDWake:
		return new(Wake)
	case IDJoined:
		return new(Joined)
	case IDGone:
		return new(Gone)
	case IDAskMaps:
		return new(AskMaps)
	case IDOwnedMaps:
		return new(OwnedMaps)
	case IDBansChanged:
		return new(BansChanged)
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

// sentCommand is a command, and its text if it came as text.
type sentCommand struct {
	Command protocol.Command
	Text    string
}

func (m *sentCommand) mask() (mask uint64) {
	mask |= protocol.Bit(m.Command != nil, 0x1)
	mask |= protocol.Bit(len(m.Text) != 0, 0x2)
	return mask
}

// IsZero says whether no member would be written.
func (m *sentCommand) IsZero() bool { return m.mask() == 0 }

// AppendStruct appends the size, the mask and the members.
func (m *sentCommand) AppendStruct(dst []byte) []byte {
	start := len(dst)
	dst = append(dst, 0)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = m.Command.AppendFrame(dst)
	}
	if mask&0x2 != 0 {
		dst = protocol.AppendString(dst, m.Text)
	}
	return protocol.EndFrame(dst, start)
}

// ReadStruct is the inverse of AppendStruct.
func (m *sentCommand) ReadStruct(r *protocol.Reader) {
	after := r.Enter()
	mask := r.Mask()
	*m = sentCommand{}
	if mask&0x1 != 0 {
		m.Command = r.Command()
	}
	if mask&0x2 != 0 {
		m.Text = r.Str("")
	}
	r.Leave(after)
}

// OwnedMap is one map that a node owns.
type OwnedMap struct {
	Map     string
	Players uint32
	Objects uint32
	Nodes   []string // The other nodes that have players on it.
}

func (m *OwnedMap) mask() (mask uint64) {
	mask |= protocol.Bit(len(m.Map) != 0, 0x1)
	mask |= protocol.Bit(m.Players != 0, 0x2)
	mask |= protocol.Bit(m.Objects != 0, 0x4)
	mask |= protocol.Bit(len(m.Nodes) != 0, 0x8)
	return mask
}

// IsZero says whether no member would be written.
func (m *OwnedMap) IsZero() bool { return m.mask() == 0 }

// AppendStruct appends the size, the mask and the members.
func (m *OwnedMap) AppendStruct(dst []byte) []byte {
	start := len(dst)
	dst = append(dst, 0)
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

// ReadStruct is the inverse of AppendStruct.
func (m *OwnedMap) ReadStruct(r *protocol.Reader) {
	after := r.Enter()
	mask := r.Mask()
	*m = OwnedMap{}
	if mask&0x1 != 0 {
		m.Map = r.Str("")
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
	r.Leave(after)
}

// forwardHead is a replica.Forward. Its requests follow.
type forwardHead struct {
	Map     string
	Node    string
	Replica uint64
	Epoch   uint64
	Oldest  uint64
	After   uint64
	Query   uint64
	Branch  uint64
	Seq     uint64
}

func (m *forwardHead) mask() (mask uint64) {
	mask |= protocol.Bit(len(m.Map) != 0, 0x1)
	mask |= protocol.Bit(len(m.Node) != 0, 0x2)
	mask |= protocol.Bit(m.Replica != 0, 0x4)
	mask |= protocol.Bit(m.Epoch != 0, 0x8)
	mask |= protocol.Bit(m.Oldest != 0, 0x10)
	mask |= protocol.Bit(m.After != 0, 0x20)
	mask |= protocol.Bit(m.Query != 0, 0x40)
	mask |= protocol.Bit(m.Branch != 0, 0x80)
	mask |= protocol.Bit(m.Seq != 0, 0x100)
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
		dst = protocol.AppendFixed64(dst, m.Replica)
	}
	if mask&0x8 != 0 {
		dst = protocol.AppendUint(dst, m.Epoch)
	}
	if mask&0x10 != 0 {
		dst = protocol.AppendUint(dst, m.Oldest)
	}
	if mask&0x20 != 0 {
		dst = protocol.AppendUint(dst, m.After)
	}
	if mask&0x40 != 0 {
		dst = protocol.AppendUint(dst, m.Query)
	}
	if mask&0x80 != 0 {
		dst = protocol.AppendFixed64(dst, m.Branch)
	}
	if mask&0x100 != 0 {
		dst = protocol.AppendUint(dst, m.Seq)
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
		m.Replica = r.Fixed64()
	}
	if mask&0x8 != 0 {
		m.Epoch = uint64(r.Uint(1<<64 - 1))
	}
	if mask&0x10 != 0 {
		m.Oldest = uint64(r.Uint(1<<64 - 1))
	}
	if mask&0x20 != 0 {
		m.After = uint64(r.Uint(1<<64 - 1))
	}
	if mask&0x40 != 0 {
		m.Query = uint64(r.Uint(1<<64 - 1))
	}
	if mask&0x80 != 0 {
		m.Branch = r.Fixed64()
	}
	if mask&0x100 != 0 {
		m.Seq = uint64(r.Uint(1<<64 - 1))
	}
}

// request is a replica.Request. The objects of a replacement follow.
type request struct {
	Number     uint64
	Client     uint64
	Serial     uint64
	Operator   bool
	Reseat     bool
	Sent       sentCommand
	Seat       []byte
	Replaces   bool
	Cause      uint8
	Causer     string
	Partial    bool
	Unchanged  uint64
	Properties []protocol.Property
}

func (m *request) mask() (mask uint64) {
	mask |= protocol.Bit(m.Number != 0, 0x1)
	mask |= protocol.Bit(m.Client != 0, 0x2)
	mask |= protocol.Bit(m.Serial != 0, 0x4)
	mask |= protocol.Bit(m.Operator, 0x8)
	mask |= protocol.Bit(m.Reseat, 0x10)
	mask |= protocol.Bit(!m.Sent.IsZero(), 0x20)
	mask |= protocol.Bit(len(m.Seat) != 0, 0x40)
	mask |= protocol.Bit(m.Replaces, 0x80)
	mask |= protocol.Bit(m.Replaces && m.Cause != 0, 0x100)
	mask |= protocol.Bit(m.Replaces && len(m.Causer) != 0, 0x200)
	mask |= protocol.Bit(m.Replaces && m.Partial, 0x400)
	mask |= protocol.Bit(m.Replaces && m.Unchanged != 0, 0x800)
	mask |= protocol.Bit(m.Replaces && len(m.Properties) != 0, 0x1000)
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
		dst = protocol.AppendFixed64(dst, m.Client)
	}
	if mask&0x4 != 0 {
		dst = protocol.AppendUint(dst, m.Serial)
	}
	if mask&0x20 != 0 {
		dst = m.Sent.AppendStruct(dst)
	}
	if mask&0x40 != 0 {
		dst = protocol.AppendBytes(dst, m.Seat)
	}
	if mask&0x100 != 0 {
		dst = protocol.AppendUint(dst, m.Cause)
	}
	if mask&0x200 != 0 {
		dst = protocol.AppendString(dst, m.Causer)
	}
	if mask&0x800 != 0 {
		dst = protocol.AppendUint(dst, m.Unchanged)
	}
	if mask&0x1000 != 0 {
		dst = protocol.AppendList(dst, m.Properties, func(dst []byte, v protocol.Property) []byte { return v.AppendStruct(dst) })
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
		m.Client = r.Fixed64()
	}
	if mask&0x4 != 0 {
		m.Serial = uint64(r.Uint(1<<64 - 1))
	}
	m.Operator = mask&0x8 != 0
	m.Reseat = mask&0x10 != 0
	if mask&0x20 != 0 {
		m.Sent.ReadStruct(r)
	}
	if mask&0x40 != 0 {
		m.Seat = r.Bytes()
	}
	m.Replaces = mask&0x80 != 0
	if mask&0x100 != 0 {
		m.Cause = uint8(r.Uint(1<<8 - 1))
	}
	if mask&0x200 != 0 {
		m.Causer = r.Str(old.Causer)
	}
	m.Partial = mask&0x400 != 0
	if mask&0x800 != 0 {
		m.Unchanged = uint64(r.Uint(1<<64 - 1))
	}
	if mask&0x1000 != 0 {
		m.Properties = protocol.ReadList(r, 2, 0, func() (v protocol.Property) { v.ReadStruct(r); return v })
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

// leaf is one run of a replacement's leaves.
type leaf struct {
	Run []byte
}

func (m *leaf) mask() (mask uint64) {
	mask |= protocol.Bit(len(m.Run) != 0, 0x1)
	return mask
}

// ID implements Packet.
func (*leaf) ID() protocol.ID { return idLeaf }

// AppendFrame implements Packet.
func (m *leaf) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idLeaf)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = protocol.AppendBytes(dst, m.Run)
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *leaf) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("leaf")
}

func (m *leaf) read(r *protocol.Reader) {
	mask := r.Mask()
	*m = leaf{}
	if mask&0x1 != 0 {
		m.Run = r.Bytes()
	}
}

// outcomeHead is a replica.Outcome. Its events, answers and receipts follow.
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
	Early  bool
	Stored []byte
}

func (m *event) mask() (mask uint64) {
	mask |= protocol.Bit(m.Early, 0x1)
	mask |= protocol.Bit(len(m.Stored) != 0, 0x2)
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
		dst = protocol.AppendBytes(dst, m.Stored)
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
	*m = event{}
	m.Early = mask&0x1 != 0
	if mask&0x2 != 0 {
		m.Stored = r.Bytes()
	}
}

// answer is a replica.Answer.
type answer struct {
	Early     bool
	Replica   uint64
	Number    uint64
	Pass      bool
	Echo      bool
	Refused   bool
	Code      string
	Reason    string
	Object    string
	Holder    string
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
	mask |= protocol.Bit(m.Replica != 0, 0x2)
	mask |= protocol.Bit(m.Number != 0, 0x4)
	mask |= protocol.Bit(m.Pass, 0x8)
	mask |= protocol.Bit(m.Echo, 0x10)
	mask |= protocol.Bit(m.Refused, 0x20)
	mask |= protocol.Bit(m.Refused && len(m.Code) != 0, 0x40)
	mask |= protocol.Bit(m.Refused && len(m.Reason) != 0, 0x80)
	mask |= protocol.Bit(m.Refused && len(m.Object) != 0, 0x100)
	mask |= protocol.Bit(m.Refused && len(m.Holder) != 0, 0x200)
	mask |= protocol.Bit(m.Reported, 0x400)
	mask |= protocol.Bit(m.Reported && m.Before != 0, 0x800)
	mask |= protocol.Bit(m.Reported && m.Seq != 0, 0x1000)
	mask |= protocol.Bit(m.Reported && m.Created != 0, 0x2000)
	mask |= protocol.Bit(m.Reported && m.Moved != 0, 0x4000)
	mask |= protocol.Bit(m.Reported && m.Deleted != 0, 0x8000)
	mask |= protocol.Bit(m.Reported && m.LostCount != 0, 0x10000)
	mask |= protocol.Bit(m.Reported && len(m.Lost) != 0, 0x20000)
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
		dst = protocol.AppendFixed64(dst, m.Replica)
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
	if mask&0x100 != 0 {
		dst = protocol.AppendString(dst, m.Object)
	}
	if mask&0x200 != 0 {
		dst = protocol.AppendString(dst, m.Holder)
	}
	if mask&0x800 != 0 {
		dst = protocol.AppendUint(dst, m.Before)
	}
	if mask&0x1000 != 0 {
		dst = protocol.AppendUint(dst, m.Seq)
	}
	if mask&0x2000 != 0 {
		dst = protocol.AppendUint(dst, m.Created)
	}
	if mask&0x4000 != 0 {
		dst = protocol.AppendUint(dst, m.Moved)
	}
	if mask&0x8000 != 0 {
		dst = protocol.AppendUint(dst, m.Deleted)
	}
	if mask&0x10000 != 0 {
		dst = protocol.AppendUint(dst, m.LostCount)
	}
	if mask&0x20000 != 0 {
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
		m.Replica = r.Fixed64()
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
	if mask&0x100 != 0 {
		m.Object = r.Str(old.Object)
	}
	if mask&0x200 != 0 {
		m.Holder = r.Str(old.Holder)
	}
	m.Reported = mask&0x400 != 0
	if mask&0x800 != 0 {
		m.Before = uint64(r.Uint(1<<64 - 1))
	}
	if mask&0x1000 != 0 {
		m.Seq = uint64(r.Uint(1<<64 - 1))
	}
	if mask&0x2000 != 0 {
		m.Created = uint32(r.Uint(1<<32 - 1))
	}
	if mask&0x4000 != 0 {
		m.Moved = uint32(r.Uint(1<<32 - 1))
	}
	if mask&0x8000 != 0 {
		m.Deleted = uint32(r.Uint(1<<32 - 1))
	}
	if mask&0x10000 != 0 {
		m.LostCount = uint32(r.Uint(1<<32 - 1))
	}
	if mask&0x20000 != 0 {
		m.Lost = protocol.ReadList(r, 1, 0, func() (v string) { v = r.Str(""); return v })
	}
}

// receipt is a replica.Receipt.
type receipt struct {
	Replica  uint64
	Query    uint64
	Last     uint64
	Diverged bool
}

func (m *receipt) mask() (mask uint64) {
	mask |= protocol.Bit(m.Replica != 0, 0x1)
	mask |= protocol.Bit(m.Query != 0, 0x2)
	mask |= protocol.Bit(m.Last != 0, 0x4)
	mask |= protocol.Bit(m.Diverged, 0x8)
	return mask
}

// ID implements Packet.
func (*receipt) ID() protocol.ID { return idReceipt }

// AppendFrame implements Packet.
func (m *receipt) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idReceipt)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = protocol.AppendFixed64(dst, m.Replica)
	}
	if mask&0x2 != 0 {
		dst = protocol.AppendUint(dst, m.Query)
	}
	if mask&0x4 != 0 {
		dst = protocol.AppendUint(dst, m.Last)
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *receipt) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("receipt")
}

func (m *receipt) read(r *protocol.Reader) {
	mask := r.Mask()
	*m = receipt{}
	if mask&0x1 != 0 {
		m.Replica = r.Fixed64()
	}
	if mask&0x2 != 0 {
		m.Query = uint64(r.Uint(1<<64 - 1))
	}
	if mask&0x4 != 0 {
		m.Last = uint64(r.Uint(1<<64 - 1))
	}
	m.Diverged = mask&0x8 != 0
}

// relay is a command that is not logged, such as an avatar's move.
type relay struct {
	Sent sentCommand
}

func (m *relay) mask() (mask uint64) {
	mask |= protocol.Bit(!m.Sent.IsZero(), 0x1)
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
		dst = m.Sent.AppendStruct(dst)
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
	*m = relay{}
	if mask&0x1 != 0 {
		m.Sent.ReadStruct(r)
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

// AskMaps asks a node for OwnedMaps.
type AskMaps struct {
	Node     string // The one that asks.
	Question uint64
}

func (m *AskMaps) mask() (mask uint64) {
	mask |= protocol.Bit(len(m.Node) != 0, 0x1)
	mask |= protocol.Bit(m.Question != 0, 0x2)
	return mask
}

// ID implements Packet.
func (*AskMaps) ID() protocol.ID { return IDAskMaps }

// AppendFrame implements Packet.
func (m *AskMaps) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, IDAskMaps)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = protocol.AppendString(dst, m.Node)
	}
	if mask&0x2 != 0 {
		dst = protocol.AppendFixed64(dst, m.Question)
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *AskMaps) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("AskMaps")
}

func (m *AskMaps) read(r *protocol.Reader) {
	mask := r.Mask()
	old := *m
	*m = AskMaps{}
	if mask&0x1 != 0 {
		m.Node = r.Str(old.Node)
	}
	if mask&0x2 != 0 {
		m.Question = r.Fixed64()
	}
}

// OwnedMaps answers AskMaps.
type OwnedMaps struct {
	Question uint64
	Maps     []OwnedMap
}

func (m *OwnedMaps) mask() (mask uint64) {
	mask |= protocol.Bit(m.Question != 0, 0x1)
	mask |= protocol.Bit(len(m.Maps) != 0, 0x2)
	return mask
}

// ID implements Packet.
func (*OwnedMaps) ID() protocol.ID { return IDOwnedMaps }

// AppendFrame implements Packet.
func (m *OwnedMaps) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, IDOwnedMaps)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = protocol.AppendFixed64(dst, m.Question)
	}
	if mask&0x2 != 0 {
		dst = protocol.AppendList(dst, m.Maps, func(dst []byte, v OwnedMap) []byte { return v.AppendStruct(dst) })
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *OwnedMaps) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("OwnedMaps")
}

func (m *OwnedMaps) read(r *protocol.Reader) {
	mask := r.Mask()
	*m = OwnedMaps{}
	if mask&0x1 != 0 {
		m.Question = r.Fixed64()
	}
	if mask&0x2 != 0 {
		m.Maps = protocol.ReadList(r, 2, 0, func() (v OwnedMap) { v.ReadStruct(r); return v })
	}
}

// BansChanged tells all nodes to read the bans from the whole server again.
type BansChanged struct {
}

func (m *BansChanged) mask() (mask uint64) {
	return mask
}

// ID implements Packet.
func (*BansChanged) ID() protocol.ID { return IDBansChanged }

// AppendFrame implements Packet.
func (m *BansChanged) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, IDBansChanged)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *BansChanged) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("BansChanged")
}

func (m *BansChanged) read(r *protocol.Reader) {
	r.Mask()
	*m = BansChanged{}
}
