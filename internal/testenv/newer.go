package testenv

import (
	"encoding/binary"

	"github.com/mapweave/mapweave/protocol"
)

// WithNewMember encodes the packet as a later release might, whose schema gives it a string at the end.
func WithNewMember(packet protocol.Packet) []byte {
	const newMember = 1 << 31
	id, body, _, _ := protocol.NextFrame(packet.AppendFrame(nil))
	mask, width := binary.Uvarint(body)
	frame := append(binary.AppendUvarint(protocol.BeginFrame(nil, id), mask|newMember), body[width:]...)
	return protocol.EndFrame(protocol.AppendString(frame, "from a later release"), 0)
}
