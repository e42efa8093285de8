package format1

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/mapweave/mapweave/protocol"
)

// The ids of the frames. A frame is a u16 size, which counts itself, a u16 id and little-endian members.
const (
	idNotes  = 1
	idSeat   = 2
	idHead   = 10
	idStamp  = 11
	idObject = 12
	idPlayer = 13
	idLock   = 14
	idSerial = 15
	idSteps  = 16
	idStep   = 17
	idEnd    = 18
)

var errShort = errors.New("it is cut short")

// reader goes through frames in an expected order. After its first error it gives zeros.
type reader struct {
	body, rest []byte // what is left of the open frame, and the frames after it
	err        error
}

func newReader(data []byte) *reader {
	if !Is(data) {
		return &reader{err: errors.New("it is not in format version 1")}
	}
	return &reader{rest: data[1:]}
}

func (r *reader) fail(err error) {
	if r.err == nil && err != nil {
		*r = reader{err: err}
	}
}

// at opens the next frame if it has the id.
func (r *reader) at(id uint16) bool {
	if len(r.rest) < 4 || binary.LittleEndian.Uint16(r.rest[2:]) != id {
		return false
	}
	size := int(binary.LittleEndian.Uint16(r.rest))
	if size < 4 || size > len(r.rest) || len(r.body) > 0 {
		r.fail(errors.New("the size of a frame is wrong"))
		return false
	}
	r.body, r.rest = r.rest[4:size], r.rest[size:]
	return true
}

func (r *reader) open(id uint16) {
	if !r.at(id) {
		r.fail(fmt.Errorf("frame %d is missing", id))
	}
}

func (r *reader) take(n int) []byte {
	if n > len(r.body) {
		r.fail(errShort)
		return make([]byte, n)
	}
	taken := r.body[:n]
	r.body = r.body[n:]
	return taken
}

func (r *reader) u8() uint8      { return r.take(1)[0] }
func (r *reader) flag() bool     { return r.u8() != 0 }
func (r *reader) u16() int       { return int(binary.LittleEndian.Uint16(r.take(2))) }
func (r *reader) u32() uint32    { return binary.LittleEndian.Uint32(r.take(4)) }
func (r *reader) u64() uint64    { return binary.LittleEndian.Uint64(r.take(8)) }
func (r *reader) i64() int64     { return int64(r.u64()) }
func (r *reader) text() string   { return string(r.take(r.u16())) }
func (r *reader) float() float32 { return math.Float32frombits(r.u32()) }

func (r *reader) vector() protocol.Vector {
	return protocol.Vector{X: r.float(), Y: r.float(), Z: r.float()}
}
