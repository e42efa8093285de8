// Code generated from stored.xml by internal/gen. DO NOT EDIT.

package history

import "github.com/mapweave/mapweave/protocol"

// The ids of the frames.
const (
	idSummary     protocol.ID = 1
	idStoredPart  protocol.ID = 2
	idStoredSteps protocol.ID = 3
)

func newPacket(id protocol.ID) protocol.Packet {
	switch id {
	case idSummary:
		return new(summary)
	case idStoredPart:
		return new(storedPart)
	case idStoredSteps:
		return new(storedSteps)
	}
	return &protocol.Unknown{Frame: id}
}

// decode reads a frame's body, and gives an *Unknown for an unknown id. It does not validate.
func decode(id protocol.ID, body []byte) (protocol.Packet, error) {
	p := newPacket(id)
	if _, unknown := p.(*protocol.Unknown); unknown {
		return p, nil // ids here say nothing of a header
	}
	if err := p.Decode(body); err != nil {
		return nil, err
	}
	return p, nil
}

// blob names a value that is cut into documents.
type blob struct {
	Pieces uint32
	Sum    uint32
}

func (m *blob) mask() (mask uint64) {
	mask |= protocol.Bit(m.Pieces != 0, 0x1)
	mask |= protocol.Bit(m.Sum != 0, 0x2)
	return mask
}

// IsZero says whether no member would be written.
func (m *blob) IsZero() bool { return m.mask() == 0 }

// AppendStruct appends the size, the mask and the members.
func (m *blob) AppendStruct(dst []byte) []byte {
	start := len(dst)
	dst = append(dst, 0)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = protocol.AppendUint(dst, m.Pieces)
	}
	if mask&0x2 != 0 {
		dst = protocol.AppendFixed32(dst, m.Sum)
	}
	return protocol.EndFrame(dst, start)
}

// ReadStruct is the inverse of AppendStruct.
func (m *blob) ReadStruct(r *protocol.Reader) {
	after := r.Enter()
	mask := r.Mask()
	*m = blob{}
	if mask&0x1 != 0 {
		m.Pieces = uint32(r.Uint(1<<32 - 1))
	}
	if mask&0x2 != 0 {
		m.Sum = r.Fixed32()
	}
	r.Leave(after)
}

// summary is what is known of the records after From and up to To without reading their lines.
type summary struct {
	From      uint64
	To        uint64
	FirstAt   int64
	LastAt    int64
	Earliest  int64 // It and Latest differ from those only if the clock went back.
	Latest    int64
	Weight    uint64 // Its edits.
	Full      bool
	Words     []byte   // A bloom.
	Continued []uint64 // The Begin of each line that began in an earlier stretch.
	Lines     blob
	Steps     blob
}

func (m *summary) mask() (mask uint64) {
	mask |= protocol.Bit(m.From != 0, 0x1)
	mask |= protocol.Bit(m.To != 0, 0x2)
	mask |= protocol.Bit(m.FirstAt != 0, 0x4)
	mask |= protocol.Bit(m.LastAt != 0, 0x8)
	mask |= protocol.Bit(m.Earliest != 0, 0x10)
	mask |= protocol.Bit(m.Latest != 0, 0x20)
	mask |= protocol.Bit(m.Weight != 0, 0x40)
	mask |= protocol.Bit(m.Full, 0x80)
	mask |= protocol.Bit(len(m.Words) != 0, 0x100)
	mask |= protocol.Bit(len(m.Continued) != 0, 0x200)
	mask |= protocol.Bit(!m.Lines.IsZero(), 0x400)
	mask |= protocol.Bit(!m.Steps.IsZero(), 0x800)
	return mask
}

// ID implements Packet.
func (*summary) ID() protocol.ID { return idSummary }

