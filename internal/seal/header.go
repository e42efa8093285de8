package seal

import "math/bits"

// An SFrame header whose KID is zero has only a counter. One below extended is the first byte itself.
// Otherwise that byte is extended plus one less than the count of the big-endian bytes that follow.
const (
	extended  = 8
	maxHeader = 1 + 8
)

func appendHeader(dst []byte, number uint64) []byte {
	if number < extended {
		return append(dst, byte(number))
	}
	size := (bits.Len64(number) + 7) / 8
	dst = append(dst, byte(extended+size-1))
	for shift := 8 * (size - 1); shift >= 0; shift -= 8 {
		dst = append(dst, byte(number>>shift))
	}
	return dst
}

// readHeader returns a size of zero if the header is cut short or has another KID.
func readHeader(body []byte) (number uint64, size int) {
	if len(body) == 0 || body[0] >= 2*extended {
		return 0, 0
	}
	if body[0] < extended {
		return uint64(body[0]), 1
	}
	if size = 2 + int(body[0]-extended); size > len(body) {
		return 0, 0
	}
	for _, b := range body[1:size] {
		number = number<<8 | uint64(b)
	}
	return number, size
}
