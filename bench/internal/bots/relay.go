package bots

import (
	"encoding/binary"
	"math"
	"time"

	"github.com/mapweave/mapweave/internal/load"
	"github.com/mapweave/mapweave/protocol"
)

const poseSize = 32

type (
	textRelay   struct{ base }
	binaryRelay struct{ base }
)

func joinRelay(seat *load.Seat) (base, error) {
	b, err := connect(seat, "udp")
	seat.Write([]byte(seat.Map))
	return b, err
}

// TextRelay plays against "relay text".
func TextRelay(seat *load.Seat) (load.Bot, error) {
	b, err := joinRelay(seat)
	return &textRelay{b}, err
}

func (b *textRelay) Move(now time.Time, position, rotation protocol.Vector) {
	b.Write(b.textMove(now, position, rotation))
}

func (b *textRelay) Receive(_ time.Time, data []byte) {
	b.ready = true
	b.HeardText(data)
}

// BinaryRelay plays against "relay binary".
func BinaryRelay(seat *load.Seat) (load.Bot, error) {
	b, err := joinRelay(seat)
	return &binaryRelay{b}, err
}

func (b *binaryRelay) Move(_ time.Time, position, rotation protocol.Vector) {
	b.scratch = protocol.AppendVector(protocol.AppendVector(binary.LittleEndian.AppendUint64(b.scratch[:0], uint64(b.Index)), position), rotation)
	b.Write(b.scratch)
}

func (b *binaryRelay) Receive(_ time.Time, data []byte) {
	for b.ready = true; b.Observes() && len(data) >= poseSize; data = data[poseSize:] {
		b.Heard(int(binary.LittleEndian.Uint64(data)), vectorAt(data[8:]), vectorAt(data[20:]))
	}
}

func vectorAt(data []byte) protocol.Vector {
	return protocol.Vector{X: floatAt(data), Y: floatAt(data[4:]), Z: floatAt(data[8:])}
}

func floatAt(data []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(data)) }
