package simnet

import (
	"net"
	"net/netip"
	"os"
	"sync"
	"time"
)

// Conn is a client's connected socket. One goroutine reads it.
type Conn struct {
	*port
	remote netip.AddrPort

	mu       sync.Mutex
	deadline time.Time
	moved    chan struct{} // tells Read of a new deadline
}

// Dial opens a socket on a new port of the host.
func (n *Network) Dial(host netip.Addr, remote netip.AddrPort) *Conn {
	return &Conn{port: n.open(netip.AddrPortFrom(host, 0)), remote: remote, moved: make(chan struct{}, 1)}
}

// Roam moves the socket to a new port of the host without its owner knowing, as a NAT may.
func (c *Conn) Roam(host netip.Addr) { c.bind(netip.AddrPortFrom(host, 0)) }

func (c *Conn) Read(buffer []byte) (int, error) {
	for {
		var expired <-chan time.Time
		c.mu.Lock()
		if !c.deadline.IsZero() {
			expired = time.After(time.Until(c.deadline))
		}
		c.mu.Unlock()
		select {
		case datagram := <-c.inbox:
			if datagram.Remote == c.remote {
				return copy(buffer, datagram.Data), nil
			}
		case <-c.moved:
		case <-expired:
			return 0, os.ErrDeadlineExceeded
		case <-c.closed:
			return 0, net.ErrClosed
		}
	}
}

func (c *Conn) Write(datagram []byte) (int, error) {
	c.network.send(c.local(), c.remote, datagram)
	return len(datagram), nil
}

// SetReadDeadline also applies to a Read that is waiting.
func (c *Conn) SetReadDeadline(deadline time.Time) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.deadline = deadline
	select {
	case c.moved <- struct{}{}:
	default:
	}
	return nil
}

// The rest of net.Conn. Writes never block.

func (c *Conn) SetDeadline(deadline time.Time) error { return c.SetReadDeadline(deadline) }
func (c *Conn) SetWriteDeadline(time.Time) error     { return nil }
func (c *Conn) LocalAddr() net.Addr                  { return net.UDPAddrFromAddrPort(c.local()) }
func (c *Conn) RemoteAddr() net.Addr                 { return net.UDPAddrFromAddrPort(c.remote) }
