// Code generated from records.xml by internal/gen. DO NOT EDIT.

package state

import "github.com/mapweave/mapweave/protocol"

// The ids of the frames.
const (
	idEventNotes   protocol.ID = 1
	IDSeat         protocol.ID = 2
	idStoredHead   protocol.ID = 10
	idStoredStamp  protocol.ID = 11
	idStoredObject protocol.ID = 12
	idStoredPlayer protocol.ID = 13
	idStoredLock   protocol.ID = 14
	idStoredCursor protocol.ID = 15
	idStoredTrail  protocol.ID = 16
	idStoredStep   protocol.ID = 17
	idStoredEnd    protocol.ID = 18
)

// Decode reads a frame's body, and gives an *Unknown for an unknown id. It does not validate.
func Decode(id protocol.ID, body []byte) (protocol.Packet, error) {
	var p protocol.Packet
	switch id {
	case idEventNotes:
		p = new(eventNotes)
	case IDSeat:
		p = new(Seat)
	case idStoredHead:
		p = new(storedHead)
	case idStoredStamp:
		p = new(storedStamp)
	case idStoredObject:
		p = new(storedObject)
	case idStoredPlayer:
		p = new(storedPlayer)
	case idStoredLock:
		p = new(storedLock)
	case idStoredCursor:
		p = new(storedCursor)
	case idStoredTrail:
		p = new(storedTrail)
	case idStoredStep:
		p = new(storedStep)
	case idStoredEnd:
		p = new(storedEnd)
	default:
		p = &protocol.Unknown{Frame: id}
	}
	if err := p.Decode(body); err != nil {
		return nil, err
	}
	return p, nil
}

// eventNotes is what an event's text does not say.
type eventNotes struct {
	Audience uint8
	Silent   bool
	Claim    bool
	Client   uint64
	Serial   uint64
	Grouped  bool
	Part     uint32
	Parts    uint32
	Caused   bool
	Cause    uint8
	Causer   string
}

// ID implements Packet.
func (*eventNotes) ID() protocol.ID { return idEventNotes }

// AppendFrame implements Packet.
func (m *eventNotes) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idEventNotes)
	dst = protocol.AppendU8(dst, m.Audience)
	dst = protocol.AppendBool(dst, m.Silent)
	dst = protocol.AppendBool(dst, m.Claim)
	dst = protocol.AppendU64(dst, m.Client)
	dst = protocol.AppendU64(dst, m.Serial)
	dst = protocol.AppendBool(dst, m.Grouped)
	if m.Grouped {
		dst = protocol.AppendU32(dst, m.Part)
		dst = protocol.AppendU32(dst, m.Parts)
	}
	dst = protocol.AppendBool(dst, m.Caused)
	if m.Caused {
		dst = protocol.AppendU8(dst, m.Cause)
		dst = protocol.AppendString(dst, m.Causer)
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *eventNotes) Decode(body []byte) error {
	r := protocol.NewReader(body)
	*m = eventNotes{}
	m.Audience = r.U8()
	m.Silent = r.Bool()
	m.Claim = r.Bool()
	m.Client = r.U64()
	m.Serial = r.U64()
	if m.Grouped = r.Bool(); m.Grouped {
		m.Part = r.U32()
		m.Parts = r.U32()
	}
	if m.Caused = r.Bool(); m.Caused {
		m.Cause = r.U8()
		m.Causer = r.Str()
	}
	return r.End("eventNotes")
}

// Seat is how a player is connected: all that a restarted server needs to carry on.
type Seat struct {
	Client    uint64
	Node      string
	Remote    string
	Local     string
	Binary    bool
	WebSocket bool
	NewShape  bool   // It joined with a third argument.
	Commas    bool   // It writes decimal commas.
	Progress  uint8  // How far a text client has come with loading the map.
	Heard     uint64 // It has been sent the log up to here: in a cluster with all its node's text clients, and otherwise as its replay began.
	Peer      string
}

// ID implements Packet.
func (*Seat) ID() protocol.ID { return IDSeat }

// AppendFrame implements Packet.
func (m *Seat) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, IDSeat)
	dst = protocol.AppendU64(dst, m.Client)
	dst = protocol.AppendString(dst, m.Node)
	dst = protocol.AppendString(dst, m.Remote)
	dst = protocol.AppendString(dst, m.Local)
	dst = protocol.AppendBool(dst, m.Binary)
	dst = protocol.AppendBool(dst, m.WebSocket)
	dst = protocol.AppendBool(dst, m.NewShape)
	dst = protocol.AppendBool(dst, m.Commas)
	dst = protocol.AppendU8(dst, m.Progress)
	dst = protocol.AppendU64(dst, m.Heard)
	dst = protocol.AppendString(dst, m.Peer)
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Seat) Decode(body []byte) error {
	r := protocol.NewReader(body)
	*m = Seat{}
	m.Client = r.U64()
	m.Node = r.Str()
	m.Remote = r.Str()
	m.Local = r.Str()
	m.Binary = r.Bool()
	m.WebSocket = r.Bool()
	m.NewShape = r.Bool()
	m.Commas = r.Bool()
	m.Progress = r.U8()
	m.Heard = r.U64()
	m.Peer = r.Str()
	return r.End("Seat")
}

