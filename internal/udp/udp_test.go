package udp

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"
)

const patience = 20 * time.Second

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type listener func(netip.AddrPort) (Socket, error)

func segmented(addr netip.AddrPort) (Socket, error)   { return Listen(addr, true) }
func unsegmented(addr netip.AddrPort) (Socket, error) { return Listen(addr, false) }

func eachKind(t *testing.T, test func(t *testing.T, listen listener)) {
	for name, listen := range map[string]listener{"segmented": segmented, "unsegmented": unsegmented, "plain": listenPlain} {
		t.Run(name, func(t *testing.T) { test(t, listen) })
	}
}

func open(t testing.TB, listen listener, host string) Socket {
	t.Helper()
	s, err := listen(netip.AddrPortFrom(netip.MustParseAddr(host), 0))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

// client is connected, so it hears only what comes from the address that it wrote to.
type client struct {
	*net.UDPConn
	t    testing.TB
	peer Peer
}

func dial(t testing.TB, s Socket, host string) client {
	t.Helper()
	conn, err := net.DialUDP("udp", nil, net.UDPAddrFromAddrPort(netip.AddrPortFrom(netip.MustParseAddr(host), s.LocalAddr().Port())))
	if err != nil && host == "::1" {
		t.Skip("this machine has no IPv6:", err)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	_ = conn.SetReadBuffer(1 << 20)
	return client{conn, t, Peer{Remote: netip.MustParseAddrPort(conn.LocalAddr().String())}}
}

func (c client) say(data []byte) {
	c.t.Helper()
	if _, err := c.Write(data); err != nil {
		c.t.Fatal(err)
	}
}

func (c client) expect(datagrams ...[]byte) {
	c.t.Helper()
	buffer := make([]byte, 2*MaxDatagram)
	_ = c.SetReadDeadline(time.Now().Add(patience))
	for i, want := range datagrams {
		n, err := c.Read(buffer)
		if err != nil || !bytes.Equal(buffer[:n], want) {
			c.t.Fatalf("datagram %d: got %d bytes %.20q (%v), want %d bytes %.20q", i, n, buffer[:n], err, len(want), want)
		}
	}
}

// collect waits for n datagrams, and copies them.
func collect(t testing.TB, s Socket, n int) (all []Datagram) {
	t.Helper()
	defer time.AfterFunc(patience, func() { s.Close() }).Stop()
	for len(all) < n {
		if err := s.Wait(); err != nil {
			t.Fatalf("got %d of %d datagrams", len(all), n)
		}
		for more := true; more; {
			var some []Datagram
			some, more = s.Read()
			for _, d := range some {
				d.Data = bytes.Clone(d.Data)
				all = append(all, d)
			}
		}
	}
	return all
}

func numbered(count, size int) (datagrams [][]byte) {
	for i := range count {
		datagrams = append(datagrams, fmt.Appendf(nil, "%0*d", size, i))
	}
	return datagrams
}

func addAll(b Batch, to Peer, datagrams [][]byte) {
	for _, d := range datagrams {
		b.Add(to, d)
	}
}

func TestEchoOverEachFamily(t *testing.T) {
	eachKind(t, func(t *testing.T, listen listener) {
		for _, hosts := range []string{"127.0.0.1 127.0.0.1", "0.0.0.0 127.0.0.1", "0.0.0.0 ::1", ":: 127.0.0.1", "::1 ::1"} {
			t.Run(hosts, func(t *testing.T) {
				bound, target, _ := strings.Cut(hosts, " ")
				if target == "::1" {
					dial(t, open(t, listen, "127.0.0.1"), target) // skips without IPv6
				}
				s := open(t, listen, bound)
				c := dial(t, s, target)
				c.say([]byte("hello"))
				got := collect(t, s, 1)[0]
				if got.Remote != c.peer.Remote || string(got.Data) != "hello" || got.Unreachable {
					t.Fatalf("got %+v from %v", got, c.peer)
				}
				b := s.NewBatch()
				addAll(b, got.Peer, numbered(3, 10))
				b.Flush()
				c.expect(numbered(3, 10)...)
			})
		}
	})
}

func TestReadKeepsOrderAndShowsOversize(t *testing.T) {
	eachKind(t, func(t *testing.T, listen listener) {
		s := open(t, listen, "127.0.0.1")
		c := dial(t, s, "127.0.0.1")
		sent := append(numbered(170, 8), nil, make([]byte, MaxDatagram), make([]byte, 5000))
		for _, d := range sent {
			c.say(d)
		}
		for i, d := range collect(t, s, len(sent)) {
			if want := sent[i][:min(len(sent[i]), MaxDatagram+1)]; !bytes.Equal(d.Data, want) {
				t.Fatalf("datagram %d has %d bytes, want %d", i, len(d.Data), len(want))
			}
		}
		if some, more := s.Read(); len(some) > 0 || more {
			t.Fatalf("an empty socket gave %v, %v", some, more)
		}
	})
}

func TestAnyBatchArrivesAsAdded(t *testing.T) {
	eachKind(t, func(t *testing.T, listen listener) {
		s := open(t, listen, "127.0.0.1")
		clients := make([]client, 8)
		for i := range clients {
			clients[i] = dial(t, s, "127.0.0.1")
		}
		source := rand.NewChaCha8([32]byte{1})
		random, b := rand.New(source), s.NewBatch()
		for range 30 {
			want := make([][][]byte, len(clients))
			for range 400 {
				i, size := random.IntN(len(clients)), []int{0, 1, 59, 60, 61, MaxDatagram}[random.IntN(6)]
				for n := []int{1, 1, 1, 1, 2, 3, 1 + random.IntN(90)}[random.IntN(7)]; n > 0 && len(want[i]) < 100; n-- {
					d := make([]byte, size)
					_, _ = source.Read(d)
					want[i] = append(want[i], d)
					b.Add(clients[i].peer, d)
				}
			}
			b.Flush()
			for i, c := range clients {
				c.expect(want[i]...)
			}
		}
		if stats := s.Stats(); stats.SendErrors != 0 {
			t.Fatalf("%+v", stats)
		}
	})
}

func TestBadReceiversAreSkippedAndCounted(t *testing.T) {
	eachKind(t, func(t *testing.T, listen listener) {
		s := open(t, listen, "127.0.0.1")
		c, b, before := dial(t, s, "127.0.0.1"), s.NewBatch(), s.Stats()
		good := numbered(3, 10)
		b.Add(c.peer, good[0])
		addAll(b, Peer{Remote: netip.MustParseAddrPort("127.0.0.1:0")}, good)
		b.Add(c.peer, good[1])
		addAll(b, Peer{Remote: netip.AddrPortFrom(netip.IPv6Loopback(), c.peer.Remote.Port())}, good)
		b.Add(c.peer, make([]byte, MaxDatagram+1))
		b.Add(c.peer, good[2])
		b.Flush()
		c.expect(good...)
		if stats := s.Stats(); stats.SendErrors != 7 || stats.Segmenting != before.Segmenting {
			t.Fatalf("%+v", stats)
		}
	})
}

func TestCloseEndsWaitAndIsSafeUnderUse(t *testing.T) {
	eachKind(t, func(t *testing.T, listen listener) {
		s := open(t, listen, "127.0.0.1")
		c := dial(t, s, "127.0.0.1")
		var users sync.WaitGroup
		users.Go(func() {
			for s.Wait() == nil {
				s.Read()
			}
		})
		users.Go(func() {
			for b := s.NewBatch(); s.Stats().SendErrors == 0; b.Flush() {
				b.Add(c.peer, []byte("x"))
			}
		})
		c.expect([]byte("x"))
		if err := s.Close(); err != nil {
			t.Fatal(err)
		}
		users.Wait()
		if some, more := s.Read(); len(some) > 0 || more || !errors.Is(s.Wait(), net.ErrClosed) || s.Close() == nil {
			t.Fatal("a closed socket still works")
		}
	})
}

func TestPortInUse(t *testing.T) {
	eachKind(t, func(t *testing.T, listen listener) {
		addr := open(t, listen, "127.0.0.1").LocalAddr()
		if _, err := listen(addr); err == nil || !strings.Contains(err.Error(), addr.String()) {
			t.Fatalf("got %v", err)
		}
	})
}

func TestOverflowIsCounted(t *testing.T) {
	eachKind(t, func(t *testing.T, listen listener) {
		s := open(t, listen, "127.0.0.1")
		c := dial(t, s, "127.0.0.1")
		sent := 0
		for deadline := time.Now().Add(patience); s.Stats().KernelDrops == 0; sent++ {
			if c.say([]byte("x")); time.Now().After(deadline) {
				t.Fatal("no drop was counted")
			}
		}
		if s.Capacity() == 0 || sent < s.Capacity() {
			t.Fatalf("dropped after %d datagrams, with capacity %d", sent, s.Capacity())
		}
	})
}
