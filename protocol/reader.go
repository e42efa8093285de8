package protocol

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

var (
	errShort = errors.New("the frame ends before its members do")
	errRange = errors.New("a number is out of its range")
)

// Reader reads the members of one frame. After a fault it returns zero values, and End reports the fault.
type Reader struct {
	rest    []byte
	err     error
	limited bool // lists must keep their max
}

// NewReader reads from a frame's body.
func NewReader(body []byte) Reader { return Reader{rest: body} }

// End reports the first fault in the packet of that name. What is left over is members of a later schema.
func (r *Reader) End(name string) error {
	if r.err != nil {
		return fmt.Errorf("%s: %w", name, r.err)
	}
	return nil
}

func (r *Reader) fail(err error) {
	r.rest = nil
	if r.err == nil {
		r.err = err
	}
}

var zeros [12]byte

// take returns the next n bytes, or as many zeros. n is at most a vector's size, or comes from count.
func (r *Reader) take(n int) []byte {
	if n > len(r.rest) {
		r.fail(errShort)
		return zeros[:n]
	}
	b := r.rest[:n]
	r.rest = r.rest[n:]
	return b
}

// count reads a number of items, and refuses more than the rest of the frame could hold.
func (r *Reader) count(itemSize int) int {
	n := r.Uint(MaxFrame)
	if n*uint64(itemSize) > uint64(len(r.rest)) {
		r.fail(errShort)
		return 0
	}
	return int(n)
}

// Uint reads a varint of at most limit.
func (r *Reader) Uint(limit uint64) uint64 {
	v, width := binary.Uvarint(r.rest)
	switch {
	case width == 0:
		r.fail(errShort)
	case width < 0 || v > limit:
		r.fail(errRange)
	default:
		r.rest = r.rest[width:]
		return v
	}
	return 0
}

// Int reads a zigzag varint, which is at most limit before it gets its sign.
func (r *Reader) Int(limit uint64) int64 {
	v := r.Uint(limit)
	return int64(v>>1) ^ -int64(v&1)
}

// Mask reads which members are present.
func (r *Reader) Mask() uint64 { return r.Uint(math.MaxUint64) }

// Bool reads an item of a list of bools.
func (r *Reader) Bool() bool { return r.Uint(1) == 1 }

// Fixed32 reads a fixed32.
func (r *Reader) Fixed32() uint32 { return binary.LittleEndian.Uint32(r.take(4)) }

// Fixed64 reads a fixed64.
func (r *Reader) Fixed64() uint64 { return binary.LittleEndian.Uint64(r.take(8)) }

// Float reads a float.
func (r *Reader) Float() float32 { return floatAt(r.take(4)) }

// Double reads a double.
func (r *Reader) Double() float64 { return math.Float64frombits(r.Fixed64()) }

// Vector reads a vector.
func (r *Reader) Vector() Vector {
	b := r.take(12)
	return Vector{floatAt(b), floatAt(b[4:]), floatAt(b[8:])}
}

func floatAt(b []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(b)) }

// Str reads a copy of a string. It returns likely, and allocates nothing, if that is the same.
func (r *Reader) Str(likely string) string {
	if b := r.take(r.count(1)); string(b) != likely {
		return string(b)
	}
	return likely
}

// Bytes reads a copy of bytes, which is nil if empty.
func (r *Reader) Bytes() []byte { return append([]byte(nil), r.take(r.count(1))...) }

// Enter confines the reader to a struct, and returns what follows that, for Leave.
func (r *Reader) Enter() (after []byte) {
	size := r.count(1)
	r.rest, after = r.rest[:size], r.rest[size:]
	return after
}

// Leave skips what is left of a struct.
func (r *Reader) Leave(after []byte) {
	if r.err == nil {
		r.rest = after
	}
}

// ReadList reads a list, which is nil if empty. Each item takes at least itemSize bytes.
// limit is the list's max in the schema, or zero.
func ReadList[T any](r *Reader, itemSize, limit int, item func() T) []T {
	n := r.count(itemSize)
	if r.limited && limit > 0 && n > limit {
		r.fail(memberError("a list", checkMax(n, limit)))
	}
	if n == 0 || r.err != nil {
		return nil
	}
	list := make([]T, n)
	for i := 0; i < n && r.err == nil; i++ {
		list[i] = item()
	}
	return list
}
