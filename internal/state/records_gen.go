// Code generated from records.xml by internal/gen. DO NOT EDIT.

package state

import "github.com/mapweave/mapweave/protocol"

// The ids of the frames.
const (
	idStoredEvent  protocol.ID = 1
	IDSeat         protocol.ID = 2
	idStoredHead   protocol.ID = 10
	idStoredObject protocol.ID = 11
	idStoredPlayer protocol.ID = 12
	idStoredLock   protocol.ID = 13
	IDLastRequest  protocol.ID = 14
	idStoredSteps  protocol.ID = 15
	idStoredStep   protocol.ID = 16
	idStoredDrag   protocol.ID = 17
	idEndedDrag    protocol.ID = 18
	IDAbsence      protocol.ID = 30
	idStoredEnd    protocol.ID = 19
	idStoredAccess protocol.ID = 21
	idStoredRole   protocol.ID = 22
	IDBan          protocol.ID = 23
	idSentEvent    protocol.ID = 20
)

func newPacket(id protocol.ID) protocol.Packet {
	switch id {
	case idStoredEvent:
		return new(storedEvent)
	case IDSeat:
		return new(Seat)
	case idStoredHead:
		return new(storedHead)
	case idStoredObject:
		return new(storedObject)
	case idStoredPlayer:
		return new(storedPlayer)
	case idStoredLock:
		return new(storedLock)
	case IDLastRequest:
		return new(LastRequest)
	case idStoredSteps:
		return new(storedSteps)
	case idStoredStep:
		return new(storedStep)
	case idStoredDrag:
		return new(storedDrag)
	case idEndedDrag:
		return new(endedDrag)
	case IDAbsence:
		return new(Absence)
	case idStoredEnd:
		return new(storedEnd)
	case idStoredAccess:
		return new(storedAccess)
	case idStoredRole:
		return new(storedRole)
	case IDBan:
		return new(Ban)
	case idSentEvent:
		return new(sentEvent)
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

// storedStamp is a scene.Stamp.
type storedStamp struct {
	User string
	Time int64
	Seq  uint64
	At   int64
}

func (m *storedStamp) mask() (mask uint64) {
	mask |= protocol.Bit(len(m.User) != 0, 0x1)
	mask |= protocol.Bit(m.Time != 0, 0x2)
	mask |= protocol.Bit(m.Seq != 0, 0x4)
	mask |= protocol.Bit(m.At != 0, 0x8)
	return mask
}

// IsZero says whether no member would be written.
func (m *storedStamp) IsZero() bool { return m.mask() == 0 }

// AppendStruct appends the size, the mask and the members.
func (m *storedStamp) AppendStruct(dst []byte) []byte {
	start := len(dst)
	dst = append(dst, 0)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = protocol.AppendString(dst, m.User)
	}
	if mask&0x2 != 0 {
		dst = protocol.AppendInt(dst, m.Time)
	}
	if mask&0x4 != 0 {
		dst = protocol.AppendUint(dst, m.Seq)
	}
	if mask&0x8 != 0 {
		dst = protocol.AppendInt(dst, m.At)
	}
	return protocol.EndFrame(dst, start)
}

// ReadStruct is the inverse of AppendStruct.
func (m *storedStamp) ReadStruct(r *protocol.Reader) {
	after := r.Enter()
	mask := r.Mask()
	*m = storedStamp{}
	if mask&0x1 != 0 {
		m.User = r.Str("")
	}
	if mask&0x2 != 0 {
		m.Time = int64(r.Int(1<<64 - 1))
	}
	if mask&0x4 != 0 {
		m.Seq = uint64(r.Uint(1<<64 - 1))
	}
	if mask&0x8 != 0 {
		m.At = int64(r.Int(1<<64 - 1))
	}
	r.Leave(after)
}

// storedTransform is a scene.Transform.
type storedTransform struct {
	Position protocol.Vector
	Rotation protocol.Vector
	Scale    protocol.Vector
}

func (m *storedTransform) mask() (mask uint64) {
	mask |= protocol.Bit(protocol.HasVector(m.Position), 0x1)
	mask |= protocol.Bit(protocol.HasVector(m.Rotation), 0x2)
	mask |= protocol.Bit(protocol.HasVector(m.Scale), 0x4)
	return mask
}

// IsZero says whether no member would be written.
func (m *storedTransform) IsZero() bool { return m.mask() == 0 }

// AppendStruct appends the size, the mask and the members.
func (m *storedTransform) AppendStruct(dst []byte) []byte {
	start := len(dst)
	dst = append(dst, 0)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = protocol.AppendVector(dst, m.Position)
	}
	if mask&0x2 != 0 {
		dst = protocol.AppendVector(dst, m.Rotation)
	}
	if mask&0x4 != 0 {
		dst = protocol.AppendVector(dst, m.Scale)
	}
	return protocol.EndFrame(dst, start)
}

