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
	// By slot.
	packed  []protocol.PackedPose
	resting []bool

	writer protocol.PoseWriter
}

// pack takes the avatars of a batch.
func (p *poses) pack(moved []*fanout.Avatar) {
	for _, a := range moved {
		for int(a.Slot) >= len(p.packed) {
			p.packed, p.resting = append(p.packed, protocol.PackedPose{}), append(p.resting, false)
		}
		// A lone move, such as a teleport, is exact at once.
		p.packed[a.Slot], p.resting[a.Slot] = protocol.PackPose(a.Move.Position, a.Move.Rotation, a.Time, a.Starting || a.Resting), a.Resting
	}
}

// part takes the slots of avatars that are at rest out of a list, and appends them to another.
func (p *poses) part(slots, resting []uint16) (_, _ []uint16) {
	moving := slots[:0]
	for _, slot := range slots {
		if p.resting[slot] {
			resting = append(resting, slot)
		} else {
			moving = append(moving, slot)
		}
	}
	return moving, resting
}

// write adds frames with the poses in the slots, and returns how many frames they are.
func (p *poses) write(frames *looseFrames, slots []uint16, tick uint32, now time.Time) (count uint32) {
	for w := &p.writer; len(slots) > 0; count++ {
		w.Begin(tick, now.UnixMilli(), &p.packed[slots[0]])
		for ; len(slots) > 0 && len(w.Packed) <= mostPacked; slots = slots[1:] {
			w.Add(slots[0], &p.packed[slots[0]])
		}
		frames.add(&w.Poses)
	}
	return count
}
