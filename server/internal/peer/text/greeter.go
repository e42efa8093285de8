package text

import (
	"time"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/fanout"
	"github.com/mapweave/mapweave/server/internal/peer"
)

// The Unity client stops asking once it sees any avatar, even if its own answer was lost.
const (
	joinRepeats     = 4
	joinRepeatEvery = 2 * time.Second
)

// greeter answers a client's joins, and sees that it hears an avatar's moves only once it has heard its join.
type greeter struct {
	peer *Peer

	greeting bool // it is being told who is in, and is sent no move until then
	rosters  int  // feeds in its queue that do so

	join        *protocol.PlayerJoin
	repeatsLeft int
	repeatAt    time.Time
}

func shapedJoin(join *protocol.PlayerJoin, newShape bool, hint string) *protocol.PlayerJoin {
	return &protocol.PlayerJoin{
		Header: protocol.Header{User: join.User, Time: join.Time}, Nickname: join.Nickname, Map: join.Map, HasPeer: newShape, Peer: hint,
	}
}

func (g *greeter) start() {
	if g.greeting = true; g.peer.isUnity() {
		g.repeatsLeft, g.repeatAt = joinRepeats, g.peer.clock.Now.Add(joinRepeatEvery)
		g.peer.clock.SweepBy(g.repeatAt)
	}
}

// greet answers a join, and then names the other players.
func (g *greeter) greet(join *protocol.PlayerJoin) {
	p, hint := g.peer, ""
	if g.join = join; p.audience.config.PeerHints {
		hint = p.audience.hints.next(p.member)
	}
	answer := &peer.Notice{Packet: shapedJoin(join, p.notes.NewShape, hint)}
	if g.rosters > 0 {
		p.sendSoon(answer, nil)
		return
	}
	p.enqueue(answer)
	g.introduceBy(&peer.Feed{Next: peer.Each(p.member.Room.Crowd.All(), func(a *fanout.Avatar) protocol.Packet {
		if a.Join.User == p.member.User {
			return nil
		}
		return shapedJoin(a.Join, p.notes.NewShape, "")
	}, g.lastMove)})
}

// introduceBy queues a feed, after which the client knows everyone who is in now.
func (g *greeter) introduceBy(f *peer.Feed) {
	avatars := g.peer.member.Room.Crowd.All()
	g.rosters++
	f.Done = func() {
		g.rosters--
		g.greeting = false
		for _, a := range avatars {
			g.meet(a)
		}
	}
	g.peer.enqueueFeed(f)
}

// introduce is called as the avatar's join is sent.
func (g *greeter) introduce(a *fanout.Avatar) {
	g.meet(a)
	if pose := g.lastMove(a); pose != nil {
		g.peer.writer.writePacket(pose)
	}
}

// lastMove returns nil if there is none, or if the next batch brings it.
func (g *greeter) lastMove(a *fanout.Avatar) protocol.Packet {
	if !a.Moved || a.Gone || a == g.peer.member.Avatar || g.peer.audience.lane.Waits(a) && !a.Resting {
		return nil
	}
	return &a.Move
}

func (g *greeter) meet(a *fanout.Avatar) {
	if !a.Gone {
		g.peer.viewer.Meet(a)
	}
}

func (g *greeter) knows(a *fanout.Avatar) bool { return !g.greeting && g.peer.viewer.HasMet(a) }

func (g *greeter) isBlocked() bool { return g.greeting || g.peer.writer.path.Congested() }

// sendPoses sends the avatars' lines. Without repeats, it leaves out those of resting avatars.
func (g *greeter) sendPoses(avatars []*fanout.Avatar, lines paddedLines, repeats bool) {
	p := g.peer
	if p.writer.displaced.Load() {
		return
	}
	before := p.writer.sent
	for i, a := range avatars {
		if a != p.member.Avatar && p.viewer.HasMet(a) && (repeats || !a.Resting) {
			p.writer.send(p.writer.path, lines.line(i))
		}
	}
	if p.writer.sent > before {
		p.writer.sentAt = p.clock.Now
	}
}

// repeatPoses sends where every avatar stands.
func (g *greeter) repeatPoses() {
	g.peer.enqueueFeed(&peer.Feed{Next: peer.Each(g.peer.member.Room.Crowd.All(), g.lastMove)})
}

func (g *greeter) sweep() {
	p := g.peer
	p.viewer.Budget.Adapt(p.writer.path.Congested())
	if g.repeatsLeft == 0 || p.pulse.spoke {
		return
	}
	if !p.clock.Now.Before(g.repeatAt) {
		g.repeatsLeft--
		g.repeatAt = g.repeatAt.Add(joinRepeatEvery)
		g.greet(g.join)
	}
	p.clock.SweepBy(g.repeatAt)
}
