package binary

import (
	"runtime"
	"slices"
	"time"

	"github.com/mapweave/mapweave/server/internal/fanout"
	"github.com/mapweave/mapweave/server/internal/room"
)

const (
	// posesBurst is the most poses in one batch.
	posesBurst = 2000
	// pickBurst is about what one datagram holds.
	pickBurst = 120
	// Drags take at most one part in motionShare of a thinned client's budget, or avatars would starve.
	motionShare = 3
	// wireOverhead is the headers of IP and UDP, and those of a sealed datagram.
	wireOverhead = 53
)

// moveCost is that of a walking avatar, and of a sealed datagram with one frame.
var moveCost = fanout.Cost{PerMove: 7, PerBatch: wireOverhead + 17}

// moves sends a room's clients the poses of avatars, and the frames of drags beside them. This is the hot path.
type moves struct {
	room    *room.Room
	lane    *fanout.Lane
	motions *motions
	poses   poses

	// Reused.
	moving, resting []uint16
	plain, mixed    looseFrames // the second has the round's motions too
}

func (m *moves) gather(a *fanout.Avatar) {
	if m.lane.Gather(a) && !a.Resting {
		m.room.Tally.Superseded.Inc()
	}
}

// send returns how many poses and motions it has delivered.
func (m *moves) send(peers []*Peer, due bool) (sent int) {
	var moved []*fanout.Avatar
	if due {
		moved = m.lane.Take(m.room.Clock.Now, posesBurst)
		m.poses.pack(moved)
	}
	news := len(moved)+m.motions.fresh > 0
	if news && m.lane.AllThinned() {
		m.motions.fresh = 0
	} else if news {
		sent = m.sendBatch(peers, moved)
	}
	first, count, next := m.lane.Turns(news, m.room.Clock.Now)
	for i := range count {
		sent += m.sendPicked(peers[(first+i)%len(peers)])
	}
	if m.room.Clock.WakeAt(next); count > 0 && m.lane.Staggered() {
		runtime.Gosched() // The room may never rest, and the socket's reader may have no other core.
	}
	m.room.Pacer.Count(sent)
	return sent
}

// sendBatch sends the same frames to all who are not thinned.
func (m *moves) sendBatch(peers []*Peer, moved []*fanout.Avatar) (sent int) {
	now := m.room.Clock.Now
	m.moving = m.moving[:0]
	for _, a := range moved {
		m.moving = append(m.moving, a.Slot)
	}
	m.moving, m.resting = m.poses.part(m.moving, m.resting[:0])
	slices.Sort(m.moving)
	m.plain.reset()
	poseFrames := m.poses.write(&m.plain, m.moving, m.lane.Batch(), now)
	m.mixed.copy(&m.plain)
	motions := m.motions.takeFresh(&m.mixed)
	for _, p := range peers {
		if !p.sight.takesWhole() {
			continue
		}
		frames, count := &m.plain, len(m.moving)
		if own := p.sight.Slot(); count > 0 && m.lane.InBatch(own) && !m.poses.resting[own] {
			count--
		}
		if p.ready && p.settled < m.motions.count() {
			frames, count = &m.mixed, count+motions
		}
		if count > 0 {
			p.connection.sendLoose(frames)
			p.sight.poseFrames += poseFrames
			sent += count
		}
		if len(m.resting) > 0 {
			p.sight.OweRests(m.resting)
			p.sight.sendRests(len(m.resting))
		}
	}
	return sent
}

// sendPicked gives a client its turn.
func (m *moves) sendPicked(p *Peer) (sent int) {
	p.readBulletin()
	picks := !p.sight.takesWhole() && !p.connection.isBlocked()
	if picks {
		p.sight.tend()
	}
	if p.takeTurn(); !picks {
		return 0
	}
	m.mixed.reset()
	if now := m.room.Clock.Now; p.ready && p.connection.isLossy() && !now.Before(p.sight.motionsAt) {
		sent = m.motions.addNear(&m.mixed, p)
		p.sight.motionsAt = now.Add(time.Duration(len(m.mixed.bytes)*motionShare) * time.Second / time.Duration(p.sight.Budget.Rate()))
	}
	var moving []uint16
	moving, m.resting = m.poses.part(p.sight.Pick(pickBurst, m.room.Clock.Now), m.resting[:0])
	p.sight.OweRests(m.resting)
	if sent += len(moving); sent > 0 {
		p.sight.poseFrames += m.poses.write(&m.mixed, moving, m.lane.Batch(), m.room.Clock.Now)
		p.connection.sendLoose(&m.mixed)
	}
	return sent
}
