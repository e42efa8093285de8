package protocol

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
)

const (
	// MaxFrame is the most bytes in any frame, its size included. A connection has a lower limit.
	MaxFrame = 64 << 20

	maxSizeBytes = 4 // of the varint that holds MaxFrame
)

var (
	// ErrFrameSize means that a frame's size cannot be true, so nothing after it can be read.
	ErrFrameSize = errors.New("the size of a frame is out of range")

	errFrameID = errors.New("the id of a frame is out of range")
)

// BeginFrame appends the head of a frame, whose size EndFrame fills in. The mask comes next.
func BeginFrame(dst []byte, id ID) []byte { return AppendUint(append(dst, 0), id) }

// EndFrame finishes the frame or struct whose size was left one byte at dst[start]. It panics past MaxFrame.
func EndFrame(dst []byte, start int) []byte {
	if size := len(dst) - start - 1; size < 0x80 {
		dst[start] = byte(size)
		return dst
	}
	return widenSize(dst, start)
}

func widenSize(dst []byte, start int) []byte {
	var buf [binary.MaxVarintLen64]byte
	size := len(dst) - start - 1
	width := binary.PutUvarint(buf[:], uint64(size))
	if width+size > MaxFrame {
		panic(oversize(width + size))
	}
	dst = append(dst, buf[1:width]...)
	copy(dst[start+width:], dst[start+1:])
	copy(dst[start:], buf[:width])
	return dst
}

type oversize int

func (n oversize) Error() string {
	return fmt.Sprintf("protocol: a frame of %d bytes exceeds the limit of %d", int(n), MaxFrame)
}

// NextFrame splits the first frame off buf. It returns io.EOF at the end or at padding.
func NextFrame(buf []byte) (id ID, body, rest []byte, err error) {
	if len(buf) == 0 || buf[0] == 0 {
		return 0, nil, nil, io.EOF
	}
	start, end, err := frameBounds(buf, MaxFrame)
	if err != nil || end > len(buf) {
		return 0, nil, nil, ErrFrameSize
	}
	number, width := binary.Uvarint(buf[start:end])
	if width <= 0 || number > math.MaxUint16 {
		return 0, nil, nil, errFrameID
	}
	return ID(number), buf[start+width : end : end], buf[end:], nil
}

// frameBounds says where the first frame's size ends, and where the frame does.
// While the size itself is incomplete, the frame ends one byte beyond buf.
func frameBounds(buf []byte, limit int) (start, end int, err error) {
	size, width := binary.Uvarint(buf[:min(len(buf), maxSizeBytes)])
	switch {
	case width == 0 && len(buf) < maxSizeBytes:
		return 0, len(buf) + 1, nil
	case size == 0 || width+int(size) > limit:
		return 0, 0, ErrFrameSize
	}
	return width, width + int(size), nil
}
