package binary

import (
	"slices"
	"time"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/peer"
)

// settleAfter is the longest that a client may lack an object's move because it is far away, or one datagram was lost.
// It is longer in a great crowd.
const settleAfter, settleAfterEach = 150 * time.Millisecond, 200 * time.Microsecond

// motions is how the frames of drags go out. A client that is near gets each at once, on a lossy path without a resend.
// All get the newest of each drag on the reliable stream. That is called settling.
type motions struct {
	unsettled []*peer.Notice
	fresh     int // how many of them, at the end, are this round's
	first     int // how many there have been before them, by which each client counts what it has
	settleAt  time.Time
}

func (m *motions) add(n *peer.Notice, now time.Time, receivers int) {
	if len(m.unsettled) == 0 {
		m.settleAt = now.Add(max(settleAfter, time.Duration(receivers)*settleAfterEach))
	}
	m.unsettled = append(m.unsettled, n)
	m.fresh++
}

func (m *motions) count() int { return m.first + len(m.unsettled) }

// settle queues for one client what it lacks.
func (m *motions) settle(p *Peer) {
	p.readBulletin()
	for i := max(0, p.settled-m.first); i < len(m.unsettled); i++ {
		if m.matters(i) {
			p.enqueue(m.unsettled[i])
		}
	}
	p.settled = m.count()
}

// matters is true of an outdated one too, if it has not gone out yet.
func (m *motions) matters(i int) bool {
	return !m.unsettled[i].Outdated || i >= len(m.unsettled)-m.fresh
}

// settleAll comes before every other event too, so that the reliable stream never skips part of the log.
func (m *motions) settleAll(b *bulletin) {
	for i, n := range m.unsettled {
		if number := m.first + i; m.matters(i) {
			b.post(n, func(p *Peer) bool { return p.settled <= number })
		}
	}
	*m = motions{unsettled: slices.Delete(m.unsettled, 0, len(m.unsettled)), first: m.count()}
}

// takeFresh adds this round's to the frames, and returns how many they are.
func (m *motions) takeFresh(frames *looseFrames) (added int) {
	for _, n := range m.unsettled[len(m.unsettled)-m.fresh:] {
		if !n.Outdated || m.fresh <= peer.FarBehind {
			frames.add(n.Packet)
			added++
		}
	}
	m.fresh = 0
	return added
}

// addNear adds to the frames those near a thinned client that it has not had, and returns how many they are.
func (m *motions) addNear(frames *looseFrames, p *Peer) (added int) {
	for _, n := range m.unsettled[max(0, max(p.settled, p.sight.offered)-m.first):] {
		if !n.Outdated && p.sight.IsNear(placeOf(n)) {
			frames.add(n.Packet)
			added++
		}
	}
	p.sight.offered = m.count()
	return added
}

// placeOf returns about where a motion has got to.
func placeOf(n *peer.Notice) protocol.Vector {
	if drag, ok := n.Packet.(*protocol.Drag); ok {
		return protocol.Vector{X: drag.Pivot.X + drag.Translation.X, Y: drag.Pivot.Y + drag.Translation.Y, Z: drag.Pivot.Z + drag.Translation.Z}
	}
	return n.Packet.(*protocol.AssetMove).Position
}

// before returns the position up to which all is settled, in a log that ends at this one.
func (m *motions) before(end uint64) uint64 {
	if len(m.unsettled) > 0 {
		return m.unsettled[0].Seq - 1
	}
	return end
}
