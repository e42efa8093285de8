//nolint:unused // Generated code calls these once a command has a number or a list; internal/gen tests them.
package protocol

import (
	"errors"
	"strconv"
	"strings"
)

var (
	errInteger = errors.New("is not an integer in its range")
	errDecimal = errors.New("is not a finite number")
	errBar     = errors.New("holds '|', which separates the items of a list")
)

type unsigned interface {
	uint8 | uint16 | uint32 | uint64
}

func uintText[T unsigned](dst []byte, v T) []byte { return strconv.AppendUint(dst, uint64(v), 10) }

// listText writes the count and then the items, with '|' between them.
func listText[T any](dst []byte, list []T, item func([]byte, T) []byte) []byte {
	dst = intText(dst, int64(len(list)))
	for _, v := range list {
		dst = item(append(dst, '|'), v)
	}
	return dst
}

func parseInt[T signed](r *textReader) T {
	s := parseString(r)
	v, err := strconv.ParseInt(s, 10, 64)
	r.require(err == nil && s[0] != '+' && int64(T(v)) == v, errInteger)
	return T(v)
}

func parseUint[T unsigned](r *textReader) T {
	v, err := strconv.ParseUint(parseString(r), 10, 64)
	r.require(err == nil && uint64(T(v)) == v, errInteger)
	return T(v)
}

func parseFloat(r *textReader) float32 { return float32(r.decimal(parseString(r), 32, errDecimal)) }

func parseDouble(r *textReader) float64 { return r.decimal(parseString(r), 64, errDecimal) }

func parseList[T any](r *textReader, item func() T) []T {
	r.depth++
	count, err := strconv.ParseUint(parseString(r), 10, 16)
	r.require(err == nil && int(count) <= len(r.value.rest)+1, errList)
	if r.err != nil {
		count = 0
	}
	list := listOf(int(count), item)
	r.depth--
	r.require(r.depth > 0 || r.value.done, errList)
	return list
}

func checkEach[T any](list []T, check func(T) error) error {
	for _, v := range list {
		if err := check(v); err != nil {
			return err
		}
	}
	return nil
}

// checkItem adds the rule for a string in a list to the result of its own rule.
func checkItem(s string, own error) error {
	if strings.Contains(s, "|") {
		return errBar
	}
	return own
}

// checkSize refuses a command that could not be relayed in both protocols, under any user's name.
func checkSize(c Command) error {
	room := MaxText - MaxID + len(c.Head().User)
	if len(c.AppendText(nil)) > room || len(c.AppendFrame(nil)) > room {
		return ErrTooLong
	}
	return nil
}
