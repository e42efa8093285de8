package text

import (
	"time"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/room"
)

const (
	pingAfter        = 20 * time.Second
	unreachableGrace = 3 * time.Second
)

// pulse finds out whether a client is still there, and removes one that is not.
type pulse struct {
	peer                   *Peer
	heardAt, unreachableAt time.Time
	spoke                  bool // it has sent something other than its join
}

func (u *pulse) noteUnreachable() {
	if !u.isUnreachable() {
		u.unreachableAt = u.peer.clock.Now
	}
}

func (u *pulse) isUnreachable() bool { return u.unreachableAt.After(u.heardAt) }

func (u *pulse) sweep() {
	p := u.peer
	switch now, path := p.clock.Now, p.writer.path; {
	case now.Sub(u.heardAt) >= p.audience.config.PlayerIdle:
		p.member.Evict(room.TimedOut, "it was silent for PlayerIdle")
	case path.Ended():
		// At Listener.Closed a later join hid this one, or its commands were waiting for a hook.
		p.member.Evict(room.Left, "its WebSocket closed")
	case u.isUnreachable() && now.Sub(u.unreachableAt) >= unreachableGrace:
		p.member.Evict(room.TimedOut, "its port is unreachable")
	case path.Stream == nil && now.Sub(p.writer.sentAt) >= pingAfter:
		p.writer.writePacket(&protocol.Ping{Header: p.clock.Header(protocol.ServerUser)})
	}
}
