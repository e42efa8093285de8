package binary

import "github.com/mapweave/mapweave/protocol"

// looseFrames is whole frames that go to many clients at once, and that none is sent again.
type looseFrames struct {
	bytes []byte
	ends  []int
}

func (l *looseFrames) reset() { l.bytes, l.ends = l.bytes[:0], l.ends[:0] }

func (l *looseFrames) add(packet protocol.Packet) {
	l.bytes = packet.AppendFrame(l.bytes)
	l.ends = append(l.ends, len(l.bytes))
}
