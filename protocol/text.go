package protocol

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// The first three mean that a datagram gets no answer.
var (
	ErrTooLong        = fmt.Errorf("the message is too long (the limit is %d bytes)", MaxText)
	ErrNotUTF8        = errors.New("the message is not UTF-8")
	ErrNoEnvelope     = errors.New("the message does not start like Command$user;time")
	ErrUnknownCommand = errors.New("there is no such command")
)

// TrimText turns a datagram into a line, without trailing CR, LF and NUL and one closing ';'.
func TrimText(datagram []byte) (string, error) {
	if len(datagram) > MaxText {
		return "", ErrTooLong
	}
	if !utf8.Valid(datagram) {
		return "", ErrNotUTF8
	}
	line := strings.TrimRight(string(datagram), "\r\n\x00")
	if _, rest, _ := strings.Cut(line, "$"); !strings.Contains(rest, ";") {
		return "", ErrNoEnvelope
	}
	return strings.TrimSuffix(line, ";"), nil
}

// ParseText reads and validates a trimmed line without a status. The user may start with '@'.
// The command's strings are parts of line.
func ParseText(line string) (Command, error) {
	name, rest, found := strings.Cut(line, "$")
	if !found {
		return nil, ErrNoEnvelope
	}
	r := textReader{args: fields{rest: rest}}
	c := parseCommand(name, &r)
	if c == nil {
		return nil, ErrUnknownCommand
	}
	if err := r.end(); err != nil {
		return nil, err
	}
	head := c.Head()
	if err := CheckID(head.User); err != nil {
		return nil, memberError("User", err)
	}
	if err := c.Validate(); err != nil {
		return nil, err
	}
	head.Text, head.Comma = line, r.comma
	if r.comma {
		text := []byte(line)
		swapDecimalMark(text, c.Spec(), ',', '.')
		head.Text = string(text)
	}
	return c, nil
}

// Text returns the command as it came if it came as text, and encodes it otherwise.
// It is empty for a command that has no text form.
func Text(c Command) string {
	if text := c.Head().Text; text != "" {
		return text
	}
	return string(c.AppendText(make([]byte, 0, 256)))
}

// AppendCommas appends Text(c) with decimal commas in its numbers.
func AppendCommas(dst []byte, c Command) []byte {
	start := len(dst)
	if text := c.Head().Text; text != "" {
		dst = append(dst, text...)
	} else {
		dst = c.AppendText(dst)
	}
	swapDecimalMark(dst[start:], c.Spec(), '.', ',')
	return dst
}

func swapDecimalMark(text []byte, spec *Spec, from, to byte) {
	arg := -2 // the user and the time come first
	for i, c := range text {
		if c == ';' {
			arg++
		} else if c == from && arg >= 0 && spec.decimals>>arg&1 == 1 {
			text[i] = to
		}
	}
}

func (h *Header) appendText(dst []byte, name string) []byte {
	dst = append(append(dst, name...), '$')
	dst = append(append(dst, h.User...), ';')
	return strconv.AppendInt(dst, h.Time, 10)
}

func stringText(dst []byte, v string) []byte { return append(dst, v...) }
func floatText(dst []byte, v float32) []byte { return appendDecimal(dst, v) }

func boolText(dst []byte, v bool) []byte {
	if v {
		return append(dst, "True"...)
	}
	return append(dst, "False"...)
}

func vectorText(dst []byte, v Vector) []byte {
	dst = append(floatText(dst, v.X), '/')
	dst = append(floatText(dst, v.Y), '/')
	return floatText(dst, v.Z)
}
