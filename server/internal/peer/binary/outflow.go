package binary

import "bytes"

// wholeUpTo is the largest frame that a connection takes in one piece.
const wholeUpTo = 32 << 10

// outflow hands a large frame to a connection piece by piece, so that all who are sent it share one copy.
type outflow struct{ parts [][]byte }

func (o *outflow) waits() bool { return len(o.parts) > 0 }

// write keeps a reference to the frame only if it is lasting.
func (o *outflow) write(frame []byte, lasting bool, put func([]byte)) {
	switch {
	case !o.waits() && len(frame) <= wholeUpTo:
		put(frame)
	case lasting:
		o.parts = append(o.parts, frame)
	default:
		o.parts = append(o.parts, bytes.Clone(frame))
	}
}

// drain passes on at most room bytes.
func (o *outflow) drain(room int, put func([]byte)) {
	for room > 0 && o.waits() {
		size := min(room, len(o.parts[0]))
		put(o.parts[0][:size])
		if room, o.parts[0] = room-size, o.parts[0][size:]; len(o.parts[0]) == 0 {
			o.parts[0], o.parts = nil, o.parts[1:]
		}
	}
}
