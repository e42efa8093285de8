package binary

import (
	"slices"
	"time"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/fanout"
	"github.com/mapweave/mapweave/server/internal/peer"
)

const (
	// smallCrowd is how many players all meet at once.
	smallCrowd = 256
	// In a larger one, a client hears of near strangers each tendEvery. Of far ones, and of those
	// who have stopped, it hears each tendFarEvery, which spares both sides datagrams.
	tendEvery, tendFarEvery = 250 * time.Millisecond, time.Second
	// While turns are late, it hears of any of them only each tendLateEvery.
	tendLateEvery = 2 * time.Second
	// introductionRate bounds how many a room makes in a second, as meeting all is quadratic work.
	introductionRate, leastMet = 100_000, 16
	// About what an Avatar frame and an exact pose take.
	introductionCost, restCost = 56, 30

	// A link is congested if it loses more than usualLoss of at least lossSample frames.
	usualLoss  = 0.15
	lossSample = 20
)

func isCrowded(c *fanout.Crowd) bool { return len(c.All()) > smallCrowd }

// sight is what one client knows of the other avatars.
type sight struct {
	fanout.Viewer
	peer    *Peer
	offered int  // how many of the audience's motions it has had, if they were near
	named   bool // it has been sent RosterEnd

	tendedAt, tendedFarAt time.Time
	motionsAt             time.Time // when it may be sent more

	poseFrames           uint32 // sent outside the stream
	sentThen, landedThen uint32 // when the budget last adapted
	adaptedAt            time.Time
	wasBlocked           bool
}

func newSight(p *Peer) sight {
	a, own := p.audience, p.member.Avatar
	return sight{Viewer: *a.moves.lane.NewViewer(own, a.PlayerBandwidth, a.room.Clock.Now), peer: p}
}

// begin follows the Welcome. In a crowd the scene goes first.
func (s *sight) begin() {
	room := s.peer.audience.room
	if s.tendedAt = room.Clock.Now; isCrowded(room.Crowd) {
		room.Clock.SweepBy(room.Clock.Now.Add(tendEvery))
	} else {
		s.meet(smallCrowd, true)
	}
}

// meet introduces up to so many strangers.
func (s *sight) meet(most int, far bool) {
	strangers := s.MeetStrangers(most, far)
	slices.SortFunc(strangers, func(a, b *fanout.Avatar) int { return int(a.Arrival - b.Arrival) })
	s.introduce(strangers)
	if far && !s.named && s.HasMetAll() {
		s.named = true
		s.peer.enqueue(&peer.Notice{Packet: &protocol.RosterEnd{}})
	}
}

// introduce names players. Each Avatar makes the client forget that player's state, which follows.
func (s *sight) introduce(avatars []*fanout.Avatar) {
	if len(avatars) == 0 {
		return
	}
	var reused protocol.Avatar
	s.peer.enqueueFeed(&peer.Feed{Next: peer.Each(avatars, func(a *fanout.Avatar) protocol.Packet {
		reused = *introduction(a)
		return &reused
	}, func(a *fanout.Avatar) protocol.Packet {
		if len(a.State) == 0 {
			return nil
		}
		return &protocol.PlayerState{Header: s.peer.audience.room.Clock.Header(a.Join.User), Values: a.State}
	})})
}

func introduction(a *fanout.Avatar) *protocol.Avatar {
	return &protocol.Avatar{Slot: a.Slot, User: a.Join.User, Nickname: a.Join.Nickname, HasPose: a.Moved, Position: a.Move.Position, Rotation: a.Move.Rotation}
}

// introduceAgain makes up for changes of state that a full queue has dropped.
func (s *sight) introduceAgain() {
	s.introduce(slices.DeleteFunc(slices.Clone(s.peer.audience.room.Crowd.All()), func(a *fanout.Avatar) bool { return !s.HasMet(a) }))
}

// sendRests puts up to so many exact poses on the reliable stream, behind what may introduce their avatars.
func (s *sight) sendRests(most int) {
	p, m := s.peer, &s.peer.audience.moves
	if p.queue.Len() > 0 || !p.connection.hasRoom() {
		return
	}
	var frames looseFrames
	slots := s.TakeRests(nil, most)
	if m.poses.write(&frames, slots, m.lane.Batch(), m.room.Clock.Now) > 0 {
		p.connection.write(frames.bytes, true)
		p.wake()
	}
}

// tend sends what goes on the reliable stream and can wait.
func (s *sight) tend() {
	p, now := s.peer, s.peer.audience.room.Clock.Now
	if since := now.Sub(s.tendedAt); since < tendEvery || since < tendLateEvery && p.audience.moves.lane.Late() {
		return
	}
	// Only a backlog may put it off. A heartbeat, or the edits of a busy map, can be in the queue every time.
	if p.queue.Len() > 0 {
		if p.wake(); !p.write() {
			return
		}
	}
	s.tendedAt = now
	share, far := s.Budget.Rate()/4, now.Sub(s.tendedFarAt) >= tendFarEvery
	if s.Thinned() {
		share /= 2
	}
	if far {
		s.tendedFarAt = now
		s.sendRests(share / restCost)
	}
	s.meet(min(share/introductionCost, max(leastMet, introductionRate/len(p.audience.room.Crowd.All()))), far)
}

func (s *sight) takesWhole() bool {
	blocked := s.peer.connection.isBlocked()
	s.wasBlocked = s.wasBlocked || blocked
	return s.TakesWhole(blocked, s.peer.audience.room.Clock.Now)
}

func (s *sight) sweep() {
	if !s.Thinned() {
		s.tend()
	}
	if now := s.peer.audience.room.Clock.Now; !s.peer.connection.isLossy() && now.Sub(s.adaptedAt) >= time.Second {
		s.Budget.Adapt(s.wasBlocked)
		s.adaptedAt, s.wasBlocked = now, false
	}
}

// read takes a Look or a PosesReceived, and reports whether it is well formed.
func (s *sight) read(packet protocol.Packet) bool {
	switch p := packet.(type) {
	case *protocol.Look:
		if !p.HasPosition {
			s.LookAt(nil)
		} else if (&protocol.PlayerMove{Position: p.Position}).Validate() == nil {
			s.LookAt(&p.Position)
		} else {
			return false
		}
	case *protocol.PosesReceived:
		if sent, landed := s.poseFrames-s.sentThen, int32(p.Count-s.landedThen); landed > 0 && (sent >= lossSample || uint32(landed) >= sent) {
			s.Budget.Adapt(float64(landed) < (1-usualLoss)*float64(sent))
			s.sentThen, s.landedThen = s.poseFrames, p.Count
		}
	}
	return true
}
