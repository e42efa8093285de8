package sdk_test

import (
	"net"
	"strings"
	"sync"
	"testing"

	"github.com/mapweave/mapweave/internal/testenv"
)

// link is the network between one client and the server. Its state is "mend", "hold", "deafen" or "cut".
type link struct {
	address string

	mu      sync.Mutex
	changed sync.Cond
	state   string
	conns   []net.Conn
}

func startLink(t *testing.T, server *testenv.Server, webSocket bool) *link {
	l := &link{state: "mend"}
	l.changed.L = &l.mu
	t.Cleanup(func() { l.set("cut") })
	if !webSocket {
		relay := testenv.StartRelay(t, server.Addr(), 1, testenv.Faults{})
		relay.Tamper(func(p testenv.Passing) [][]byte {
			l.mu.Lock()
			defer l.mu.Unlock()
			if l.passes(p.ToServer) {
				return [][]byte{p.Datagram}
			}
			return nil
		})
		l.address = relay.Addr()
		return l
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	l.address = "ws://" + listener.Addr().String()
	backend := strings.TrimPrefix(server.URL(), "http://")
	go func() {
		for {
			front, err := listener.Accept()
			if err != nil {
				return
			}
			l.connect(front, backend)
		}
	}()
	return l
}

func (l *link) passes(toServer bool) bool {
	return l.state == "mend" || l.state == "deafen" && toServer
}

func (l *link) set(state string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.state = state; state == "cut" {
		for _, conn := range l.conns {
			_ = conn.Close()
		}
		l.conns = nil
	}
	l.changed.Broadcast()
}

func (l *link) connect(front net.Conn, server string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	back, err := net.Dial("tcp", server)
	if err != nil {
		_ = front.Close()
		return
	}
	l.conns = append(l.conns, front, back)
	go l.pump(front, back, true)
	go l.pump(back, front, false)
}

func (l *link) pump(from, to net.Conn, toServer bool) {
	defer func() { _, _ = from.Close(), to.Close() }()
	for buffer := make([]byte, 32<<10); ; {
		n, err := from.Read(buffer)
		if !l.await(toServer) || err != nil {
			return
		}
		_, _ = to.Write(buffer[:n]) // the other pump notices a dead connection
	}
}

// await reports false if the link is cut.
func (l *link) await(toServer bool) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	for !l.passes(toServer) && l.state != "cut" {
		l.changed.Wait()
	}
	return l.state != "cut"
}