// ReadStruct is the inverse of AppendStruct.
func (m *storedTransform) ReadStruct(r *protocol.Reader) {
	after := r.Enter()
	mask := r.Mask()
	*m = storedTransform{}
	if mask&0x1 != 0 {
		m.Position = r.Vector()
	}
	if mask&0x2 != 0 {
		m.Rotation = r.Vector()
	}
	if mask&0x4 != 0 {
		m.Scale = r.Vector()
	}
	r.Leave(after)
}

// branch is the stretch of a log that one owner wrote.
type branch struct {
	Name  uint64
	After uint64 // The position at which the one before it ends.
}

func (m *branch) mask() (mask uint64) {
	mask |= protocol.Bit(m.Name != 0, 0x1)
	mask |= protocol.Bit(m.After != 0, 0x2)
	return mask
}

// IsZero says whether no member would be written.
func (m *branch) IsZero() bool { return m.mask() == 0 }

// AppendStruct appends the size, the mask and the members.
func (m *branch) AppendStruct(dst []byte) []byte {
	start := len(dst)
	dst = append(dst, 0)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = protocol.AppendFixed64(dst, m.Name)
	}
	if mask&0x2 != 0 {
		dst = protocol.AppendUint(dst, m.After)
	}
	return protocol.EndFrame(dst, start)
}

// ReadStruct is the inverse of AppendStruct.
func (m *branch) ReadStruct(r *protocol.Reader) {
	after := r.Enter()
	mask := r.Mask()
	*m = branch{}
	if mask&0x1 != 0 {
		m.Name = r.Fixed64()
	}
	if mask&0x2 != 0 {
		m.After = uint64(r.Uint(1<<64 - 1))
	}
	r.Leave(after)
}

// storedEvent is an Event. A PlayerJoin's Seat follows.
type storedEvent struct {
	Command   protocol.Command
	Client    uint64
	Serial    uint64
	Audience  uint8
	Text      string // The command as it was typed, if encoding it gives another text.
	Part      uint32
	Parts     uint32
	Silent    bool
	Cause     uint8
	Causer    string
	Changes   []protocol.Change
	More      bool
	Claim     bool
	Branch    uint64
	Revision  uint32 // The oldest revision of the format that reads it right.
	Skippable bool   // A release that cannot read it may pass over it.
	Absent    bool
	Held      []string
}

func (m *storedEvent) mask() (mask uint64) {
	mask |= protocol.Bit(m.Command != nil, 0x1)
	mask |= protocol.Bit(m.Client != 0, 0x2)
	mask |= protocol.Bit(m.Serial != 0, 0x4)
	mask |= protocol.Bit(m.Audience != 0, 0x8)
	mask |= protocol.Bit(len(m.Text) != 0, 0x10)
	mask |= protocol.Bit(m.Part != 0, 0x20)
	mask |= protocol.Bit(m.Parts != 0, 0x40)
	mask |= protocol.Bit(m.Silent, 0x80)
	mask |= protocol.Bit(m.Cause != 0, 0x100)
	mask |= protocol.Bit(len(m.Causer) != 0, 0x200)
	mask |= protocol.Bit(len(m.Changes) != 0, 0x400)
	mask |= protocol.Bit(m.More, 0x800)
	mask |= protocol.Bit(m.Claim, 0x1000)
	mask |= protocol.Bit(m.Branch != 0, 0x2000)
	mask |= protocol.Bit(m.Revision != 0, 0x4000)
	mask |= protocol.Bit(m.Skippable, 0x8000)
	mask |= protocol.Bit(m.Absent, 0x10000)
	mask |= protocol.Bit(len(m.Held) != 0, 0x20000)
	return mask
}

// ID implements Packet.
func (*storedEvent) ID() protocol.ID { return idStoredEvent }

// AppendFrame implements Packet.
func (m *storedEvent) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idStoredEvent)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = m.Command.AppendFrame(dst)
	}
	if mask&0x2 != 0 {
		dst = protocol.AppendFixed64(dst, m.Client)
	}
	if mask&0x4 != 0 {
		dst = protocol.AppendUint(dst, m.Serial)
	}
	if mask&0x8 != 0 {
		dst = protocol.AppendUint(dst, m.Audience)
	}
	if mask&0x10 != 0 {
		dst = protocol.AppendString(dst, m.Text)
	}
	if mask&0x20 != 0 {
		dst = protocol.AppendUint(dst, m.Part)
	}
	if mask&0x40 != 0 {
		dst = protocol.AppendUint(dst, m.Parts)
	}
	if mask&0x100 != 0 {
		dst = protocol.AppendUint(dst, m.Cause)
	}
	if mask&0x200 != 0 {
		dst = protocol.AppendString(dst, m.Causer)
	}
	if mask&0x400 != 0 {
		dst = protocol.AppendList(dst, m.Changes, func(dst []byte, v protocol.Change) []byte { return v.AppendStruct(dst) })
	}
	if mask&0x2000 != 0 {
		dst = protocol.AppendFixed64(dst, m.Branch)
	}
	if mask&0x4000 != 0 {
		dst = protocol.AppendUint(dst, m.Revision)
	}
	if mask&0x20000 != 0 {
		dst = protocol.AppendList(dst, m.Held, func(dst []byte, v string) []byte { return protocol.AppendString(dst, v) })
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *storedEvent) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("storedEvent")
}

