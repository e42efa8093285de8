package binary

import (
	"github.com/mapweave/mapweave/internal/link"
	"github.com/mapweave/mapweave/protocol"
)

// looseFrames is whole frames that go to many clients at once, and that none is sent again. Each fits a datagram.
type looseFrames struct {
	bytes []byte
	ends  []int
	packs []byte // made on demand
}

func (l *looseFrames) reset() { l.bytes, l.ends, l.packs = l.bytes[:0], l.ends[:0], l.packs[:0] }

func (l *looseFrames) copy(from *looseFrames) {
	l.reset()
	l.bytes, l.ends = append(l.bytes, from.bytes...), append(l.ends, from.ends...)
}

func (l *looseFrames) add(packet protocol.Packet) {
	l.bytes = packet.AppendFrame(l.bytes)
	l.ends, l.packs = append(l.ends, len(l.bytes)), l.packs[:0]
}

// packed returns the frames in runs of link.MaxFrames. All but the last are padded to that, for segmentation offload.
func (l *looseFrames) packed() []byte {
	if len(l.bytes) <= link.MaxFrames {
		return l.bytes
	} else if len(l.packs) > 0 {
		return l.packs
	}
	start, free := 0, link.MaxFrames
	for _, end := range l.ends {
		if end-start > free {
			l.packs, free = append(l.packs, make([]byte, free)...), link.MaxFrames
		}
		l.packs, free, start = append(l.packs, l.bytes[start:end]...), free-(end-start), end
	}
	return l.packs
}
