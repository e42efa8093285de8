package peer

import (
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/fanout"
)

// MissedPoses remembers the batches of avatar moves that one player was not sent.
type MissedPoses struct {
	from uint32 // the first of them, or zero
}

// Miss notes the lane's last batch.
func (m *MissedPoses) Miss(lane *fanout.Lane) {
	if m.from == 0 {
		m.from = lane.Batch()
	}
}

// MakeUp returns a feed of the others' newest poses that were missed, or nil.
func (m *MissedPoses) MakeUp(crowd *fanout.Crowd, lane *fanout.Lane, own *fanout.Avatar, pose func(*fanout.Avatar) protocol.Packet) *Feed {
	from := m.from
	if m.from = 0; from == 0 {
		return nil
	}
	return &Feed{Next: Each(crowd.All(), func(a *fanout.Avatar) protocol.Packet {
		if a == own || !lane.MovedSince(a, from) {
			return nil
		}
		return pose(a)
	})}
}