func (m *storedEvent) read(r *protocol.Reader) {
	mask := r.Mask()
	old := *m
	*m = storedEvent{}
	if mask&0x1 != 0 {
		m.Command = r.Command()
	}
	if mask&0x2 != 0 {
		m.Client = r.Fixed64()
	}
	if mask&0x4 != 0 {
		m.Serial = uint64(r.Uint(1<<64 - 1))
	}
	if mask&0x8 != 0 {
		m.Audience = uint8(r.Uint(1<<8 - 1))
	}
	if mask&0x10 != 0 {
		m.Text = r.Str(old.Text)
	}
	if mask&0x20 != 0 {
		m.Part = uint32(r.Uint(1<<32 - 1))
	}
	if mask&0x40 != 0 {
		m.Parts = uint32(r.Uint(1<<32 - 1))
	}
	m.Silent = mask&0x80 != 0
	if mask&0x100 != 0 {
		m.Cause = uint8(r.Uint(1<<8 - 1))
	}
	if mask&0x200 != 0 {
		m.Causer = r.Str(old.Causer)
	}
	if mask&0x400 != 0 {
		m.Changes = protocol.ReadList(r, 2, 0, func() (v protocol.Change) { v.ReadStruct(r); return v })
	}
	m.More = mask&0x800 != 0
	m.Claim = mask&0x1000 != 0
	if mask&0x2000 != 0 {
		m.Branch = r.Fixed64()
	}
	if mask&0x4000 != 0 {
		m.Revision = uint32(r.Uint(1<<32 - 1))
	}
	m.Skippable = mask&0x8000 != 0
	m.Absent = mask&0x10000 != 0
	if mask&0x20000 != 0 {
		m.Held = protocol.ReadList(r, 1, 0, func() (v string) { v = r.Str(""); return v })
	}
}

// Seat is how a player is connected: all that a restarted server needs to carry on.
type Seat struct {
	Client   uint64
	Node     string
	Remote   string
	Protocol string // A label for people.
	Place    string // What no two players of one node can share, or empty.
	Roams    bool   // The client reconnects by itself, perhaps through another node.
	Notes    string // Whatever its peer wants to find again.
	Role     string // The role that its token claims.
	ForMap   bool   // Its token names this map.
}

func (m *Seat) mask() (mask uint64) {
	mask |= protocol.Bit(m.Client != 0, 0x1)
	mask |= protocol.Bit(len(m.Node) != 0, 0x2)
	mask |= protocol.Bit(len(m.Remote) != 0, 0x4)
	mask |= protocol.Bit(len(m.Protocol) != 0, 0x8)
	mask |= protocol.Bit(len(m.Place) != 0, 0x10)
	mask |= protocol.Bit(m.Roams, 0x20)
	mask |= protocol.Bit(len(m.Notes) != 0, 0x40)
	mask |= protocol.Bit(len(m.Role) != 0, 0x80)
	mask |= protocol.Bit(m.ForMap, 0x100)
	return mask
}

// ID implements Packet.
func (*Seat) ID() protocol.ID { return IDSeat }

// AppendFrame implements Packet.
func (m *Seat) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, IDSeat)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = protocol.AppendFixed64(dst, m.Client)
	}
	if mask&0x2 != 0 {
		dst = protocol.AppendString(dst, m.Node)
	}
	if mask&0x4 != 0 {
		dst = protocol.AppendString(dst, m.Remote)
	}
	if mask&0x8 != 0 {
		dst = protocol.AppendString(dst, m.Protocol)
	}
	if mask&0x10 != 0 {
		dst = protocol.AppendString(dst, m.Place)
	}
	if mask&0x40 != 0 {
		dst = protocol.AppendString(dst, m.Notes)
	}
	if mask&0x80 != 0 {
		dst = protocol.AppendString(dst, m.Role)
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Seat) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("Seat")
}

