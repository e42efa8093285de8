package protocol

import (
	"encoding/binary"
	"math"
)

// Generated codecs call the functions of this file. Some serve only types that a changed schema may use.

type (
	unsigned interface {
		~uint8 | ~uint16 | ~uint32 | ~uint64
	}
	signed interface {
		~int8 | ~int16 | ~int32 | ~int64
	}
)

// Bit returns bit if a member is present, for the mask.
func Bit(present bool, bit uint64) uint64 {
	if present {
		return bit
	}
	return 0
}

// HasFloat says whether a float must be written: -0 must, to come back the same.
func HasFloat[T float32 | float64](v T) bool { return math.Float64bits(float64(v)) != 0 }

// HasVector is HasFloat for any part of a vector.
func HasVector(v Vector) bool {
	return math.Float32bits(v.X)|math.Float32bits(v.Y)|math.Float32bits(v.Z) != 0
}

// AppendBool appends an item of a list of bools. A bool member is only its bit of the mask.
func AppendBool(dst []byte, v bool) []byte { return append(dst, byte(Bit(v, 1))) }

// AppendUint appends an unsigned integer or an enum, as a varint.
func AppendUint[T unsigned](dst []byte, v T) []byte { return binary.AppendUvarint(dst, uint64(v)) }

// AppendInt appends a signed integer, as a zigzag varint.
func AppendInt[T signed](dst []byte, v T) []byte { return binary.AppendVarint(dst, int64(v)) }

// AppendFixed32 appends a fixed32.
func AppendFixed32(dst []byte, v uint32) []byte { return binary.LittleEndian.AppendUint32(dst, v) }

// AppendFixed64 appends a fixed64.
func AppendFixed64(dst []byte, v uint64) []byte { return binary.LittleEndian.AppendUint64(dst, v) }

// AppendFloat appends a float.
func AppendFloat(dst []byte, v float32) []byte { return AppendFixed32(dst, math.Float32bits(v)) }

// AppendDouble appends a double.
func AppendDouble(dst []byte, v float64) []byte { return AppendFixed64(dst, math.Float64bits(v)) }

// AppendVector appends a vector.
func AppendVector(dst []byte, v Vector) []byte {
	return AppendFloat(AppendFloat(AppendFloat(dst, v.X), v.Y), v.Z)
}

// AppendString appends a string.
func AppendString(dst []byte, v string) []byte { return append(AppendUint(dst, uint64(len(v))), v...) }

// AppendBytes appends bytes.
func AppendBytes(dst, v []byte) []byte { return append(AppendUint(dst, uint64(len(v))), v...) }

// AppendList appends a list.
func AppendList[T any](dst []byte, list []T, item func([]byte, T) []byte) []byte {
	dst = AppendUint(dst, uint64(len(list)))
	for _, v := range list {
		dst = item(dst, v)
	}
	return dst
}
