package link

import "sync"

const (
	// headRoom holds any Ack and Segment frame.
	headRoom = 30
	// MaxSegment is the most bytes of the stream that one datagram carries.
	MaxSegment = MaxFrames - headRoom
)

// segment is a datagram's worth of the stream, behind room for the frames that go before it.
type segment struct {
	frames [MaxFrames]byte
	end    int
	transmission
}

// Segments are pooled so that an idle link holds no buffer and a busy one allocates none.
var segments = sync.Pool{New: func() any { return new(segment) }}

func newSegment() *segment {
	s := segments.Get().(*segment)
	s.end, s.transmission = headRoom, transmission{}
	return s
}

// fill returns what did not fit.
func (s *segment) fill(bytes []byte) []byte {
	n := copy(s.frames[s.end:], bytes)
	s.end += n
	return bytes[n:]
}

func (s *segment) bytes() []byte { return s.frames[headRoom:s.end] }

// behind returns the head and the segment's bytes as one slice.
func (s *segment) behind(head []byte) []byte {
	frames := s.frames[headRoom-len(head) : s.end]
	copy(frames, head)
	return frames
}