func (m *Seat) read(r *protocol.Reader) {
	mask := r.Mask()
	old := *m
	*m = Seat{}
	if mask&0x1 != 0 {
		m.Client = r.Fixed64()
	}
	if mask&0x2 != 0 {
		m.Node = r.Str(old.Node)
	}
	if mask&0x4 != 0 {
		m.Remote = r.Str(old.Remote)
	}
	if mask&0x8 != 0 {
		m.Protocol = r.Str(old.Protocol)
	}
	if mask&0x10 != 0 {
		m.Place = r.Str(old.Place)
	}
	m.Roams = mask&0x20 != 0
	if mask&0x40 != 0 {
		m.Notes = r.Str(old.Notes)
	}
	if mask&0x80 != 0 {
		m.Role = r.Str(old.Role)
	}
	m.ForMap = mask&0x100 != 0
}

// storedHead opens a snapshot. The other frames may come in any order.
type storedHead struct {
	Revision uint32
	Seq      uint64
	At       int64
	MadeHere bool
	Imported bool
	Cleared  storedStamp
	Branches []branch
}

func (m *storedHead) mask() (mask uint64) {
	mask |= protocol.Bit(m.Revision != 0, 0x1)
	mask |= protocol.Bit(m.Seq != 0, 0x2)
	mask |= protocol.Bit(m.At != 0, 0x4)
	mask |= protocol.Bit(m.MadeHere, 0x8)
	mask |= protocol.Bit(m.Imported, 0x10)
	mask |= protocol.Bit(!m.Cleared.IsZero(), 0x20)
	mask |= protocol.Bit(len(m.Branches) != 0, 0x40)
	return mask
}

// ID implements Packet.
func (*storedHead) ID() protocol.ID { return idStoredHead }

// AppendFrame implements Packet.
func (m *storedHead) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idStoredHead)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = protocol.AppendUint(dst, m.Revision)
	}
	if mask&0x2 != 0 {
		dst = protocol.AppendUint(dst, m.Seq)
	}
	if mask&0x4 != 0 {
		dst = protocol.AppendInt(dst, m.At)
	}
	if mask&0x20 != 0 {
		dst = m.Cleared.AppendStruct(dst)
	}
	if mask&0x40 != 0 {
		dst = protocol.AppendList(dst, m.Branches, func(dst []byte, v branch) []byte { return v.AppendStruct(dst) })
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *storedHead) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("storedHead")
}

func (m *storedHead) read(r *protocol.Reader) {
	mask := r.Mask()
	*m = storedHead{}
	if mask&0x1 != 0 {
		m.Revision = uint32(r.Uint(1<<32 - 1))
	}
	if mask&0x2 != 0 {
		m.Seq = uint64(r.Uint(1<<64 - 1))
	}
	if mask&0x4 != 0 {
		m.At = int64(r.Int(1<<64 - 1))
	}
	m.MadeHere = mask&0x8 != 0
	m.Imported = mask&0x10 != 0
	if mask&0x20 != 0 {
		m.Cleared.ReadStruct(r)
	}
	if mask&0x40 != 0 {
		m.Branches = protocol.ReadList(r, 2, 0, func() (v branch) { v.ReadStruct(r); return v })
	}
}

// storedObject is a scene.Object. They come in the order of change.
type storedObject struct {
	Object     string
	Model      protocol.Model
	Transform  storedTransform
	Created    storedStamp
	Moved      storedStamp
	Displaced  bool
	Placed     storedTransform
	Parent     string
	Properties []protocol.Property
	Edited     storedStamp
	Removed    storedStamp
	Deleted    bool
}

func (m *storedObject) mask() (mask uint64) {
	mask |= protocol.Bit(len(m.Object) != 0, 0x1)
	mask |= protocol.Bit(!m.Model.IsZero(), 0x2)
	mask |= protocol.Bit(!m.Transform.IsZero(), 0x4)
	mask |= protocol.Bit(!m.Created.IsZero(), 0x8)
	mask |= protocol.Bit(!m.Moved.IsZero(), 0x10)
	mask |= protocol.Bit(m.Displaced, 0x20)
	mask |= protocol.Bit(m.Displaced && !m.Placed.IsZero(), 0x40)
	mask |= protocol.Bit(len(m.Parent) != 0, 0x80)
	mask |= protocol.Bit(len(m.Properties) != 0, 0x100)
	mask |= protocol.Bit(!m.Edited.IsZero(), 0x200)
	mask |= protocol.Bit(!m.Removed.IsZero(), 0x400)
	mask |= protocol.Bit(m.Deleted, 0x800)
	return mask
}

// ID implements Packet.
func (*storedObject) ID() protocol.ID { return idStoredObject }

