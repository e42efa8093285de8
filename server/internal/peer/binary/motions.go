package binary

import (
	"slices"
	"time"

	"github.com/mapweave/mapweave/server/internal/peer"
)

// settleAfter is the longest that a client may lack an object's move because one datagram was lost.
const settleAfter = 150 * time.Millisecond

// motions is how the frames of drags go to clients on a lossy path: each at once, without a resend,
// and the newest of each drag again on the reliable stream. That is called settling.
type motions struct {
	unsettled []*peer.Notice
	fresh     int // how many of them, at the end, are this round's
	first     int // how many there have been before them, by which each client counts what it has
	settleAt  time.Time
}

func (m *motions) add(n *peer.Notice, now time.Time) {
	if len(m.unsettled) == 0 {
		m.settleAt = now.Add(settleAfter)
	}
	m.unsettled = append(m.unsettled, n)
	m.fresh++
}

func (m *motions) count() int { return m.first + len(m.unsettled) }

// settle queues for one client what it lacks.
func (m *motions) settle(p *Peer) {
	for i := max(0, p.settled-m.first); i < len(m.unsettled); i++ {
		// An outdated one that has not gone out yet must not be lost.
		if n := m.unsettled[i]; !n.Outdated || i >= len(m.unsettled)-m.fresh {
			p.enqueue(n)
		}
	}
	p.settled = m.count()
}

// settleAll comes before every other event too, so that the reliable stream never skips part of the log.
func (m *motions) settleAll(peers []*Peer) {
	if len(m.unsettled) == 0 {
		return
	}
	for _, p := range peers {
		if p.connection.isLossy() {
			m.settle(p)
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

// before returns the position up to which all is settled, in a log that ends at this one.
func (m *motions) before(end uint64) uint64 {
	if len(m.unsettled) > 0 {
		return m.unsettled[0].Seq - 1
	}
	return end
}
