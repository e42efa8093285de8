package wire

import (
	"encoding/binary"
	"math"
)

// AppendBool appends a bool member.
func AppendBool(dst []byte, v bool) []byte {
	if v {
		return append(dst, 1)
	}
	return append(dst, 0)
}

// AppendU8 appends a u8 member.
func AppendU8(dst []byte, v uint8) []byte { return append(dst, v) }

// AppendU16 appends a u16 member.
func AppendU16(dst []byte, v uint16) []byte { return binary.LittleEndian.AppendUint16(dst, v) }

// AppendU32 appends a u32 member.
func AppendU32(dst []byte, v uint32) []byte { return binary.LittleEndian.AppendUint32(dst, v) }

// AppendU64 appends a u64 member.
func AppendU64(dst []byte, v uint64) []byte { return binary.LittleEndian.AppendUint64(dst, v) }

// AppendI8 appends an i8 member.
func AppendI8(dst []byte, v int8) []byte { return AppendU8(dst, uint8(v)) }

// AppendI16 appends an i16 member.
func AppendI16(dst []byte, v int16) []byte { return AppendU16(dst, uint16(v)) }

// AppendI32 appends an i32 member.
func AppendI32(dst []byte, v int32) []byte { return AppendU32(dst, uint32(v)) }

// AppendI64 appends an i64 member.
func AppendI64(dst []byte, v int64) []byte { return AppendU64(dst, uint64(v)) }

// AppendFloat appends a float member.
func AppendFloat(dst []byte, v float32) []byte { return AppendU32(dst, math.Float32bits(v)) }

// AppendDouble appends a double member.
func AppendDouble(dst []byte, v float64) []byte { return AppendU64(dst, math.Float64bits(v)) }

// AppendVector appends a vector member.
func AppendVector(dst []byte, v Vector) []byte {
	return AppendFloat(AppendFloat(AppendFloat(dst, v.X), v.Y), v.Z)
}

// AppendString appends a string member. EndFrame catches one that is too long.
func AppendString(dst []byte, v string) []byte { return append(AppendU16(dst, uint16(len(v))), v...) }

// AppendBytes appends a bytes member. EndFrame catches one that is too long.
func AppendBytes(dst, v []byte) []byte { return append(AppendU16(dst, uint16(len(v))), v...) }

// AppendList appends a list member. EndFrame catches one that is too long.
func AppendList[T any](dst []byte, list []T, item func([]byte, T) []byte) []byte {
	dst = AppendU16(dst, uint16(len(list)))
	for _, v := range list {
		dst = item(dst, v)
	}
	return dst
}