// AppendFrame implements Packet.
func (m *summary) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idSummary)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = protocol.AppendUint(dst, m.From)
	}
	if mask&0x2 != 0 {
		dst = protocol.AppendUint(dst, m.To)
	}
	if mask&0x4 != 0 {
		dst = protocol.AppendInt(dst, m.FirstAt)
	}
	if mask&0x8 != 0 {
		dst = protocol.AppendInt(dst, m.LastAt)
	}
	if mask&0x10 != 0 {
		dst = protocol.AppendInt(dst, m.Earliest)
	}
	if mask&0x20 != 0 {
		dst = protocol.AppendInt(dst, m.Latest)
	}
	if mask&0x40 != 0 {
		dst = protocol.AppendUint(dst, m.Weight)
	}
	if mask&0x100 != 0 {
		dst = protocol.AppendBytes(dst, m.Words)
	}
	if mask&0x200 != 0 {
		dst = protocol.AppendList(dst, m.Continued, func(dst []byte, v uint64) []byte { return protocol.AppendUint(dst, v) })
	}
	if mask&0x400 != 0 {
		dst = m.Lines.AppendStruct(dst)
	}
	if mask&0x800 != 0 {
		dst = m.Steps.AppendStruct(dst)
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *summary) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("summary")
}

func (m *summary) read(r *protocol.Reader) {
	mask := r.Mask()
	*m = summary{}
	if mask&0x1 != 0 {
		m.From = uint64(r.Uint(1<<64 - 1))
	}
	if mask&0x2 != 0 {
		m.To = uint64(r.Uint(1<<64 - 1))
	}
	if mask&0x4 != 0 {
		m.FirstAt = int64(r.Int(1<<64 - 1))
	}
	if mask&0x8 != 0 {
		m.LastAt = int64(r.Int(1<<64 - 1))
	}
	if mask&0x10 != 0 {
		m.Earliest = int64(r.Int(1<<64 - 1))
	}
	if mask&0x20 != 0 {
		m.Latest = int64(r.Int(1<<64 - 1))
	}
	if mask&0x40 != 0 {
		m.Weight = uint64(r.Uint(1<<64 - 1))
	}
	m.Full = mask&0x80 != 0
	if mask&0x100 != 0 {
		m.Words = r.Bytes()
	}
	if mask&0x200 != 0 {
		m.Continued = protocol.ReadList(r, 1, 0, func() (v uint64) { v = uint64(r.Uint(1<<64 - 1)); return v })
	}
	if mask&0x400 != 0 {
		m.Lines.ReadStruct(r)
	}
	if mask&0x800 != 0 {
		m.Steps.ReadStruct(r)
	}
}

// storedPart is a part. Its numbers are differences, which are mostly small or zero.
type storedPart struct {
	End       int64 // Less that of the part before it, as is At.
	At        int64
	User      string
	Action    string
	Things    string
	StepBytes uint64
	Objects   uint64
	Count     uint64
	Target    string // Its Object, if that is a user.
	Label     string
	Begin     int64 // Less End, as are the next two.
	FirstSeq  int64
	Seq       int64
	Kinds     []string // Absent if it is only the action.
	Open      uint8
	Carried   bool // It is in lines.Open.
}

func (m *storedPart) mask() (mask uint64) {
	mask |= protocol.Bit(m.End != 0, 0x1)
	mask |= protocol.Bit(m.At != 0, 0x2)
	mask |= protocol.Bit(len(m.User) != 0, 0x4)
	mask |= protocol.Bit(len(m.Action) != 0, 0x8)
	mask |= protocol.Bit(len(m.Things) != 0, 0x10)
	mask |= protocol.Bit(m.StepBytes != 0, 0x20)
	mask |= protocol.Bit(m.Objects != 0, 0x40)
	mask |= protocol.Bit(m.Count != 0, 0x80)
	mask |= protocol.Bit(len(m.Target) != 0, 0x100)
	mask |= protocol.Bit(len(m.Label) != 0, 0x200)
	mask |= protocol.Bit(m.Begin != 0, 0x400)
	mask |= protocol.Bit(m.FirstSeq != 0, 0x800)
	mask |= protocol.Bit(m.Seq != 0, 0x1000)
	mask |= protocol.Bit(len(m.Kinds) != 0, 0x2000)
	mask |= protocol.Bit(m.Open != 0, 0x4000)
	mask |= protocol.Bit(m.Carried, 0x8000)
	return mask
}

