package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

var (
	errShort   = errors.New("the frame ends before its members do")
	errSurplus = errors.New("the frame goes on after its members")
	errBit     = errors.New("a bool is neither 0 nor 1")
)

// Reader reads the members of one frame. After a fault it returns zero values, and End reports the fault.
type Reader struct {
	rest []byte
	err  error
}

// NewReader reads from a frame's body.
func NewReader(body []byte) Reader { return Reader{rest: body} }

// End reports the first fault, or bytes left over, in the packet of that name.
func (r *Reader) End(name string) error {
	if len(r.rest) > 0 {
		r.fail(errSurplus)
	}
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
	n := int(r.U16())
	if n*itemSize > len(r.rest) {
		r.fail(errShort)
		return 0
	}
	return n
}

// Bool reads a bool member.
func (r *Reader) Bool() bool {
	b := r.U8()
	if b > 1 {
		r.fail(errBit)
	}
	return b == 1
}

// U8 reads a u8 member.
func (r *Reader) U8() uint8 { return r.take(1)[0] }

// U16 reads a u16 member.
func (r *Reader) U16() uint16 { return binary.LittleEndian.Uint16(r.take(2)) }

// U32 reads a u32 member.
func (r *Reader) U32() uint32 { return binary.LittleEndian.Uint32(r.take(4)) }

// U64 reads a u64 member.
func (r *Reader) U64() uint64 { return binary.LittleEndian.Uint64(r.take(8)) }

// I8 reads an i8 member.
func (r *Reader) I8() int8 { return int8(r.U8()) }

// I16 reads an i16 member.
func (r *Reader) I16() int16 { return int16(r.U16()) }

// I32 reads an i32 member.
func (r *Reader) I32() int32 { return int32(r.U32()) }

// I64 reads an i64 member.
func (r *Reader) I64() int64 { return int64(r.U64()) }

// Float reads a float member.
func (r *Reader) Float() float32 { return floatAt(r.take(4)) }

// Double reads a double member.
func (r *Reader) Double() float64 { return math.Float64frombits(r.U64()) }

// Vector reads a vector member.
func (r *Reader) Vector() Vector {
	b := r.take(12)
	return Vector{X: floatAt(b), Y: floatAt(b[4:]), Z: floatAt(b[8:])}
}

func floatAt(b []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(b)) }

// Str reads a copy of a string member.
func (r *Reader) Str() string { return string(r.take(r.count(1))) }

// Bytes reads a copy of a bytes member, which is nil if empty.
func (r *Reader) Bytes() []byte { return append([]byte(nil), r.take(r.count(1))...) }

// ReadList reads a list member, which is nil if empty. Each item takes at least itemSize bytes.
func ReadList[T any](r *Reader, itemSize int, item func() T) []T {
	return listOf(r.count(itemSize), item)
}

func listOf[T any](n int, item func() T) []T {
	if n == 0 {
		return nil
	}
	list := make([]T, n)
	for i := range list {
		list[i] = item()
	}
	return list
}
