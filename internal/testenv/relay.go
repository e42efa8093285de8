package testenv

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"net"
	"net/netip"
	"sync"
	"testing"
	"time"
)

// Faults describes a bad network. Each applies to both directions.
type Faults struct {
	Loss, Duplication float64       // shares of the datagrams
	Delay, Jitter     time.Duration // one way; each datagram takes Delay plus up to Jitter, which reorders them
}

// Arrivals draws when the copies of one datagram arrive. There are none if it is lost.
func (f Faults) Arrivals(random *rand.Rand) (delays []time.Duration) {
	for more := random.Float64() >= f.Loss; more; more = random.Float64() < f.Duplication {
		delays = append(delays, f.Delay+time.Duration(random.Float64()*float64(f.Jitter)))
	}
	return delays
}

// Relay forwards UDP between clients and one server on loopback, badly. Like a NAT, it gives
// each client a port of its own.
type Relay struct {
	front  *net.UDPConn
	server netip.AddrPort
	work   sync.WaitGroup

	mu      sync.Mutex
	faults  Faults
	random  *rand.Rand
	backs   map[netip.AddrPort]*net.UDPConn // by client; nil once the relay has stopped
	dropped int
	tamper  func(Passing) [][]byte
	record  []Passing
}

// StartRelay relays to the server at HOST:PORT until the test ends.
func StartRelay(t testing.TB, server string, seed uint64, faults Faults) *Relay {
	t.Helper()
	front, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	r := &Relay{
		front: front, server: netip.MustParseAddrPort(server), faults: faults,
		random: rand.New(rand.NewPCG(seed, 0)), backs: map[netip.AddrPort]*net.UDPConn{},
	}
	r.pump(front, func(client netip.AddrPort) Passing { return Passing{Client: client, ToServer: true} })
	t.Cleanup(func() {
		_ = front.Close()
		r.replaceBacks(nil)
		r.work.Wait()
	})
	return r
}

// Addr is the HOST:PORT that clients write to.
func (r *Relay) Addr() string { return r.front.LocalAddr().String() }

// SetFaults applies to datagrams from now on. A Loss of 1 is an outage.
func (r *Relay) SetFaults(faults Faults) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.faults = faults
}

// Dropped counts the datagrams lost on purpose.
func (r *Relay) Dropped() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.dropped
}

// ChangePorts makes the server see every client at a new port.
func (r *Relay) ChangePorts() { r.replaceBacks(map[netip.AddrPort]*net.UDPConn{}) }

func (r *Relay) replaceBacks(backs map[netip.AddrPort]*net.UDPConn) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, back := range r.backs {
		_ = back.Close()
	}
	r.backs = backs
}

func (r *Relay) back(client netip.AddrPort) (*net.UDPConn, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.backs == nil {
		return nil, net.ErrClosed
	}
	if r.backs[client] == nil {
		back, err := net.DialUDP("udp", nil, net.UDPAddrFromAddrPort(r.server))
		if err != nil {
			return nil, err
		}
		r.backs[client] = back
		r.pump(back, func(netip.AddrPort) Passing { return Passing{Client: client} })
	}
	return r.backs[client], nil
}

// pump reads the socket until it is closed, and forwards each datagram as often and as late as the faults say.
func (r *Relay) pump(conn *net.UDPConn, route func(from netip.AddrPort) Passing) {
	_ = conn.SetReadBuffer(1 << 20)
	r.work.Go(func() {
		buffer := make([]byte, 2048)
		for {
			n, from, err := conn.ReadFromUDPAddrPort(buffer)
			if errors.Is(err, net.ErrClosed) {
				return
			} else if err != nil { // the server's port is closed for now
				continue
			}
			p := route(from)
			p.Datagram = bytes.Clone(buffer[:n])
			for _, p.Datagram = range r.intercept(p) {
				r.forward(p)
			}
		}
	})
}

func (r *Relay) forward(p Passing) {
	for _, delay := range r.draw() {
		if delay == 0 {
			r.Inject(p)
			continue
		}
		r.work.Go(func() {
			time.Sleep(delay)
			r.Inject(p)
		})
	}
}

func (r *Relay) draw() []time.Duration {
	r.mu.Lock()
	defer r.mu.Unlock()
	delays := r.faults.Arrivals(r.random)
	if len(delays) == 0 {
		r.dropped++
	}
	return delays
}
