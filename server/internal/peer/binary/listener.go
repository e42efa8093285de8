package binary

import (
	"sync"
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/udp"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/peer"
	"github.com/mapweave/mapweave/server/internal/recent"
	"github.com/mapweave/mapweave/server/internal/room"
	"github.com/mapweave/mapweave/server/internal/transport"
)

// farewellMemory is how long a client that is out for good is told so again, if it has missed its Close and reconnects.
const farewellMemory = time.Minute

// Listener makes connections, and passes what arrives on them to their players' rooms. It is safe for concurrent use.
type Listener struct {
	peer.Node
	unfinished budget

	mu        sync.Mutex
	farewells *recent.Map[uint64, *protocol.Close] // by client
}

// NewListener returns a protocol for the node's directory to serve.
func NewListener(node peer.Node) *Listener {
	return &Listener{Node: node, farewells: recent.NewMap[uint64, *protocol.Close](farewellMemory)}
}

// NewGate returns what takes the protocol's datagrams.
func (l *Listener) NewGate(settings config.Config) *transport.Gate {
	options := transport.GateOptions{
		Admission: l.Admission, Tally: l.Tally, HTTPPort: uint16(settings.HTTPPort), HTTPS: settings.TLSCert != "", Call: l.call,
	}
	if l.Verifier != nil {
		options.Signatures = l.Verifier.Signatures
	}
	return transport.NewGate(options)
}

func (l *Listener) call(in *transport.Intake, call transport.Call) {
	refusal := l.admit(call.Connect, call.Join, call.Channel.Path, in.Now, func(p *Peer) connection {
		call.Channel.Deliver = func(in *transport.Intake, from udp.Peer, frames []byte) {
			id, _, _, _ := protocol.NextFrame(frames)
			_ = p.member.Deliver(in, from, frames, id == protocol.IDPose) // What is dropped here is sent again.
		}
		return newDatagrams(p, call.Channel)
	})
	if refusal != nil {
		call.Channel.Close(in.Sender, refusal, in.Now)
	}
}

// admit passes a join on to its room, or returns why not.
func (l *Listener) admit(connect protocol.Connect, join *protocol.PlayerJoin, from transport.Path, now time.Time, carry func(*Peer) connection) *protocol.Close {
	if farewell := l.farewell(connect.Client, now); farewell != nil {
		return farewell
	}
	var why *commands.Refusal
	if pass, err := l.Identify(join, now); err != nil && !pass.Expired {
		why = peer.AsRefusal(err)
	} else {
		applicant := room.Applicant{User: join.User, Map: join.Map, Client: connect.Client, Role: pass.Role, Returns: connect.Attempt > 1}
		why = l.Rooms.Admit(applicant, now, func(m *room.Member) (room.Peer, func()) {
			p := newPeer(m.Room.Audience(l).(*audience), m)
			p.connect, p.pass = connect, pass
			p.connection = carry(p)
			return p, func() { arrive(p, join) }
		})
	}
	if why == nil {
		return nil
	}
	l.Tally.Refused(why, "command", protocol.IDPlayerJoin, "from", from.Remote)
	return refusedConnect(&connect, why)
}

func (l *Listener) farewell(client uint64, now time.Time) *protocol.Close {
	l.mu.Lock()
	defer l.mu.Unlock()
	why, _ := l.farewells.Get(client, now)
	return why
}

func (l *Listener) noteFarewell(client uint64, why *protocol.Close, now time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.farewells.Put(client, why, now)
}
