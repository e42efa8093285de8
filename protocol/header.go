package protocol

import "math"

// The first bits of every command's mask.
const (
	userBit = 1 << iota
	timeBit
	serialBit
	headerBits = userBit | timeBit | serialBit
)

// appendBinary appends the mask, which is given for the members after the header, and then the header.
func (h *Header) appendBinary(dst []byte, mask uint64) []byte {
	dst = AppendUint(dst, mask|Bit(h.User != "", userBit)|Bit(h.Time != 0, timeBit)|Bit(h.Serial != 0, serialBit))
	if h.User != "" {
		dst = AppendString(dst, h.User)
	}
	if h.Time != 0 {
		dst = AppendInt(dst, h.Time)
	}
	if h.Serial != 0 {
		dst = AppendUint(dst, h.Serial)
	}
	return dst
}

func readHeader(r *Reader, mask uint64, likelyUser string) (h Header) {
	if mask&userBit != 0 {
		h.User = r.Str(likelyUser)
	}
	if mask&timeBit != 0 {
		h.Time = r.Int(math.MaxUint64)
	}
	if mask&serialBit != 0 {
		h.Serial = r.Uint(math.MaxUint64)
	}
	return h
}
