package simnet

import (
	"bytes"
	"net"
	"net/netip"

	"github.com/mapweave/mapweave/internal/udp"
)

// Listen opens a server's socket.
func (n *Network) Listen(address netip.AddrPort) udp.Socket { return &socket{port: n.open(address)} }

type socket struct {
	*port
	peeked []udp.Datagram // taken by Wait
}

func (s *socket) Wait() error {
	if len(s.peeked) > 0 {
		return nil
	}
	select {
	case datagram := <-s.inbox:
		s.peeked = append(s.peeked, datagram)
		return nil
	case <-s.closed:
		return net.ErrClosed
	}
}

func (s *socket) Read() (datagrams []udp.Datagram, more bool) {
	datagrams, s.peeked = s.peeked, nil
	for range len(s.inbox) {
		datagrams = append(datagrams, <-s.inbox)
	}
	return datagrams, false
}

func (s *socket) NewBatch() udp.Batch       { return &batch{socket: s} }
func (s *socket) Capacity() int             { return inboxSize }
func (s *socket) Stats() udp.Stats          { return udp.Stats{} }
func (s *socket) LocalAddr() netip.AddrPort { return s.local() }

type batch struct {
	socket    *socket
	datagrams []udp.Datagram
}

func (b *batch) Add(to udp.Peer, datagram []byte) {
	b.datagrams = append(b.datagrams, udp.Datagram{Peer: to, Data: bytes.Clone(datagram)})
}

func (b *batch) Flush() {
	for _, datagram := range b.datagrams {
		b.socket.network.send(b.socket.local(), datagram.Remote, datagram.Data)
	}
	b.datagrams = nil
}
