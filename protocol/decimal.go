package protocol

import (
	"math"
	"strconv"
)

// A float32 holds these powers of ten, and integers below 2^24, exactly.
var powersOfTen = [...]float32{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10}

const exactIntegers = 1 << 24

// parseDecimal reads -?D+([.,]D+)?([eE][+-]?D+)? as a finite float.
func parseDecimal(s string) (v float32, comma, ok bool) {
	start := 0
	if s != "" && s[0] == '-' {
		start = 1
	}
	mark, digits := scanDigits(s, start, 0)
	if mark == start {
		return 0, false, false
	}
	end, places := mark, 0
	if mark < len(s) && (s[mark] == '.' || s[mark] == ',') {
		comma = s[mark] == ','
		end, digits = scanDigits(s, mark+1, digits)
		if places = end - mark - 1; places == 0 {
			return 0, false, false
		}
	}
	if end == len(s) && digits < exactIntegers && places < len(powersOfTen) {
		// Both operands are exact, so the one rounding is the right one.
		v = float32(digits) / powersOfTen[places]
		if start == 1 {
			v = -v
		}
		return v, comma, true
	}
	if end < len(s) && !isExponent(s[end:]) {
		return 0, false, false
	}
	if comma {
		s = s[:mark] + "." + s[mark+1:]
	}
	wide, err := strconv.ParseFloat(s, 32)
	return float32(wide), comma, err == nil
}

// scanDigits adds the digits at s[i:] to value, which stops growing once it is not exact.
func scanDigits(s string, i int, value uint32) (end int, sum uint32) {
	for ; i < len(s) && s[i]-'0' <= 9; i++ {
		if value < exactIntegers {
			value = value*10 + uint32(s[i]-'0')
		}
	}
	return i, value
}

func isExponent(s string) bool {
	start := 1
	if len(s) > 1 && (s[1] == '+' || s[1] == '-') {
		start = 2
	}
	end, _ := scanDigits(s, start, 0)
	return (s[0] == 'E' || s[0] == 'e') && end > start && end == len(s)
}

// appendDecimal writes the fewest digits that read back exactly, with an exponent where .NET uses one.
func appendDecimal(dst []byte, v float32) []byte {
	if size := float32(math.Abs(float64(v))); size == 0 || size >= 1e-4 && size < 1e9 {
		return strconv.AppendFloat(dst, float64(v), 'f', -1, 32)
	}
	return strconv.AppendFloat(dst, float64(v), 'E', -1, 32)
}