// AppendFrame implements Packet.
func (m *storedObject) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idStoredObject)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = protocol.AppendString(dst, m.Object)
	}
	if mask&0x2 != 0 {
		dst = m.Model.AppendStruct(dst)
	}
	if mask&0x4 != 0 {
		dst = m.Transform.AppendStruct(dst)
	}
	if mask&0x8 != 0 {
		dst = m.Created.AppendStruct(dst)
	}
	if mask&0x10 != 0 {
		dst = m.Moved.AppendStruct(dst)
	}
	if mask&0x40 != 0 {
		dst = m.Placed.AppendStruct(dst)
	}
	if mask&0x80 != 0 {
		dst = protocol.AppendString(dst, m.Parent)
	}
	if mask&0x100 != 0 {
		dst = protocol.AppendList(dst, m.Properties, func(dst []byte, v protocol.Property) []byte { return v.AppendStruct(dst) })
	}
	if mask&0x200 != 0 {
		dst = m.Edited.AppendStruct(dst)
	}
	if mask&0x400 != 0 {
		dst = m.Removed.AppendStruct(dst)
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *storedObject) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("storedObject")
}

func (m *storedObject) read(r *protocol.Reader) {
	mask := r.Mask()
	old := *m
	*m = storedObject{}
	if mask&0x1 != 0 {
		m.Object = r.Str(old.Object)
	}
	if mask&0x2 != 0 {
		m.Model.ReadStruct(r)
	}
	if mask&0x4 != 0 {
		m.Transform.ReadStruct(r)
	}
	if mask&0x8 != 0 {
		m.Created.ReadStruct(r)
	}
	if mask&0x10 != 0 {
		m.Moved.ReadStruct(r)
	}
	m.Displaced = mask&0x20 != 0
	if mask&0x40 != 0 {
		m.Placed.ReadStruct(r)
	}
	if mask&0x80 != 0 {
		m.Parent = r.Str(old.Parent)
	}
	if mask&0x100 != 0 {
		m.Properties = protocol.ReadList(r, 2, 0, func() (v protocol.Property) { v.ReadStruct(r); return v })
	}
	if mask&0x200 != 0 {
		m.Edited.ReadStruct(r)
	}
	if mask&0x400 != 0 {
		m.Removed.ReadStruct(r)
	}
	m.Deleted = mask&0x800 != 0
}

// storedPlayer is a Player. Its Seat follows at once.
type storedPlayer struct {
	Join protocol.Command
	Text string
	Seq  uint64
}

func (m *storedPlayer) mask() (mask uint64) {
	mask |= protocol.Bit(m.Join != nil, 0x1)
	mask |= protocol.Bit(len(m.Text) != 0, 0x2)
	mask |= protocol.Bit(m.Seq != 0, 0x4)
	return mask
}

// ID implements Packet.
func (*storedPlayer) ID() protocol.ID { return idStoredPlayer }

// AppendFrame implements Packet.
func (m *storedPlayer) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idStoredPlayer)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = m.Join.AppendFrame(dst)
	}
	if mask&0x2 != 0 {
		dst = protocol.AppendString(dst, m.Text)
	}
	if mask&0x4 != 0 {
		dst = protocol.AppendUint(dst, m.Seq)
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *storedPlayer) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("storedPlayer")
}

func (m *storedPlayer) read(r *protocol.Reader) {
	mask := r.Mask()
	old := *m
	*m = storedPlayer{}
	if mask&0x1 != 0 {
		m.Join = r.Command()
	}
	if mask&0x2 != 0 {
		m.Text = r.Str(old.Text)
	}
	if mask&0x4 != 0 {
		m.Seq = uint64(r.Uint(1<<64 - 1))
	}
}

// storedLock is a lock.Lock.
type storedLock struct {
	Object  string
	User    string
	Touched int64
}

func (m *storedLock) mask() (mask uint64) {
	mask |= protocol.Bit(len(m.Object) != 0, 0x1)
	mask |= protocol.Bit(len(m.User) != 0, 0x2)
	mask |= protocol.Bit(m.Touched != 0, 0x4)
	return mask
}

// ID implements Packet.
func (*storedLock) ID() protocol.ID { return idStoredLock }

// AppendFrame implements Packet.
func (m *storedLock) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idStoredLock)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = protocol.AppendString(dst, m.Object)
	}
	if mask&0x2 != 0 {
		dst = protocol.AppendString(dst, m.User)
	}
	if mask&0x4 != 0 {
		dst = protocol.AppendInt(dst, m.Touched)
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *storedLock) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("storedLock")
}

func (m *storedLock) read(r *protocol.Reader) {
	mask := r.Mask()
	old := *m
	*m = storedLock{}
	if mask&0x1 != 0 {
		m.Object = r.Str(old.Object)
	}
	if mask&0x2 != 0 {
		m.User = r.Str(old.User)
	}
	if mask&0x4 != 0 {
		m.Touched = int64(r.Int(1<<64 - 1))
	}
}

