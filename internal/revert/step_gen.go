// Code generated from step.xml by internal/gen. DO NOT EDIT.

package revert

import "github.com/mapweave/mapweave/protocol"

// The ids of the frames.
const (
	idStep protocol.ID = 1
)

func newPacket(id protocol.ID) protocol.Packet {
	switch id {
	case idStep:
		return new(step)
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

// step is one change to one object, and its reverse.
type step struct {
	Done       protocol.Change // An update also has the model and the parent that it left.
	Deletion   uint64          // Its position if it is a deletion, or that of the one which a creation followed.
	Reversible bool
	Undone     protocol.Change
}

func (m *step) mask() (mask uint64) {
	mask |= protocol.Bit(!m.Done.IsZero(), 0x1)
	mask |= protocol.Bit(m.Deletion != 0, 0x2)
	mask |= protocol.Bit(m.Reversible, 0x4)
	mask |= protocol.Bit(m.Reversible && !m.Undone.IsZero(), 0x8)
	return mask
}

// ID implements Packet.
func (*step) ID() protocol.ID { return idStep }

// AppendFrame implements Packet.
func (m *step) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = protocol.BeginFrame(dst, idStep)
	mask := m.mask()
	dst = protocol.AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = m.Done.AppendStruct(dst)
	}
	if mask&0x2 != 0 {
		dst = protocol.AppendUint(dst, m.Deletion)
	}
	if mask&0x8 != 0 {
		dst = m.Undone.AppendStruct(dst)
	}
	return protocol.EndFrame(dst, start)
}

// Decode implements Packet.
func (m *step) Decode(body []byte) error {
	r := protocol.NewReader(body)
	m.read(&r)
	return r.End("step")
}

func (m *step) read(r *protocol.Reader) {
	mask := r.Mask()
	*m = step{}
	if mask&0x1 != 0 {
		m.Done.ReadStruct(r)
	}
	if mask&0x2 != 0 {
		m.Deletion = uint64(r.Uint(1<<64 - 1))
	}
	m.Reversible = mask&0x4 != 0
	if mask&0x8 != 0 {
		m.Undone.ReadStruct(r)
	}
}
