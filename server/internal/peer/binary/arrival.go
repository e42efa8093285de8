package binary

import (
	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/auth"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/peer"
)

var (
	errOthersClient = &commands.Refusal{Code: "malformed", Reason: "the client id belongs to another user"}
	closeOvertaken  = &protocol.Close{Retry: true, Code: "malformed", Reason: "Attempt must grow with each reconnect"}
	closeExpired    = &protocol.Close{Retry: true, Code: auth.ErrExpired.Code, Reason: "the token expired more than MaxSession ago"}
)

// arrive runs in the room, and starts a new connection's join. It takes the place of the same client's earlier one.
func arrive(p *Peer, join *protocol.PlayerJoin) {
	m := p.member
	if m.Room.Refusal() == nil {
		if why := objection(p); why != nil {
			p.connection.close(why)
			m.Drop()
			return
		}
		if p.redirect() {
			m.Drop()
			return
		}
		if old := m.Room.Roster.Member(m.Client); old != nil {
			old.Drop()
		}
	}
	m.Rights = p.pass.Rights()
	m.Join(join)
}

func objection(p *Peer) *protocol.Close {
	m := p.member
	refuse := func(why *commands.Refusal) *protocol.Close {
		m.Room.Tally.Refused(why, "command", protocol.IDPlayerJoin, "user", m.User, "map", m.Room.Map)
		return refusedConnect(&p.connect, why)
	}
	if p.pass.Expired && !p.view().Knows(m.User, m.Client) {
		return refuse(peer.AsRefusal(auth.ErrExpired))
	}
	old := m.Room.Roster.Member(m.Client)
	if old == nil {
		return nil
	}
	switch earlier, ours := old.Peer().(*Peer); {
	case !ours || old.User != m.User:
		return refuse(errOthersClient)
	case p.connect.Attempt <= earlier.connect.Attempt:
		return closeOvertaken
	}
	return nil
}
