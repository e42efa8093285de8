package server

import (
	"slices"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

// lane is one way by which avatar moves go out.
type lane int

const (
	textLane lane = iota
	binaryLane
	nodeLane
	lanes
)

func (s *session) lane() lane {
	if s.isText() {
		return textLane
	}
	return binaryLane
}

// avatar is a player of the map, on any node.
type avatar struct {
	join    *protocol.PlayerJoin
	session *session // nil unless it is seated on this node
	slot    uint16
	arrival uint64
	gone    bool

	move               protocol.PlayerMove // its newest
	moved              bool
	position, rotation protocol.Vector // from its newest move or jump
	waiting            [lanes]bool
	paidUntil          [lanes]time.Duration // each move that goes out adds avatarSpacing
	batch              uint32               // the one that its newest move went out in
}

// crowd is a room's avatars, and their moves that are being gathered. A newer move takes the place of one that waits.
type crowd struct {
	avatars  map[string]*avatar
	order    []*avatar // by arrival
	arrivals uint64
	slots    map[uint16]bool
	nextSlot uint16

	audience [lanes]int
	waiting  [lanes][]*avatar

	tag         uint32
	batches     uint32
	tick        uint64    // the pacer's, when moves last went out
	movesDue    time.Time // zero if none are waiting
	oldestMove  time.Time // when the oldest move of this round arrived
	relays      []protocol.Command
	textMoves   [forms][]byte
	frames      []byte
	movesPacket []byte
}

func (r *room) addAvatar(join *protocol.PlayerJoin) *avatar {
	if old := r.avatars[join.User]; old != nil {
		// The user's last join was announced during an outage, and has not been logged.
		return old
	}
	if r.slots == nil {
		r.slots = map[uint16]bool{}
	}
	// Slots are not reused soon, so that a late move is not taken for a newcomer's.
	for r.nextSlot++; r.slots[r.nextSlot]; {
		r.nextSlot++
	}
	r.arrivals++
	a := &avatar{join: join, slot: r.nextSlot, arrival: r.arrivals}
	r.avatars[join.User], r.slots[a.slot] = a, true
	r.order = append(r.order, a)
	return a
}

func (r *room) removeAvatar(a *avatar) {
	a.gone, a.waiting = true, [lanes]bool{}
	delete(r.avatars, a.join.User)
	delete(r.slots, a.slot)
	r.order = slices.DeleteFunc(r.order, func(other *avatar) bool { return other == a })
}

func (r *room) moveAvatar(a *avatar, move *protocol.PlayerMove) {
	a.move, a.moved, a.position, a.rotation = *move, true, move.Position, move.Rotation
	if a.waiting[textLane] || a.waiting[binaryLane] {
		r.server.counts.superseded.Inc()
	}
	r.gather(a, textLane)
	r.gather(a, binaryLane)
}

func (r *room) gather(a *avatar, l lane) {
	if !a.waiting[l] && r.audience[l] > 0 {
		a.waiting[l] = true
		r.waiting[l] = append(r.waiting[l], a)
	}
}

// takeWaiting appends the avatars that have waited longest. One that moves too often waits on, or it would set the pace for all.
func (r *room) takeWaiting(l lane, most int, into []*avatar) []*avatar {
	now := r.now.Sub(r.server.started)
	r.waiting[l] = slices.DeleteFunc(r.waiting[l], func(a *avatar) bool {
		if a.waiting[l] && len(into) < most && a.paidUntil[l] <= now+avatarBurst*avatarSpacing {
			a.waiting[l], a.batch, a.paidUntil[l] = false, r.batches, max(a.paidUntil[l], now)+avatarSpacing
			into = append(into, a)
		}
		return !a.waiting[l]
	})
	return into
}

// takeGatheredMove returns the avatar's move that text clients have not been sent, for the caller to send.
func (r *room) takeGatheredMove(a *avatar) *notice {
	if !a.waiting[textLane] {
		return nil
	}
	a.waiting[textLane] = false
	return &notice{packet: new(a.move)}
}

func (a *avatar) pose() protocol.Pose {
	return protocol.Pose{Slot: a.slot, Stamp: uint16(a.move.Time), Position: a.move.Position, Rotation: a.move.Rotation}
}

func (a *avatar) introduction(to *session) protocol.Packet {
	if to.isText() {
		return shapedJoin(a.join, to, "")
	}
	return &protocol.Avatar{Slot: a.slot, User: a.join.User, Nickname: a.join.Nickname, HasPose: a.moved, Position: a.move.Position, Rotation: a.move.Rotation}
}

// poseAfterIntroduction returns the move that a text client has missed, unless the next batch brings a newer one.
func (a *avatar) poseAfterIntroduction(to *session) protocol.Packet {
	if to.isText() && a.moved && !a.gone && !a.waiting[textLane] {
		return &a.move
	}
	return nil
}

// refreshPoses makes up for the batches that a player was not sent.
func (r *room) refreshPoses(s *session) {
	from := s.missedFrom
	if from == 0 {
		return
	}
	s.missedFrom = 0
	avatars := slices.Clone(r.order)
	r.enqueueFeed(s, &feed{next: func() protocol.Packet {
		for len(avatars) > 0 {
			a := avatars[0]
			switch avatars = avatars[1:]; {
			case a.gone || a.batch < from || a == s.avatar:
			case s.isText():
				return &a.move
			default:
				return new(a.pose())
			}
		}
		return nil
	}})
}
