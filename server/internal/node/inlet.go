package node

import (
	"github.com/mapweave/mapweave/internal/auth"
	"github.com/mapweave/mapweave/internal/udp"
	"github.com/mapweave/mapweave/server/internal/peer"
	"github.com/mapweave/mapweave/server/internal/peer/binary"
	"github.com/mapweave/mapweave/server/internal/peer/text"
	"github.com/mapweave/mapweave/server/internal/room"
	"github.com/mapweave/mapweave/server/internal/transport"
)

// inlet sorts what arrives by protocol. It is the one place that knows of both.
type inlet struct {
	*room.Services
	socket  udp.Socket
	batches *transport.Batches
	text    *text.Listener
	binary  *binary.Listener
	gate    *transport.Gate
}

func newInlet(p Parts, s *room.Services, rooms *room.Directory) *inlet {
	node := peer.Node{
		Rooms: rooms, Admission: transport.NewAdmission(), Batches: transport.NewBatches(p.Socket),
		Verifier: p.Verifier, Operators: auth.NewOperators(p.Config.AdminToken), Tally: s.Tally, PlayerBandwidth: p.Config.PlayerBandwidth,
	}
	in := &inlet{Services: s, socket: p.Socket, batches: node.Batches, text: text.NewListener(node, p.Config), binary: binary.NewListener(node)}
	in.gate = in.binary.NewGate(p.Config)
	rooms.Serve(in.text)
	rooms.Serve(in.binary)
	return in
}

// read returns when the socket has closed.
func (in *inlet) read() {
	intake := transport.NewIntake(in.batches)
	transport.Read(in.socket, intake, in.Pacer, func(datagrams []udp.Datagram) {
		in.Tally.Received.Add(uint64(len(datagrams)))
		for i := range datagrams {
			switch d, from := &datagrams[i], (transport.Path{Peer: datagrams[i].Peer}); {
			case d.Unreachable:
				in.text.Unreachable(from)
			case transport.IsBinary(d.Data):
				in.gate.Receive(intake, from, d.Data)
			default:
				in.text.Receive(intake, from, d.Data)
			}
		}
	})
}