// LastRequest is how far one client's requests have been logged.
type LastRequest struct {
	Client      uint64
	Serial      uint64
	At          int64
	MovesFollow bool
	Gaps        []uint64 // Pairs of logged serials, between which any request was refused.
	Seq         uint64   // The position of one in the server's name, which is the answer to its repeat.
}

func (m *LastRequest) mask() (mask uint64) {
	mask |= protocol.Bit(m.Client != 0, 0x1)
	mask |= protocol.Bit(m.Serial != 0, 0x2)
	mask |= protocol.Bit(m.At != 0, 0x4)
	mask |= protocol.Bit(m.MovesFollow, 0x8)
	mask |= protocol.Bit(len(m.Gaps) != 0, 0x10)
	mask |= protocol.Bit(m.Seq != 0, 0x20)
	return mask
}

// ID implements Packet.
func (*LastRequest) ID() protocol.ID { return IDLastRequest }

// AppendFrame implements Packet.
func (m *LastRequest) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, IDLastRequest)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = protocol.AppendFixed64(dst, m.Client)
	}
	if mask&0x2 != 0 {
		dst = protocol.AppendUint(dst, m.Serial)
	}
	if mask&0x4 != 0 {
		dst = protocol.AppendInt(dst, m.At)
	}
	if mask&0x10 != 0 {
		dst = protocol.AppendList(dst, m.Gaps, func(dst []byte, v uint64) []byte { return protocol.AppendUint(dst, v) })
	}
	if mask&0x20 != 0 {
		dst = protocol.AppendUint(dst, m.Seq)
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *LastRequest) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("LastRequest")
}

func (m *LastRequest) read(r *protocol.Reader) {
	mask := r.Mask()
	*m = LastRequest{}
	if mask&0x1 != 0 {
		m.Client = r.Fixed64()
	}
	if mask&0x2 != 0 {
		m.Serial = uint64(r.Uint(1<<64 - 1))
	}
	if mask&0x4 != 0 {
		m.At = int64(r.Int(1<<64 - 1))
	}
	m.MovesFollow = mask&0x8 != 0
	if mask&0x10 != 0 {
		m.Gaps = protocol.ReadList(r, 1, 0, func() (v uint64) { v = uint64(r.Uint(1<<64 - 1)); return v })
	}
	if mask&0x20 != 0 {
		m.Seq = uint64(r.Uint(1<<64 - 1))
	}
}

// storedSteps is an undo.Saved. A storedStep follows for each of its steps.
type storedSteps struct {
	User    string
	UsedAt  int64
	Open    bool
	Gesture bool
	Label   string
	Moving  string
}

func (m *storedSteps) mask() (mask uint64) {
	mask |= protocol.Bit(len(m.User) != 0, 0x1)
	mask |= protocol.Bit(m.UsedAt != 0, 0x2)
	mask |= protocol.Bit(m.Open, 0x4)
	mask |= protocol.Bit(m.Gesture, 0x8)
	mask |= protocol.Bit(len(m.Label) != 0, 0x10)
	mask |= protocol.Bit(len(m.Moving) != 0, 0x20)
	return mask
}

// ID implements Packet.
func (*storedSteps) ID() protocol.ID { return idStoredSteps }

// AppendFrame implements Packet.
func (m *storedSteps) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idStoredSteps)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = protocol.AppendString(dst, m.User)
	}
	if mask&0x2 != 0 {
		dst = protocol.AppendInt(dst, m.UsedAt)
	}
	if mask&0x10 != 0 {
		dst = protocol.AppendString(dst, m.Label)
	}
	if mask&0x20 != 0 {
		dst = protocol.AppendString(dst, m.Moving)
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *storedSteps) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("storedSteps")
}

func (m *storedSteps) read(r *protocol.Reader) {
	mask := r.Mask()
	old := *m
	*m = storedSteps{}
	if mask&0x1 != 0 {
		m.User = r.Str(old.User)
	}
	if mask&0x2 != 0 {
		m.UsedAt = int64(r.Int(1<<64 - 1))
	}
	m.Open = mask&0x4 != 0
	m.Gesture = mask&0x8 != 0
	if mask&0x10 != 0 {
		m.Label = r.Str(old.Label)
	}
	if mask&0x20 != 0 {
		m.Moving = r.Str(old.Moving)
	}
}

// storedStep is an undo.Packed, or a piece of one.
type storedStep struct {
	Packed    []byte
	Redo      bool
	Continues bool // It belongs to the piece before it.
}

