package room

import (
	"time"

	"golang.org/x/time/rate"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/udp"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
	"github.com/mapweave/mapweave/server/internal/cluster"
	"github.com/mapweave/mapweave/server/internal/fanout"
	"github.com/mapweave/mapweave/server/internal/internode"
	"github.com/mapweave/mapweave/server/internal/limit"
	"github.com/mapweave/mapweave/server/internal/replica"
	"github.com/mapweave/mapweave/server/internal/transport"
)

var (
	playerMessages = limit.Rate{PerSecond: 5_000, Burst: 20_000}
	// playerCostly covers what makes the server send much: jumps, messages, state, repeated joins and MapReady.
	playerCostly = limit.Rate{PerSecond: 100, Burst: 500}
	// playerChatter is the bytes of a player's messages and state, which every other player may have to take.
	playerChatter = limit.Rate{PerSecond: 32 << 10, Burst: 256 << 10}
)

// receiverBytes is what naming one receiver of a message counts for.
const receiverBytes = 16

// maxUnseated is how many moves and jumps may wait for a join to be answered.
const maxUnseated = 32

// Member is one player's stay on one map, through this node.
type Member struct {
	// These never change, and any goroutine may use them and Deliver, Rejoin and Replace.
	Room     *Room
	User     string
	Client   uint64
	Messages *rate.Limiter

	// The rest belongs to the room's goroutine.
	Avatar  *fanout.Avatar    // nil unless it is seated
	JoinSeq uint64            // where its join is in the log
	Rights  TokenRights       // set before Join
	Bar     *commands.Refusal // why it has ended as Barred
	Orders

	present  bool // kept by the roster
	quota    *quota
	vetting  vetting
	peer     Peer
	asked    *protocol.PlayerJoin // the newest
	join     *protocol.PlayerJoin // the newest that has passed the hook
	joins    int                  // that await their answer
	unseated []protocol.Command
	costly   *rate.Limiter
	chatter  *rate.Limiter
	moves    Overtaking
	leaving  bool // the server has asked for its leave
	ending   Ending
	dropped  bool
}

// TokenRights is what a player's token claims for it.
type TokenRights struct {
	Role   string
	ForMap bool // the token names this map
}

func newMember(r *Room, user string, client uint64) *Member {
	m := &Member{
		Room: r, User: user, Client: client, quota: r.directory.quotas.of(user),
		Messages: playerMessages.Limiter(), costly: playerCostly.Limiter(), chatter: playerChatter.Limiter(),
	}
	m.member, m.vetting.member = m, m
	return m
}

// Peer returns its connection.
func (m *Member) Peer() Peer { return m.peer }

// Deliver copies a message for the peer to Read. An expendable one is dropped without a word under overload.
func (m *Member) Deliver(in *transport.Intake, from udp.Peer, message []byte, expendable bool) *commands.Refusal {
	r := m.Room
	switch {
	case !m.Messages.AllowN(in.Now, 1):
		r.Tally.TooFast.Inc()
		return ErrTooFast
	case r.mailbox.offer(letter{peer: m.peer, from: from}, message, expendable, in.Now):
		r.mailbox.announce(in, expendable)
		return nil
	}
	if r.Tally.MailboxFull.Inc(); expendable {
		return nil
	}
	return ErrOverloaded
}

// Rejoin has the room make the call, which repeats the member's join.
func (m *Member) Rejoin(now time.Time, join func()) *commands.Refusal {
	if !m.Messages.AllowN(now, 1) {
		return ErrTooFast
	}
	if !m.Room.offerJoin(join, now) {
		return ErrOverloaded
	}
	return nil
}

// Replace makes the player leave because its user or its address has joined elsewhere.
func (m *Member) Replace() { m.Room.Post(func() { m.Evict(Replaced, "it joined elsewhere") }) }

// Present reports whether the room counts the member as its own, seated or not.
func (m *Member) Present() bool { return m.present }

// Leaving reports whether the server has asked for its leave.
func (m *Member) Leaving() bool { return m.leaving }

// Join asks for a seat. Asking again is harmless.
func (m *Member) Join(join *protocol.PlayerJoin) {
	r, present := m.Room, m.Present()
	why := r.Refusal()
	switch {
	case why != nil:
	case present && !m.costly.AllowN(r.Clock.Now, 1):
		why = ErrTooFast
	case !present && r.driver.Waiting() >= maxRoomRequests:
		why = ErrOverloaded
	}
	if why != nil {
		m.refuseJoin(join, why)
		return
	}
	if m.dropped {
		// This join was on its way while the player left.
		m.dropped = false
		r.directory.count()
	}
	r.Roster.add(m)
	m.asked, m.leaving, m.ending, m.Bar = join, false, TimedOut, nil
	m.joins++
	m.vetting.add(join)
}

// Reseat logs a change to how the player is connected, for the next start.
func (m *Member) Reseat() {
	if m.join != nil {
		m.submitSeat(true)
	}
}

func (m *Member) submitSeat(update bool) {
	seat := m.peer.Seat()
	seat.Client, seat.Node, seat.Role, seat.ForMap = m.Client, m.Room.Node, m.Rights.Role, m.Rights.ForMap
	m.submit(&replica.Pending{Request: replica.Request{Request: commands.Request{Command: m.join, Client: m.Client, Seat: &seat, Reseat: update}}})
}