// storedHead opens a snapshot. The stamp of the last MapInit follows.
type storedHead struct {
	Seq      uint64
	At       int64
	Origin   int64
	MadeHere bool
	Imported bool
}

// ID implements Packet.
func (*storedHead) ID() protocol.ID { return idStoredHead }

// AppendFrame implements Packet.
func (m *storedHead) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idStoredHead)
	dst = protocol.AppendU64(dst, m.Seq)
	dst = protocol.AppendI64(dst, m.At)
	dst = protocol.AppendI64(dst, m.Origin)
	dst = protocol.AppendBool(dst, m.MadeHere)
	dst = protocol.AppendBool(dst, m.Imported)
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *storedHead) Decode(body []byte) error {
	r := protocol.NewReader(body)
	*m = storedHead{}
	m.Seq = r.U64()
	m.At = r.I64()
	m.Origin = r.I64()
	m.MadeHere = r.Bool()
	m.Imported = r.Bool()
	return r.End("storedHead")
}

// storedStamp is a scene.Stamp.
type storedStamp struct {
	User string
	Time int64
	Seq  uint64
	At   int64
}

// ID implements Packet.
func (*storedStamp) ID() protocol.ID { return idStoredStamp }

// AppendFrame implements Packet.
func (m *storedStamp) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idStoredStamp)
	dst = protocol.AppendString(dst, m.User)
	dst = protocol.AppendI64(dst, m.Time)
	dst = protocol.AppendU64(dst, m.Seq)
	dst = protocol.AppendI64(dst, m.At)
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *storedStamp) Decode(body []byte) error {
	r := protocol.NewReader(body)
	*m = storedStamp{}
	m.User = r.Str()
	m.Time = r.I64()
	m.Seq = r.U64()
	m.At = r.I64()
	return r.End("storedStamp")
}

// storedObject is a scene.Object. The stamps that it has follow, in this order.
type storedObject struct {
	Object         string
	Asset          string
	Type           string
	MeshCollider   bool
	Rigidbody      bool
	Deleted        bool
	Position       protocol.Vector
	Rotation       protocol.Vector
	Scale          protocol.Vector
	Displaced      bool
	PlacedPosition protocol.Vector
	PlacedRotation protocol.Vector
	PlacedScale    protocol.Vector
	HasCreated     bool
	HasMoved       bool
	HasRemoved     bool
}

// ID implements Packet.
func (*storedObject) ID() protocol.ID { return idStoredObject }

// AppendFrame implements Packet.
func (m *storedObject) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idStoredObject)
	dst = protocol.AppendString(dst, m.Object)
	dst = protocol.AppendString(dst, m.Asset)
	dst = protocol.AppendString(dst, m.Type)
	dst = protocol.AppendBool(dst, m.MeshCollider)
	dst = protocol.AppendBool(dst, m.Rigidbody)
	dst = protocol.AppendBool(dst, m.Deleted)
	dst = protocol.AppendVector(dst, m.Position)
	dst = protocol.AppendVector(dst, m.Rotation)
	dst = protocol.AppendVector(dst, m.Scale)
	dst = protocol.AppendBool(dst, m.Displaced)
	if m.Displaced {
		dst = protocol.AppendVector(dst, m.PlacedPosition)
		dst = protocol.AppendVector(dst, m.PlacedRotation)
		dst = protocol.AppendVector(dst, m.PlacedScale)
	}
	dst = protocol.AppendBool(dst, m.HasCreated)
	dst = protocol.AppendBool(dst, m.HasMoved)
	dst = protocol.AppendBool(dst, m.HasRemoved)
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *storedObject) Decode(body []byte) error {
	r := protocol.NewReader(body)
	*m = storedObject{}
	m.Object = r.Str()
	m.Asset = r.Str()
	m.Type = r.Str()
	m.MeshCollider = r.Bool()
	m.Rigidbody = r.Bool()
	m.Deleted = r.Bool()
	m.Position = r.Vector()
	m.Rotation = r.Vector()
	m.Scale = r.Vector()
	if m.Displaced = r.Bool(); m.Displaced {
		m.PlacedPosition = r.Vector()
		m.PlacedRotation = r.Vector()
		m.PlacedScale = r.Vector()
	}
	m.HasCreated = r.Bool()
	m.HasMoved = r.Bool()
	m.HasRemoved = r.Bool()
	return r.End("storedObject")
}