func (m *storedStep) mask() (mask uint64) {
	mask |= protocol.Bit(len(m.Packed) != 0, 0x1)
	mask |= protocol.Bit(m.Redo, 0x2)
	mask |= protocol.Bit(m.Continues, 0x4)
	return mask
}

// ID implements Packet.
func (*storedStep) ID() protocol.ID { return idStoredStep }

// AppendFrame implements Packet.
func (m *storedStep) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idStoredStep)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = protocol.AppendBytes(dst, m.Packed)
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *storedStep) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("storedStep")
}

func (m *storedStep) read(r *protocol.Reader) {
	mask := r.Mask()
	*m = storedStep{}
	if mask&0x1 != 0 {
		m.Packed = r.Bytes()
	}
	m.Redo = mask&0x2 != 0
	m.Continues = mask&0x4 != 0
}

// storedDrag is the newest frame of an open drag.
type storedDrag struct {
	Frame protocol.Command
}

func (m *storedDrag) mask() (mask uint64) {
	mask |= protocol.Bit(m.Frame != nil, 0x1)
	return mask
}

// ID implements Packet.
func (*storedDrag) ID() protocol.ID { return idStoredDrag }

// AppendFrame implements Packet.
func (m *storedDrag) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idStoredDrag)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = m.Frame.AppendFrame(dst)
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *storedDrag) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("storedDrag")
}

func (m *storedDrag) read(r *protocol.Reader) {
	mask := r.Mask()
	*m = storedDrag{}
	if mask&0x1 != 0 {
		m.Frame = r.Command()
	}
}

// endedDrag is a user's last drag that has ended.
type endedDrag struct {
	User   string
	Number uint32
	At     int64
}

func (m *endedDrag) mask() (mask uint64) {
	mask |= protocol.Bit(len(m.User) != 0, 0x1)
	mask |= protocol.Bit(m.Number != 0, 0x2)
	mask |= protocol.Bit(m.At != 0, 0x4)
	return mask
}

// ID implements Packet.
func (*endedDrag) ID() protocol.ID { return idEndedDrag }

// AppendFrame implements Packet.
func (m *endedDrag) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idEndedDrag)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = protocol.AppendString(dst, m.User)
	}
	if mask&0x2 != 0 {
		dst = protocol.AppendUint(dst, m.Number)
	}
	if mask&0x4 != 0 {
		dst = protocol.AppendInt(dst, m.At)
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *endedDrag) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("endedDrag")
}

func (m *endedDrag) read(r *protocol.Reader) {
	mask := r.Mask()
	old := *m
	*m = endedDrag{}
	if mask&0x1 != 0 {
		m.User = r.Str(old.User)
	}
	if mask&0x2 != 0 {
		m.Number = uint32(r.Uint(1<<32 - 1))
	}
	if mask&0x4 != 0 {
		m.At = int64(r.Int(1<<64 - 1))
	}
}

// Absence is a player who fell silent, and whose client may come back.
type Absence struct {
	User   string
	Client uint64
	Seq    uint64 // The position of its leave.
	At     int64
	Held   []string // The objects that it had locked, sorted.
}

func (m *Absence) mask() (mask uint64) {
	mask |= protocol.Bit(len(m.User) != 0, 0x1)
	mask |= protocol.Bit(m.Client != 0, 0x2)
	mask |= protocol.Bit(m.Seq != 0, 0x4)
	mask |= protocol.Bit(m.At != 0, 0x8)
	mask |= protocol.Bit(len(m.Held) != 0, 0x10)
	return mask
}

// ID implements Packet.
func (*Absence) ID() protocol.ID { return IDAbsence }

// AppendFrame implements Packet.
func (m *Absence) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, IDAbsence)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = protocol.AppendString(dst, m.User)
	}
	if mask&0x2 != 0 {
		dst = protocol.AppendFixed64(dst, m.Client)
	}
	if mask&0x4 != 0 {
		dst = protocol.AppendUint(dst, m.Seq)
	}
	if mask&0x8 != 0 {
		dst = protocol.AppendInt(dst, m.At)
	}
	if mask&0x10 != 0 {
		dst = protocol.AppendList(dst, m.Held, func(dst []byte, v string) []byte { return protocol.AppendString(dst, v) })
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Absence) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("Absence")
}

func (m *Absence) read(r *protocol.Reader) {
	mask := r.Mask()
	old := *m
	*m = Absence{}
	if mask&0x1 != 0 {
		m.User = r.Str(old.User)
	}
	if mask&0x2 != 0 {
		m.Client = r.Fixed64()
	}
	if mask&0x4 != 0 {
		m.Seq = uint64(r.Uint(1<<64 - 1))
	}
	if mask&0x8 != 0 {
		m.At = int64(r.Int(1<<64 - 1))
	}
	if mask&0x10 != 0 {
		m.Held = protocol.ReadList(r, 1, 0, func() (v string) { v = r.Str(""); return v })
	}
}

