// Code generated for stored format 1, and frozen with it. DO NOT EDIT.

package state

import "github.com/mapweave/mapweave/internal/state/format1/wire"

// The ids of the frames.
const (
	idEventNotes   wire.ID = 1
	IDSeat         wire.ID = 2
	idStoredHead   wire.ID = 10
	idStoredStamp  wire.ID = 11
	idStoredObject wire.ID = 12
	idStoredPlayer wire.ID = 13
	idStoredLock   wire.ID = 14
	idStoredCursor wire.ID = 15
	idStoredTrail  wire.ID = 16
	idStoredStep   wire.ID = 17
	idStoredEnd    wire.ID = 18
)

// Decode reads a frame's body, and gives an *Unknown for an unknown id. It does not validate.
func Decode(id wire.ID, body []byte) (wire.Packet, error) {
	var p wire.Packet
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
		p = &wire.Unknown{Frame: id}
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
func (*eventNotes) ID() wire.ID { return idEventNotes }

// AppendFrame implements Packet.
func (m *eventNotes) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = wire.BeginFrame(dst, idEventNotes)
	dst = wire.AppendU8(dst, m.Audience)
	dst = wire.AppendBool(dst, m.Silent)
	dst = wire.AppendBool(dst, m.Claim)
	dst = wire.AppendU64(dst, m.Client)
	dst = wire.AppendU64(dst, m.Serial)
	dst = wire.AppendBool(dst, m.Grouped)
	if m.Grouped {
		dst = wire.AppendU32(dst, m.Part)
		dst = wire.AppendU32(dst, m.Parts)
	}
	dst = wire.AppendBool(dst, m.Caused)
	if m.Caused {
		dst = wire.AppendU8(dst, m.Cause)
		dst = wire.AppendString(dst, m.Causer)
	}
	return wire.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *eventNotes) Decode(body []byte) error {
	r := wire.NewReader(body)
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
func (*Seat) ID() wire.ID { return IDSeat }

// AppendFrame implements Packet.
func (m *Seat) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = wire.BeginFrame(dst, IDSeat)
	dst = wire.AppendU64(dst, m.Client)
	dst = wire.AppendString(dst, m.Node)
	dst = wire.AppendString(dst, m.Remote)
	dst = wire.AppendString(dst, m.Local)
	dst = wire.AppendBool(dst, m.Binary)
	dst = wire.AppendBool(dst, m.WebSocket)
	dst = wire.AppendBool(dst, m.NewShape)
	dst = wire.AppendBool(dst, m.Commas)
	dst = wire.AppendU8(dst, m.Progress)
	dst = wire.AppendU64(dst, m.Heard)
	dst = wire.AppendString(dst, m.Peer)
	return wire.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Seat) Decode(body []byte) error {
	r := wire.NewReader(body)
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
func (*storedHead) ID() wire.ID { return idStoredHead }

// AppendFrame implements Packet.
func (m *storedHead) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = wire.BeginFrame(dst, idStoredHead)
	dst = wire.AppendU64(dst, m.Seq)
	dst = wire.AppendI64(dst, m.At)
	dst = wire.AppendI64(dst, m.Origin)
	dst = wire.AppendBool(dst, m.MadeHere)
	dst = wire.AppendBool(dst, m.Imported)
	return wire.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *storedHead) Decode(body []byte) error {
	r := wire.NewReader(body)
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
func (*storedStamp) ID() wire.ID { return idStoredStamp }

// AppendFrame implements Packet.
func (m *storedStamp) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = wire.BeginFrame(dst, idStoredStamp)
	dst = wire.AppendString(dst, m.User)
	dst = wire.AppendI64(dst, m.Time)
	dst = wire.AppendU64(dst, m.Seq)
	dst = wire.AppendI64(dst, m.At)
	return wire.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *storedStamp) Decode(body []byte) error {
	r := wire.NewReader(body)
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
	Position       wire.Vector
	Rotation       wire.Vector
	Scale          wire.Vector
	Displaced      bool
	PlacedPosition wire.Vector
	PlacedRotation wire.Vector
	PlacedScale    wire.Vector
	HasCreated     bool
	HasMoved       bool
	HasRemoved     bool
}

// ID implements Packet.
func (*storedObject) ID() wire.ID { return idStoredObject }

