package protocol

import (
	"errors"
	"strconv"
	"strings"
)

var (
	errMissing   = errors.New("is missing")
	errArguments = errors.New("there are too many arguments")
	errBool      = errors.New("is not True or False")
	errVector    = errors.New("is not three finite numbers, as in 1/0/-2.5")
)

// fields hands out the parts of a separated string. An empty string has one part.
type fields struct {
	rest string
	done bool
}

func (f *fields) next(separator byte) (part string, ok bool) {
	if i := strings.IndexByte(f.rest, separator); i >= 0 {
		part, f.rest = f.rest[:i], f.rest[i+1:]
		return part, true
	}
	part, ok = f.rest, !f.done
	*f = fields{done: true}
	return part, ok
}

// textReader reads a line's arguments. It goes on after a fault, and end reports the first.
type textReader struct {
	args  fields
	name  string // of the current argument
	value string // the current argument
	comma bool
	err   error
}

func (r *textReader) require(ok bool, err error) {
	if !ok && r.err == nil {
		r.err = memberError(r.name, err)
	}
}

func (r *textReader) end() error {
	if r.err == nil && r.more() {
		return errArguments
	}
	return r.err
}

func (r *textReader) more() bool { return !r.args.done }

// arg moves on to the next argument.
func (r *textReader) arg(name string) {
	value, ok := r.args.next(';')
	r.name, r.value = name, value
	r.require(ok, errMissing)
}

func (r *textReader) header() (h Header) {
	r.arg("User")
	h.User = parseString(r)
	r.arg("Time")
	time, err := strconv.ParseUint(parseString(r), 10, 63)
	r.require(err == nil, errTime)
	h.Time = int64(time)
	return h
}

func parseString(r *textReader) string { return r.value }

func parseBool(r *textReader) bool {
	s := parseString(r)
	// The lengths keep out U+017F, which folds to 's'.
	yes, no := strings.EqualFold(s, "true"), len(s) == len("false") && strings.EqualFold(s, "false")
	r.require(yes || no, errBool)
	return yes
}

func parseVector(r *textReader) Vector {
	parts := fields{rest: parseString(r)}
	var v [3]float32
	for i := range v {
		part, _ := parts.next('/')
		number, comma, ok := parseDecimal(part)
		v[i], r.comma = number, r.comma || comma
		r.require(ok, errVector)
	}
	r.require(parts.done, errVector)
	return Vector{v[0], v[1], v[2]}
}
