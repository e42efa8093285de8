package protocol

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
)

const (
	// MaxFrame is the most that a frame's size can say. Only stored and internal frames exceed MaxDatagram.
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

// Reassembler cuts a stream into frames of at most MaxDatagram bytes. The zero value is ready.
type Reassembler struct {
	held int
	buf  [MaxDatagram]byte
}

// Feed calls frame for each frame that chunk completes. The slice is good only during the call.
// After an error, the stream is lost.
func (r *Reassembler) Feed(chunk []byte, frame func(whole []byte) error) error {
	for {
		chunk = r.fill(chunk, 2)
		if r.held < 2 {
			return nil
		}
		size := int(binary.LittleEndian.Uint16(r.buf[:]))
		if size < frameHead || size > MaxDatagram {
			return ErrFrameSize
		}
		chunk = r.fill(chunk, size)
		if r.held < size {
			return nil
		}
		r.held = 0
		if err := frame(r.buf[:size:size]); err != nil {
			return err
		}
	}
}

// fill takes from chunk until want bytes are held, and returns what is left of it.
func (r *Reassembler) fill(chunk []byte, want int) []byte {
	n := copy(r.buf[r.held:max(want, r.held)], chunk)
	r.held += n
	return chunk[n:]
}
