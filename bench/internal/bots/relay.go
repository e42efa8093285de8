package bots

import (
	"bytes"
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
	b.Heard(load.TextMark(bytes.TrimSuffix(data, []byte(";s"))))
}

// BinaryRelay plays against "relay binary".
func BinaryRelay(seat *load.Seat) (load.Bot, error) {
	b, err := joinRelay(seat)
	return &binaryRelay{b}, err
}

func (b *binaryRelay) Move(_ time.Time, position, rotation protocol.Vector) {
	var head [poseSize - 24]byte // as long as that of a Pose frame
	b.scratch = protocol.AppendVector(protocol.AppendVector(append(b.scratch[:0], head[:]...), position), rotation)
	b.Write(b.scratch)
}

func (b *binaryRelay) Receive(_ time.Time, data []byte) {
	for b.ready = true; len(data) >= poseSize; data = data[poseSize:] {
		b.Heard(load.BinaryMark(data[:poseSize]))
	}
}