// storedPlayer is a Player. Its Seat follows.
type storedPlayer struct {
	Join string
	Seq  uint64
}

// ID implements Packet.
func (*storedPlayer) ID() protocol.ID { return idStoredPlayer }

// AppendFrame implements Packet.
func (m *storedPlayer) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idStoredPlayer)
	dst = protocol.AppendString(dst, m.Join)
	dst = protocol.AppendU64(dst, m.Seq)
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *storedPlayer) Decode(body []byte) error {
	r := protocol.NewReader(body)
	*m = storedPlayer{}
	m.Join = r.Str()
	m.Seq = r.U64()
	return r.End("storedPlayer")
}

// storedLock is a lock.Lock.
type storedLock struct {
	Object  string
	User    string
	Touched int64
}

// ID implements Packet.
func (*storedLock) ID() protocol.ID { return idStoredLock }

// AppendFrame implements Packet.
func (m *storedLock) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idStoredLock)
	dst = protocol.AppendString(dst, m.Object)
	dst = protocol.AppendString(dst, m.User)
	dst = protocol.AppendI64(dst, m.Touched)
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *storedLock) Decode(body []byte) error {
	r := protocol.NewReader(body)
	*m = storedLock{}
	m.Object = r.Str()
	m.User = r.Str()
	m.Touched = r.I64()
	return r.End("storedLock")
}

// storedCursor is a client's last logged serial.
type storedCursor struct {
	Client   uint64
	Serial   uint64
	At       int64
	Dragging bool
	Gaps     []uint64
}

// ID implements Packet.
func (*storedCursor) ID() protocol.ID { return idStoredCursor }

// AppendFrame implements Packet.
func (m *storedCursor) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idStoredCursor)
	dst = protocol.AppendU64(dst, m.Client)
	dst = protocol.AppendU64(dst, m.Serial)
	dst = protocol.AppendI64(dst, m.At)
	dst = protocol.AppendBool(dst, m.Dragging)
	dst = protocol.AppendList(dst, m.Gaps, func(dst []byte, v uint64) []byte { return protocol.AppendU64(dst, v) })
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *storedCursor) Decode(body []byte) error {
	r := protocol.NewReader(body)
	*m = storedCursor{}
	m.Client = r.U64()
	m.Serial = r.U64()
	m.At = r.I64()
	m.Dragging = r.Bool()
	m.Gaps = protocol.ReadList(&r, 8, func() uint64 { return r.U64() })
	return r.End("storedCursor")
}

// storedTrail is a user's undo history. Its steps follow.
type storedTrail struct {
	User     string
	At       int64
	Dragging bool
	Undos    uint16
	Redos    uint16
}

// ID implements Packet.
func (*storedTrail) ID() protocol.ID { return idStoredTrail }

// AppendFrame implements Packet.
func (m *storedTrail) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idStoredTrail)
	dst = protocol.AppendString(dst, m.User)
	dst = protocol.AppendI64(dst, m.At)
	dst = protocol.AppendBool(dst, m.Dragging)
	dst = protocol.AppendU16(dst, m.Undos)
	dst = protocol.AppendU16(dst, m.Redos)
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *storedTrail) Decode(body []byte) error {
	r := protocol.NewReader(body)
	*m = storedTrail{}
	m.User = r.Str()
	m.At = r.I64()
	m.Dragging = r.Bool()
	m.Undos = r.U16()
	m.Redos = r.U16()
	return r.End("storedTrail")
}

// storedStep is a Step. The object before, if known, and the object after follow.
type storedStep struct {
	HasBefore bool
}

// ID implements Packet.
func (*storedStep) ID() protocol.ID { return idStoredStep }

// AppendFrame implements Packet.
func (m *storedStep) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idStoredStep)
	dst = protocol.AppendBool(dst, m.HasBefore)
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *storedStep) Decode(body []byte) error {
	r := protocol.NewReader(body)
	*m = storedStep{}
	m.HasBefore = r.Bool()
	return r.End("storedStep")
}

// storedEnd closes a snapshot, so that a truncated one is noticed.
type storedEnd struct {
	Objects uint32
}

// ID implements Packet.
func (*storedEnd) ID() protocol.ID { return idStoredEnd }

// AppendFrame implements Packet.
func (m *storedEnd) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idStoredEnd)
	dst = protocol.AppendU32(dst, m.Objects)
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *storedEnd) Decode(body []byte) error {
	r := protocol.NewReader(body)
	*m = storedEnd{}
	m.Objects = r.U32()
	return r.End("storedEnd")
}
