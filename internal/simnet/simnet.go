// Package simnet is an in-memory UDP network with faults. It blocks only on channels and timers,
// so under testing/synctest the real server and clients run on it in simulated time.
package simnet

import (
	"bytes"
	"math/rand/v2"
	"net/netip"
	"sync"
	"time"

	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/internal/udp"
)

// inboxSize is how many datagrams can wait unread before more are lost.
const inboxSize = 4096

// Network carries datagrams between addresses.
type Network struct {
	mu       sync.Mutex
	random   *rand.Rand
	faults   testenv.Faults
	filter   Filter
	inboxes  map[netip.AddrPort]chan udp.Datagram
	lastPort uint16
}

// Filter sees each datagram as it is sent, one at a time, and says whether it may go on.
type Filter func(from, to netip.AddrPort, datagram []byte) bool

// New returns a network without faults.
func New(seed uint64) *Network {
	return &Network{random: rand.New(rand.NewPCG(seed, 0)), inboxes: map[netip.AddrPort]chan udp.Datagram{}, lastPort: 10000}
}

// SetFaults applies to datagrams from now on.
func (n *Network) SetFaults(faults testenv.Faults) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.faults = faults
}

// SetFilter replaces the filter. Nil lets everything through.
func (n *Network) SetFilter(filter Filter) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.filter = filter
}

// Unreachable tells a socket, as the kernel would, that nothing listens at an address.
func (n *Network) Unreachable(socket, address netip.AddrPort) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.deliver(socket, udp.Datagram{Peer: udp.Peer{Remote: address}, Unreachable: true})
}

// Inject delivers a datagram at once, past the filter and the faults.
func (n *Network) Inject(from, to netip.AddrPort, data []byte) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.deliver(to, udp.Datagram{Peer: udp.Peer{Remote: from}, Data: data})
}

func (n *Network) send(from, to netip.AddrPort, data []byte) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.filter != nil && !n.filter(from, to, data) {
		return
	}
	for _, delay := range n.faults.Arrivals(n.random) {
		datagram := udp.Datagram{Peer: udp.Peer{Remote: from}, Data: bytes.Clone(data)}
		if delay == 0 {
			n.deliver(to, datagram)
			continue
		}
		time.AfterFunc(delay, func() {
			n.mu.Lock()
			defer n.mu.Unlock()
			n.deliver(to, datagram)
		})
	}
}

func (n *Network) deliver(to netip.AddrPort, datagram udp.Datagram) {
	select {
	case n.inboxes[to] <- datagram:
	default:
	}
}

// port is one open address.
type port struct {
	network *Network
	address netip.AddrPort // guarded by network.mu
	inbox   chan udp.Datagram
	closed  chan struct{}
}

func (n *Network) open(address netip.AddrPort) *port {
	p := &port{network: n, inbox: make(chan udp.Datagram, inboxSize), closed: make(chan struct{})}
	p.bind(address)
	return p
}

// bind moves the port to the address. A port number of zero picks an unused one.
func (p *port) bind(address netip.AddrPort) {
	n := p.network
	n.mu.Lock()
	defer n.mu.Unlock()
	if address.Port() == 0 {
		n.lastPort++
		address = netip.AddrPortFrom(address.Addr(), n.lastPort)
	}
	delete(n.inboxes, p.address)
	p.address, n.inboxes[address] = address, p.inbox
}

func (p *port) local() netip.AddrPort {
	p.network.mu.Lock()
	defer p.network.mu.Unlock()
	return p.address
}

func (p *port) Close() error {
	p.network.mu.Lock()
	defer p.network.mu.Unlock()
	if p.network.inboxes[p.address] == p.inbox {
		delete(p.network.inboxes, p.address)
		close(p.closed)
	}
	return nil
}
