package binary

import (
	"net/netip"

	"github.com/mapweave/mapweave/internal/udp"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/transport"
)

// migration moves a connection to a new address, once that has shown that it receives.
type migration struct {
	to netip.AddrPort
	// credit is how many more bytes the address has sent than it has been sent.
	credit int
}

// follow takes a datagram from another address than the channel's, and reports whether the channel has moved there.
func (m *migration) follow(p *Peer, channel *transport.Channel, from udp.Peer, frames []byte) (moved bool) {
	admission, now, client := p.audience.Admission, p.member.Room.Clock.Now, p.member.Client
	if answer := findMigrate(frames); answer.Client == client && admission.Accepts(answer.Cookie, from.Remote, client, now) {
		channel.Path.Peer, *m = from, migration{}
		return true
	}
	if m.to != from.Remote {
		*m = migration{to: from.Remote}
	}
	m.credit += channel.LeastOverhead() + len(frames)
	challenge := protocol.Challenge{Cookie: admission.Cookie(from.Remote, client, now)}
	if datagram := channel.Seal(p.audience.sender, challenge.AppendFrame(nil)); len(datagram) <= m.credit {
		m.credit -= len(datagram)
		p.audience.sender.Send(transport.Path{Peer: from}, datagram, true)
	}
	return false
}

func findMigrate(frames []byte) (migrate protocol.Migrate) {
	for {
		id, body, rest, err := protocol.NextFrame(frames)
		if err != nil || id == protocol.IDSegment || id == protocol.IDMigrate && migrate.Decode(body) == nil {
			return migrate
		}
		frames = rest
	}
}