// storedEnd closes a snapshot, so that a truncated one is noticed.
type storedEnd struct {
}

func (m *storedEnd) mask() (mask uint64) {
	return mask
}

// ID implements Packet.
func (*storedEnd) ID() protocol.ID { return idStoredEnd }

// AppendFrame implements Packet.
func (m *storedEnd) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idStoredEnd)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *storedEnd) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("storedEnd")
}

func (m *storedEnd) read(r *protocol.Reader) {
	r.Mask()
	*m = storedEnd{}
}

// storedAccess is an Access that is Managed. Its roles and bans have frames of their own.
type storedAccess struct {
	Private bool
	Deleted bool
}

func (m *storedAccess) mask() (mask uint64) {
	mask |= protocol.Bit(m.Private, 0x1)
	mask |= protocol.Bit(m.Deleted, 0x2)
	return mask
}

// ID implements Packet.
func (*storedAccess) ID() protocol.ID { return idStoredAccess }

// AppendFrame implements Packet.
func (m *storedAccess) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idStoredAccess)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *storedAccess) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("storedAccess")
}

func (m *storedAccess) read(r *protocol.Reader) {
	mask := r.Mask()
	*m = storedAccess{}
	m.Private = mask&0x1 != 0
	m.Deleted = mask&0x2 != 0
}

// storedRole is a role that a user was given.
type storedRole struct {
	User string
	Role protocol.Role
}

func (m *storedRole) mask() (mask uint64) {
	mask |= protocol.Bit(len(m.User) != 0, 0x1)
	mask |= protocol.Bit(m.Role != 0, 0x2)
	return mask
}

// ID implements Packet.
func (*storedRole) ID() protocol.ID { return idStoredRole }

// AppendFrame implements Packet.
func (m *storedRole) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idStoredRole)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = protocol.AppendString(dst, m.User)
	}
	if mask&0x2 != 0 {
		dst = protocol.AppendUint(dst, m.Role)
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *storedRole) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("storedRole")
}

func (m *storedRole) read(r *protocol.Reader) {
	mask := r.Mask()
	old := *m
	*m = storedRole{}
	if mask&0x1 != 0 {
		m.User = r.Str(old.User)
	}
	if mask&0x2 != 0 {
		m.Role = protocol.Role(r.Uint(1<<32 - 1))
	}
}

// Ban keeps a user out.
type Ban struct {
	User   string
	Until  int64 // Unix milliseconds, or zero for no end.
	Reason string
}

func (m *Ban) mask() (mask uint64) {
	mask |= protocol.Bit(len(m.User) != 0, 0x1)
	mask |= protocol.Bit(m.Until != 0, 0x2)
	mask |= protocol.Bit(len(m.Reason) != 0, 0x4)
	return mask
}

// ID implements Packet.
func (*Ban) ID() protocol.ID { return IDBan }

// AppendFrame implements Packet.
func (m *Ban) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, IDBan)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = protocol.AppendString(dst, m.User)
	}
	if mask&0x2 != 0 {
		dst = protocol.AppendInt(dst, m.Until)
	}
	if mask&0x4 != 0 {
		dst = protocol.AppendString(dst, m.Reason)
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Ban) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("Ban")
}

func (m *Ban) read(r *protocol.Reader) {
	mask := r.Mask()
	old := *m
	*m = Ban{}
	if mask&0x1 != 0 {
		m.User = r.Str(old.User)
	}
	if mask&0x2 != 0 {
		m.Until = int64(r.Int(1<<64 - 1))
	}
	if mask&0x4 != 0 {
		m.Reason = r.Str(old.Reason)
	}
}

// sentEvent is what a store.Record adds to a stored event, which follows.
type sentEvent struct {
	Seq uint64
	At  int64
}

func (m *sentEvent) mask() (mask uint64) {
	mask |= protocol.Bit(m.Seq != 0, 0x1)
	mask |= protocol.Bit(m.At != 0, 0x2)
	return mask
}

// ID implements Packet.
func (*sentEvent) ID() protocol.ID { return idSentEvent }

// AppendFrame implements Packet.
func (m *sentEvent) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idSentEvent)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = protocol.AppendUint(dst, m.Seq)
	}
	if mask&0x2 != 0 {
		dst = protocol.AppendInt(dst, m.At)
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *sentEvent) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("sentEvent")
}

func (m *sentEvent) read(r *protocol.Reader) {
	mask := r.Mask()
	*m = sentEvent{}
	if mask&0x1 != 0 {
		m.Seq = uint64(r.Uint(1<<64 - 1))
	}
	if mask&0x2 != 0 {
		m.At = int64(r.Int(1<<64 - 1))
	}
}
