package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
)

const (
	// MaxFrame is the most that a frame's size can say.
	MaxFrame = math.MaxUint16

	frameHead = 4 // size and id
)

// ErrFrameSize means that a frame's size cannot be true, so nothing after it can be read.
var ErrFrameSize = errors.New("the size of a frame is out of range")

// BeginFrame appends the head of a frame, whose size EndFrame fills in.
func BeginFrame(dst []byte, id ID) []byte {
	return append(dst, 0, 0, byte(id), byte(id>>8))
}

// EndFrame finishes the frame that begins at dst[start], and panics if it exceeds MaxFrame.
// That also catches every length or count that did not fit its 16 bits.
func EndFrame(dst []byte, start int) []byte {
	size := len(dst) - start
	if size > MaxFrame {
		panic(oversize(size))
	}
	binary.LittleEndian.PutUint16(dst[start:], uint16(size))
	return dst
}

type oversize int

func (n oversize) Error() string {
	return fmt.Sprintf("protocol: a frame of %d bytes exceeds the limit of %d", int(n), MaxFrame)
}

// NextFrame splits the first frame off buf. It returns io.EOF at the end or at padding.
func NextFrame(buf []byte) (id ID, body, rest []byte, err error) {
	if len(buf) == 0 || len(buf) == 1 && buf[0] == 0 {
		return 0, nil, nil, io.EOF
	}
	if len(buf) == 1 {
		return 0, nil, nil, ErrFrameSize
	}
	size := int(binary.LittleEndian.Uint16(buf))
	if size == 0 {
		return 0, nil, nil, io.EOF
	}
	if size < frameHead || size > len(buf) {
		return 0, nil, nil, ErrFrameSize
	}
	return ID(binary.LittleEndian.Uint16(buf[2:])), buf[frameHead:size:size], buf[size:], nil
}
