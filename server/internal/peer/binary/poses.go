package binary

import (
	"time"

	"github.com/mapweave/mapweave/internal/link"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/fanout"
)

// mostPacked leaves room in a datagram for a frame's other members, and one more entry.
const mostPacked = link.MaxFrames - 32 - protocol.MaxPackedPose

// poses packs each avatar's move once, for any number of frames.
type poses struct {
	crowd  *fanout.Crowd
	bySlot []packedPose
	writer protocol.PoseWriter
}

type packedPose struct {
	protocol.PackedPose
	current, resting bool
}

func (p *poses) outdate(a *fanout.Avatar) {
	if int(a.Slot) < len(p.bySlot) {
		p.bySlot[a.Slot].current = false
	}
}

func (p *poses) of(slot uint16) *packedPose {
	for int(slot) >= len(p.bySlot) {
		p.bySlot = append(p.bySlot, packedPose{})
	}
	pose := &p.bySlot[slot]
	if !pose.current {
		// A lone move, such as a teleport, is exact at once.
		a := p.crowd.At(slot)
		*pose = packedPose{protocol.PackPose(a.Move.Position, a.Move.Rotation, a.Time, a.Starting || a.Resting), true, a.Resting}
	}
	return pose
}

// write adds frames with the poses in the slots, and returns how many frames they are.
func (p *poses) write(frames *looseFrames, slots []uint16, tick uint32, now time.Time) (count uint32) {
	for w := &p.writer; len(slots) > 0; count++ {
		w.Begin(tick, now.UnixMilli(), &p.of(slots[0]).PackedPose)
		for ; len(slots) > 0 && len(w.Packed) <= mostPacked; slots = slots[1:] {
			w.Add(slots[0], &p.of(slots[0]).PackedPose)
		}
		frames.add(&w.Poses)
	}
	return count
}
