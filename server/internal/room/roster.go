package room

import (
	"cmp"

	"github.com/mapweave/mapweave/hook"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/fanout"
	"github.com/mapweave/mapweave/server/internal/hooks"
)

// Roster is a room's members on this node. It keeps them, their audiences and the avatars in step with the view.
type Roster struct {
	room      *Room
	audiences []Audience
	members   map[uint64]*Member // by client id
	seated    map[string]*Member // by user
	commits   hooks.Commits
}

// Member returns the client's member, or nil.
func (r *Roster) Member(client uint64) *Member { return r.members[client] }

// Seated returns the user's seated member, or nil.
func (r *Roster) Seated(user string) *Member { return r.seated[user] }

// Adopt seats a player from before a restart.
func (r *Roster) Adopt(player *state.Player, connect func(*Member) Peer) {
	m := newMember(r.room, player.Join.User, player.Seat.Client)
	m.asked, m.join, m.Rights = player.Join, player.Join, TokenRights{player.Seat.Role, player.Seat.ForMap}
	m.peer = connect(m)
	r.room.directory.count()
	r.add(m)
	m.takeSeat()
}

func (r *Roster) add(m *Member) {
	if old := r.members[m.Client]; old != nil {
		old.present = false
	}
	r.members[m.Client], m.present = m, true
}

func (r *Roster) seat(m *Member) { r.seated[m.User] = m }

func (r *Roster) unseat(m *Member) {
	if r.seated[m.User] == m {
		delete(r.seated, m.User)
	}
}

func (r *Roster) remove(m *Member) {
	if m.present {
		m.present = false
		delete(r.members, m.Client)
	}
}

// awaitsHooks reports whether a hook has yet to judge a command, or to hear an edit.
func (r *Roster) awaitsHooks() bool {
	for _, m := range r.members {
		if len(m.vetting.queue) > 0 {
			return true
		}
	}
	return r.commits.Busy()
}

// resume takes up the players of a view that has just been loaded.
func (r *Roster) resume() {
	crowd, players := r.room.Crowd, r.room.View().Players()
	for _, a := range crowd.All() {
		crowd.Remove(a, r.room.Clock.Now)
	}
	for _, player := range players {
		crowd.Add(player.Join, r.room.Clock.Now).Edits = true
	}
	for _, player := range players {
		for _, audience := range r.audiences {
			if r.room.IsMine(&player.Seat) {
				audience.Adopt(player)
			}
		}
	}
	r.EvictBarred()
}

// noteAuthor counts the event against its user.
func (r *Roster) noteAuthor(e *state.Event) {
	if author := r.room.Crowd.Get(e.User()); author != nil && e.Command.ID() != protocol.IDPlayerJoin && e.Command.ID() != protocol.IDPlayerLeave {
		author.Edits = true
	}
	if m := r.Seated(cmp.Or(e.Causer, e.User())); m != nil {
		m.quota.charge(e.Size, r.room.Clock.Now)
	}
}

func (r *Roster) announce(e *state.Event) {
	if r.noteAuthor(e); r.room.Hooks.Committed != nil && r.room.driver.Owns() {
		if changes := hooks.Made(r.room.View(), e); len(changes) > 0 {
			r.commits.Add(hook.Edit{Map: r.room.Map, User: cmp.Or(e.Causer, e.User()), Seq: e.Seq, Changes: changes}, r.room.Hooks, r.room.Tasks)
		}
	}
	for _, audience := range r.audiences {
		audience.Announce(e)
	}
	switch command := e.Command.(type) {
	case *protocol.PlayerJoin:
		if r.arrive(e, command); e.Silent {
			r.rightsChanged(command.User) // it may have brought another token
		}
	case *protocol.PlayerLeave:
		r.depart(e, command)
	case *protocol.AccessEdit:
		r.rightsChanged("")
	}
	if grant := e.Grant(); grant != nil {
		r.rightsChanged(grant.User)
	}
}

func (r *Roster) rightsChanged(user string) {
	for _, audience := range r.audiences {
		audience.RightsChanged(user)
	}
	if user == "" {
		r.EvictBarred()
	} else if m := r.seated[user]; m != nil {
		r.evictIfBarred(m)
	}
}

// EvictBarred makes the players leave whom the rules no longer let be on the map.
func (r *Roster) EvictBarred() {
	for _, m := range r.seated {
		r.evictIfBarred(m)
	}
}

func (r *Roster) evictIfBarred(m *Member) {
	view := r.room.View()
	// A deleted map's room closes, with all who are in it.
	if player := view.Player(m.User); player != nil && !view.Access.Deleted {
		if why := r.room.Rules.Bars(view, m.User, &player.Seat, r.room.Clock.Now.UnixMilli()); why != nil {
			m.Bar = why
			m.Evict(Barred, why.Reason)
		}
	}
}

func (r *Roster) arrive(e *state.Event, join *protocol.PlayerJoin) {
	if !r.room.IsMine(e.Seat) {
		if m := r.members[e.Seat.Client]; m != nil && m.Avatar != nil {
			// It has reconnected through another node.
			m.Drop()
		}
		r.room.remote.arrive(e.Seat.Node)
	}
	if e.Silent && r.room.Crowd.Get(join.User) != nil {
		return
	}
	a := r.room.Crowd.Add(join, r.room.Clock.Now)
	for _, audience := range r.audiences {
		audience.Arrive(a)
	}
	r.room.remote.meet()
}

func (r *Roster) depart(e *state.Event, leave *protocol.PlayerLeave) {
	a := r.room.Crowd.Get(leave.User)
	if a == nil {
		return
	}
	if m := r.seated[leave.User]; m != nil {
		m.end(leave, endingOf(e, m))
	}
	r.room.Crowd.Remove(a, r.room.Clock.Now)
	for _, audience := range r.audiences {
		audience.Depart(a, leave)
	}
}

func endingOf(leave *state.Event, m *Member) Ending {
	switch {
	case m.Bar != nil:
		return Barred
	case !leave.Last(): // another's join follows
		return Replaced
	case leave.Client != m.Client:
		return Kicked
	case leave.Serial != 0:
		return Left
	}
	return m.ending
}

// relay passes on a command that is not logged, and has been accepted here or on another node.
func (r *Roster) relay(from *fanout.Avatar, command protocol.Command) {
	r.room.Crowd.Note(from, command, r.room.Clock.Now)
	r.pass(from, command)
}

func (r *Roster) pass(from *fanout.Avatar, command protocol.Command) {
	for _, audience := range r.audiences {
		audience.Relay(from, command)
	}
}

// sweep removes the players that the log has on this node but that no member stands for.
func (r *Roster) sweep() {
	for _, audience := range r.audiences {
		audience.Sweep()
	}
	room := r.room
	room.Crowd.FindResting(room.Clock.Now, func(a *fanout.Avatar) { r.pass(a, &a.Move) })
	if room.driver.Waiting() > 0 || room.driver.Behind() || len(r.seated) == room.View().PlayerCount() {
		return
	}
	for _, a := range room.Crowd.All() {
		if seat := &room.View().Player(a.Join.User).Seat; room.IsMine(seat) && r.members[seat.Client] == nil {
			room.submitLeave(a.Join.User, seat.Client, nil)
		}
	}
}