// ID implements Packet.
func (*storedPart) ID() protocol.ID { return idStoredPart }

// AppendFrame implements Packet.
func (m *storedPart) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idStoredPart)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = protocol.AppendInt(dst, m.End)
	}
	if mask&0x2 != 0 {
		dst = protocol.AppendInt(dst, m.At)
	}
	if mask&0x4 != 0 {
		dst = protocol.AppendString(dst, m.User)
	}
	if mask&0x8 != 0 {
		dst = protocol.AppendString(dst, m.Action)
	}
	if mask&0x10 != 0 {
		dst = protocol.AppendString(dst, m.Things)
	}
	if mask&0x20 != 0 {
		dst = protocol.AppendUint(dst, m.StepBytes)
	}
	if mask&0x40 != 0 {
		dst = protocol.AppendUint(dst, m.Objects)
	}
	if mask&0x80 != 0 {
		dst = protocol.AppendUint(dst, m.Count)
	}
	if mask&0x100 != 0 {
		dst = protocol.AppendString(dst, m.Target)
	}
	if mask&0x200 != 0 {
		dst = protocol.AppendString(dst, m.Label)
	}
	if mask&0x400 != 0 {
		dst = protocol.AppendInt(dst, m.Begin)
	}
	if mask&0x800 != 0 {
		dst = protocol.AppendInt(dst, m.FirstSeq)
	}
	if mask&0x1000 != 0 {
		dst = protocol.AppendInt(dst, m.Seq)
	}
	if mask&0x2000 != 0 {
		dst = protocol.AppendList(dst, m.Kinds, func(dst []byte, v string) []byte { return protocol.AppendString(dst, v) })
	}
	if mask&0x4000 != 0 {
		dst = protocol.AppendUint(dst, m.Open)
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *storedPart) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("storedPart")
}

func (m *storedPart) read(r *protocol.Reader) {
	mask := r.Mask()
	old := *m
	*m = storedPart{}
	if mask&0x1 != 0 {
		m.End = int64(r.Int(1<<64 - 1))
	}
	if mask&0x2 != 0 {
		m.At = int64(r.Int(1<<64 - 1))
	}
	if mask&0x4 != 0 {
		m.User = r.Str(old.User)
	}
	if mask&0x8 != 0 {
		m.Action = r.Str(old.Action)
	}
	if mask&0x10 != 0 {
		m.Things = r.Str(old.Things)
	}
	if mask&0x20 != 0 {
		m.StepBytes = uint64(r.Uint(1<<64 - 1))
	}
	if mask&0x40 != 0 {
		m.Objects = uint64(r.Uint(1<<64 - 1))
	}
	if mask&0x80 != 0 {
		m.Count = uint64(r.Uint(1<<64 - 1))
	}
	if mask&0x100 != 0 {
		m.Target = r.Str(old.Target)
	}
	if mask&0x200 != 0 {
		m.Label = r.Str(old.Label)
	}
	if mask&0x400 != 0 {
		m.Begin = int64(r.Int(1<<64 - 1))
	}
	if mask&0x800 != 0 {
		m.FirstSeq = int64(r.Int(1<<64 - 1))
	}
	if mask&0x1000 != 0 {
		m.Seq = int64(r.Int(1<<64 - 1))
	}
	if mask&0x2000 != 0 {
		m.Kinds = protocol.ReadList(r, 1, 0, func() (v string) { v = r.Str(""); return v })
	}
	if mask&0x4000 != 0 {
		m.Open = uint8(r.Uint(1<<8 - 1))
	}
	m.Carried = mask&0x8000 != 0
}

// storedSteps comes before one user's steps.
type storedSteps struct {
	User  string
	Bytes uint64
}

func (m *storedSteps) mask() (mask uint64) {
	mask |= protocol.Bit(len(m.User) != 0, 0x1)
	mask |= protocol.Bit(m.Bytes != 0, 0x2)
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
		dst = protocol.AppendUint(dst, m.Bytes)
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
		m.Bytes = uint64(r.Uint(1<<64 - 1))
	}
}
