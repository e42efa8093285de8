package state

import (
	"errors"
	"fmt"

	"github.com/mapweave/mapweave/internal/state/format1/wire"
)

// formatVersion is the first byte of an event's notes and of a snapshot.
// testdata holds a sample of each version, which must open for ever.
const formatVersion = 1

// frameReader reads stored frames in an expected order. Its first error sticks.
type frameReader struct {
	rest []byte
	err  error
}

func openFrames(data []byte) frameReader {
	switch {
	case len(data) == 0:
		return frameReader{err: errors.New("the data is empty")}
	case data[0] != formatVersion:
		return frameReader{err: fmt.Errorf("it has format version %d, and this release reads version %d", data[0], formatVersion)}
	}
	return frameReader{rest: data[1:]}
}

// at reports whether the next frame has the id.
func (r *frameReader) at(id wire.ID) bool {
	next, _, _, err := wire.NextFrame(r.rest)
	return r.err == nil && err == nil && next == id
}

// body returns the members of the next frame, which must have the id.
func (r *frameReader) body(id wire.ID) []byte {
	next, body, rest, err := wire.NextFrame(r.rest)
	if err == nil && next != id {
		err = fmt.Errorf("frame %d stands where frame %d should", uint16(next), uint16(id))
	}
	r.check(err)
	r.rest = rest
	return body
}

func (r *frameReader) check(err error) {
	if r.err == nil {
		r.err = err
	}
}