// AppendFrame implements Packet.
func (m *storedObject) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = wire.BeginFrame(dst, idStoredObject)
	dst = wire.AppendString(dst, m.Object)
	dst = wire.AppendString(dst, m.Asset)
	dst = wire.AppendString(dst, m.Type)
	dst = wire.AppendBool(dst, m.MeshCollider)
	dst = wire.AppendBool(dst, m.Rigidbody)
	dst = wire.AppendBool(dst, m.Deleted)
	dst = wire.AppendVector(dst, m.Position)
	dst = wire.AppendVector(dst, m.Rotation)
	dst = wire.AppendVector(dst, m.Scale)
	dst = wire.AppendBool(dst, m.Displaced)
	if m.Displaced {
		dst = wire.AppendVector(dst, m.PlacedPosition)
		dst = wire.AppendVector(dst, m.PlacedRotation)
		dst = wire.AppendVector(dst, m.PlacedScale)
	}
	dst = wire.AppendBool(dst, m.HasCreated)
	dst = wire.AppendBool(dst, m.HasMoved)
	dst = wire.AppendBool(dst, m.HasRemoved)
	return wire.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *storedObject) Decode(body []byte) error {
	r := wire.NewReader(body)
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
func (*storedPlayer) ID() wire.ID { return idStoredPlayer }

// AppendFrame implements Packet.
func (m *storedPlayer) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = wire.BeginFrame(dst, idStoredPlayer)
	dst = wire.AppendString(dst, m.Join)
	dst = wire.AppendU64(dst, m.Seq)
	return wire.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *storedPlayer) Decode(body []byte) error {
	r := wire.NewReader(body)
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
func (*storedLock) ID() wire.ID { return idStoredLock }

// AppendFrame implements Packet.
func (m *storedLock) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = wire.BeginFrame(dst, idStoredLock)
	dst = wire.AppendString(dst, m.Object)
	dst = wire.AppendString(dst, m.User)
	dst = wire.AppendI64(dst, m.Touched)
	return wire.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *storedLock) Decode(body []byte) error {
	r := wire.NewReader(body)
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
func (*storedCursor) ID() wire.ID { return idStoredCursor }

// AppendFrame implements Packet.
func (m *storedCursor) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = wire.BeginFrame(dst, idStoredCursor)
	dst = wire.AppendU64(dst, m.Client)
	dst = wire.AppendU64(dst, m.Serial)
	dst = wire.AppendI64(dst, m.At)
	dst = wire.AppendBool(dst, m.Dragging)
	dst = wire.AppendList(dst, m.Gaps, func(dst []byte, v uint64) []byte { return wire.AppendU64(dst, v) })
	return wire.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *storedCursor) Decode(body []byte) error {
	r := wire.NewReader(body)
	*m = storedCursor{}
	m.Client = r.U64()
	m.Serial = r.U64()
	m.At = r.I64()
	m.Dragging = r.Bool()
	m.Gaps = wire.ReadList(&r, 8, func() uint64 { return r.U64() })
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
func (*storedTrail) ID() wire.ID { return idStoredTrail }

// AppendFrame implements Packet.
func (m *storedTrail) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = wire.BeginFrame(dst, idStoredTrail)
	dst = wire.AppendString(dst, m.User)
	dst = wire.AppendI64(dst, m.At)
	dst = wire.AppendBool(dst, m.Dragging)
	dst = wire.AppendU16(dst, m.Undos)
	dst = wire.AppendU16(dst, m.Redos)
	return wire.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *storedTrail) Decode(body []byte) error {
	r := wire.NewReader(body)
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
func (*storedStep) ID() wire.ID { return idStoredStep }

// AppendFrame implements Packet.
func (m *storedStep) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = wire.BeginFrame(dst, idStoredStep)
	dst = wire.AppendBool(dst, m.HasBefore)
	return wire.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *storedStep) Decode(body []byte) error {
	r := wire.NewReader(body)
	*m = storedStep{}
	m.HasBefore = r.Bool()
	return r.End("storedStep")
}

// storedEnd closes a snapshot, so that a truncated one is noticed.
type storedEnd struct {
	Objects uint32
}

// ID implements Packet.
func (*storedEnd) ID() wire.ID { return idStoredEnd }

// AppendFrame implements Packet.
func (m *storedEnd) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = wire.BeginFrame(dst, idStoredEnd)
	dst = wire.AppendU32(dst, m.Objects)
	return wire.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *storedEnd) Decode(body []byte) error {
	r := wire.NewReader(body)
	*m = storedEnd{}
	m.Objects = r.U32()
	return r.End("storedEnd")
}