func (m *Member) joinAnswered(join *protocol.PlayerJoin, why *commands.Refusal) {
	r := m.Room
	if m.joins--; !m.Present() {
		return
	}
	if player := r.View().Player(m.User); why == nil && (player == nil || player.Seat.Client != m.Client) {
		why = commands.ErrNotJoined
	}
	switch {
	case why != nil:
		m.refuseJoin(join, why)
	case m.Avatar != nil:
		m.peer.Joined(join, false)
	default:
		m.takeSeat()
		seat := m.peer.Seat()
		r.Tally.Log.Info("joined", "user", m.User, "map", r.Map, "from", seat.Remote, "protocol", seat.Protocol)
		r.Others.Send(cluster.Everyone, &internode.Joined{User: m.User, Map: r.Map})
		m.peer.Joined(join, true)
		for _, command := range m.unseated {
			m.Send(command)
		}
		m.unseated = nil
	}
}

func (m *Member) refuseJoin(join *protocol.PlayerJoin, why *commands.Refusal) {
	m.Room.Tally.Refused(why, "command", protocol.IDPlayerJoin, "user", m.User, "map", m.Room.Map)
	if m.peer.JoinRefused(join, why); m.Avatar == nil && m.joins == 0 {
		m.Drop()
	}
}

func (m *Member) takeSeat() {
	r := m.Room
	m.Avatar, m.JoinSeq = r.Crowd.Get(m.User), r.View().Player(m.User).Seq
	r.Roster.seat(m)
	if replaced := r.directory.seat(m); replaced != nil {
		replaced.Replace()
	}
}

// Send takes a well-formed command of this player. A logged one has its serial.
func (m *Member) Send(command protocol.Command) {
	r, spec := m.Room, command.Spec()
	move, isMove := command.(*protocol.PlayerMove)
	relayed := !spec.Logged && spec.Audience != protocol.ToSender
	switch {
	case relayed && m.Avatar == nil:
		if len(m.unseated) < maxUnseated {
			m.unseated = append(m.unseated, command.Clone())
		}
	case isMove && m.moves.Overtaken(move.Time):
		r.Tally.Overtaken.Inc()
	case isMove: // Whoever is seated may move.
		m.carryOut(command)
	case !spec.Logged && !m.costly.AllowN(r.Clock.Now, 1):
		m.Refuse(command, ErrTooFast)
	case relayed:
		m.relay(command)
	case r.Refusal() != nil:
		m.Refuse(command, r.Refusal())
	default:
		m.vetting.add(command)
	}
}

// carryOut takes a command that has passed the hooks.
func (m *Member) carryOut(command protocol.Command) {
	switch spec := command.Spec(); {
	case command.ID() == protocol.IDPlayerJoin:
		m.join = command.(*protocol.PlayerJoin)
		m.submitSeat(false)
	case spec.Logged || spec.Audience == protocol.ToSender:
		m.order(command)
	case m.Avatar != nil:
		m.Room.Roster.relay(m.Avatar, command)
		m.Room.remote.relay(m.Avatar, command)
	}
}

// relay decides a command that is not logged. It waits for neither the owner nor the store.
func (m *Member) relay(command protocol.Command) {
	r := m.Room
	decision := r.judge.Decide(r.View(), commands.Request{Command: command, Client: m.Client}, commands.Moment{Now: r.Clock.Now.UnixMilli()})
	why, size := decision.Refusal, 0
	switch c := command.(type) {
	case *protocol.PlayerMessage:
		size = len(c.Topic) + len(c.Body) + receiverBytes*len(c.To)
	case *protocol.PlayerState:
		size = scene.Properties(c.Values).Bytes()
		if _, err := commands.MergeState(m.Avatar.State, c); err != nil && why == nil {
			why = commands.AsRefusal(err)
		}
	}
	if why == nil && size > 0 && !m.chatter.AllowN(r.Clock.Now, size) {
		why = ErrTooFast
	}
	if why != nil {
		m.Refuse(command, why)
	} else if decision.Pass && command.ID() == protocol.IDPlayerMessage {
		m.vetting.add(command)
	} else if decision.Pass {
		m.carryOut(command)
	}
}

// Refuse tells the player that its command changed nothing.
func (m *Member) Refuse(command protocol.Command, why *commands.Refusal) {
	m.Room.Tally.Refused(why, "command", command.ID(), "user", m.User, "map", m.Room.Map)
	m.peer.Refused(command, why)
}

// Evict makes the player leave. One who has Left stays while its commands wait for a hook, so its peer's sweep must ask again.
func (m *Member) Evict(ending Ending, reason string) {
	if !m.Present() || ending == Left && len(m.vetting.queue) > 0 {
		return
	}
	if m.ending = max(m.ending, ending); m.leaving {
		return
	}
	m.leaving = true
	m.submitHeld()
	m.Room.Tally.Log.Info("removing", "user", m.User, "map", m.Room.Map, "reason", reason)
	m.Room.submitLeave(m.User, m.Client, replica.OnSettled(func(*replica.Answer) {
		// The log did not have it as a player, so no event has ended it.
		if m.leaving && m.joins == 0 {
			m.Drop()
		}
	}))
}

func (m *Member) end(leave *protocol.PlayerLeave, why Ending) {
	m.Room.Tally.Log.Info("left", "user", m.User, "map", m.Room.Map)
	m.peer.End(leave, why)
	if m.joins > 0 && why != Failed {
		m.unseat()
	} else {
		m.Drop()
	}
}

func (m *Member) unseat() {
	if m.Avatar != nil {
		m.Room.Roster.unseat(m)
		m.peer.Unseated()
		m.Avatar, m.held, m.moves = nil, nil, Overtaking{}
	}
}

// Drop forgets the member without a word.
func (m *Member) Drop() {
	if !m.dropped {
		m.dropped = true
		m.unseat()
		m.Room.Roster.remove(m)
		m.Room.directory.forget(m)
		m.peer.Dropped()
		m.vetting.abandon()
	}
}
