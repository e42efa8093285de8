package testenv

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// TextClient is a bare UDP socket that keeps every datagram from the server.
// It shares no code with the server, and is safe for concurrent use.
type TextClient struct {
	User string

	t      testing.TB
	conn   *net.UDPConn
	server netip.AddrPort

	mu       sync.Mutex
	received []string
	taken    int           // how many of them Next has returned
	arrival  chan struct{} // has a value when there may be more
	lastTime int64
}

// DialText opens a socket for a user of the server at addr. It sends nothing.
func DialText(t testing.TB, addr, user string) *TextClient {
	t.Helper()
	server, err := netip.ParseAddrPort(addr)
	must(t, err)
	return DialTextFrom(t, netip.AddrPortFrom(server.Addr(), 0), server, user)
}

// DialTextFrom is DialText from a chosen address.
func DialTextFrom(t testing.TB, local, server netip.AddrPort, user string) *TextClient {
	t.Helper()
	// Not connected, so that a server that is down causes no errors.
	conn, err := net.ListenUDP("udp", net.UDPAddrFromAddrPort(local))
	must(t, err)
	must(t, conn.SetReadBuffer(4<<20))
	c := &TextClient{User: user, t: t, conn: conn, server: server, arrival: make(chan struct{}, 1)}
	t.Cleanup(c.Close)
	go c.receive()
	return c
}

func (c *TextClient) receive() {
	buffer := make([]byte, 64<<10)
	for {
		n, from, err := c.conn.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil || from != c.server {
			continue
		}
		c.mu.Lock()
		c.received = append(c.received, string(buffer[:n]))
		c.mu.Unlock()
		select {
		case c.arrival <- struct{}{}:
		default:
		}
	}
}

// Close closes the socket without a word to the server.
func (c *TextClient) Close() { _ = c.conn.Close() }

// SendRaw sends one datagram as it is.
func (c *TextClient) SendRaw(datagram string) {
	if _, err := c.conn.WriteToUDPAddrPort([]byte(datagram), c.server); err != nil {
		c.t.Errorf("%s cannot send: %v", c.User, err)
	}
}

// Send sends a command as the user and returns its text. No two have the same time.
func (c *TextClient) Send(command string, args ...string) string {
	c.mu.Lock()
	c.lastTime = max(c.lastTime+1, time.Now().UnixMilli())
	head := fmt.Sprintf("%s$%s;%d", command, c.User, c.lastTime)
	c.mu.Unlock()
	message := strings.Join(append([]string{head}, args...), ";")
	c.SendRaw(message)
	return message
}

// Next returns the oldest datagram not yet taken, or false if none comes in time.
func (c *TextClient) Next(within time.Duration) (string, bool) {
	for timeout := time.After(within); ; {
		c.mu.Lock()
		waiting := c.received[c.taken:]
		c.taken += min(1, len(waiting))
		c.mu.Unlock()
		if len(waiting) > 0 {
			return waiting[0], true
		}
		select {
		case <-c.arrival:
		case <-timeout:
			return "", false
		}
	}
}

// Await takes datagrams until one has the prefix, and returns that one.
func (c *TextClient) Await(prefix string) string {
	c.t.Helper()
	for deadline := time.Now().Add(Patience); time.Now().Before(deadline); {
		if message, ok := c.Next(time.Until(deadline)); ok && strings.HasPrefix(message, prefix) {
			return message
		}
	}
	all := c.Received()
	c.t.Fatalf("%s never got %q; the last it got: %q", c.User, prefix, all[max(0, len(all)-10):])
	return ""
}

// Try sends a command that is answered to its sender, and reports whether it was accepted.
func (c *TextClient) Try(command string, args ...string) bool {
	c.t.Helper()
	return strings.HasSuffix(c.Await(c.Send(command, args...)+";"), ";s")
}

// Do is Try for a command that must be accepted.
func (c *TextClient) Do(command string, args ...string) {
	c.t.Helper()
	if !c.Try(command, args...) {
		c.t.Fatalf("%s was refused %s %q", c.User, command, args)
	}
}

// Join joins a map, with the user as the nickname.
func (c *TextClient) Join(mapID string) {
	c.t.Helper()
	c.Do("PlayerJoin", c.User, mapID)
}

// Received returns every datagram so far, taken or not.
func (c *TextClient) Received() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clip(c.received)
}

// Drain takes the datagrams that are waiting.
func (c *TextClient) Drain() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	waiting := slices.Clip(c.received[c.taken:])
	c.taken = len(c.received)
	return waiting
}
