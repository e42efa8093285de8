//go:build linux

package udp

import (
	"net/netip"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

func setOption(t testing.TB, c client, level, name int) {
	t.Helper()
	raw, err := c.SyscallConn()
	if err == nil {
		_ = raw.Control(func(fd uintptr) { err = unix.SetsockoptInt(int(fd), level, name, 1) })
	}
	if err != nil {
		t.Fatal(err)
	}
}

// gone returns the peer of a client that has written once and closed its socket.
func gone(t *testing.T, s Socket, host string) Peer {
	c := dial(t, s, host)
	c.say(nil)
	c.Close()
	return collect(t, s, 1)[0].Peer
}

func TestWildcardAnswersFromTheAddressWrittenTo(t *testing.T) {
	s := open(t, segmented, "0.0.0.0")
	b := s.NewBatch()
	for _, host := range []string{"127.0.0.1", "127.0.0.2", "::1"} {
		c := dial(t, s, host)
		c.say(nil)
		peer := collect(t, s, 1)[0].Peer
		if peer.Local != netip.MustParseAddr(host) {
			t.Fatalf("wrote to %s, got %+v", host, peer)
		}
		addAll(b, peer, numbered(5, 9))
		b.Flush()
		c.expect(numbered(5, 9)...)
	}
}

// A receiver with UDP_GRO gets each segmented message whole, which shows how many trips were made.
func TestEqualLengthsShareOneTrip(t *testing.T) {
	s := open(t, segmented, "127.0.0.1")
	c, b := dial(t, s, "127.0.0.1"), s.NewBatch()
	setOption(t, c, unix.SOL_UDP, unix.UDP_GRO)
	for _, d := range []string{"aa", "bb", "c", "dd", "eee", "fff"} {
		b.Add(c.peer, []byte(d))
	}
	b.Flush()
	c.expect([]byte("aabbc"), []byte("dd"), []byte("eeefff"))
	if !s.Stats().Segmenting || open(t, unsegmented, "127.0.0.1").Stats().Segmenting {
		t.Fatal("Stats is wrong about segmentation")
	}
}

func TestRefusedSegmentationLosesNothing(t *testing.T) {
	s := open(t, segmented, "127.0.0.1")
	c, b := dial(t, s, "127.0.0.1"), s.NewBatch().(*batch)
	want := append(numbered(70, 20), []byte("short"))

	addAll(b, c.peer, want[:3])
	b.salvage(0, unix.EIO) // loopback never gives EIO
	c.expect(want[:3]...)
	if s.Stats().Segmenting {
		t.Fatal("EIO left segmentation on")
	}

	s = open(t, segmented, "127.0.0.1")
	c, b = dial(t, s, "127.0.0.1"), s.NewBatch().(*batch)
	// Without checksums the kernel refuses to segment, with EINVAL.
	if err := unix.SetsockoptInt(b.socket.fd, unix.SOL_SOCKET, unix.SO_NO_CHECK, 1); err != nil {
		t.Fatal(err)
	}
	setOption(t, c, unix.SOL_UDP, unix.UDP_GRO)
	addAll(b, c.peer, want)
	b.Flush()
	c.expect(want...)
	if stats := s.Stats(); stats.SendErrors != 0 {
		t.Fatalf("%+v", stats)
	}
}

func TestClosedPortIsReported(t *testing.T) {
	for _, hosts := range [][2]string{{"127.0.0.1", "127.0.0.1"}, {"0.0.0.0", "127.0.0.2"}, {"0.0.0.0", "::1"}} {
		s := open(t, segmented, hosts[0])
		peer, b := gone(t, s, hosts[1]), s.NewBatch()
		b.Add(peer, []byte("anyone?"))
		b.Flush()
		if got := collect(t, s, 1)[0]; !got.Unreachable || got.Peer != peer || len(got.Data) != 0 {
			t.Fatalf("%v: got %+v, want %+v unreachable", hosts, got, peer)
		}
	}
}

func TestReportsArriveWithoutWait(t *testing.T) {
	s := open(t, segmented, "127.0.0.1")
	c, dead, b := dial(t, s, "127.0.0.1"), gone(t, s, "127.0.0.1"), s.NewBatch()
	want := numbered(100, 5)
	for _, d := range want { // each send to c swallows the pending error, so that no receive meets one
		b.Add(dead, d)
		b.Add(c.peer, d)
	}
	b.Flush()
	c.expect(want...)
	c.say([]byte("still here"))
	reports, others := 0, 0
	for deadline := time.Now().Add(patience); reports < len(want) || others < 1; {
		some, _ := s.Read()
		for _, d := range some {
			if d.Unreachable {
				reports++
			} else {
				others++
			}
		}
		if time.Now().After(deadline) {
			t.Fatalf("got %d reports and %d datagrams", reports, others)
		}
	}
}

func TestReportsCostOthersNothing(t *testing.T) {
	s := open(t, segmented, "127.0.0.1")
	c, dead := dial(t, s, "127.0.0.1"), gone(t, s, "127.0.0.1")
	var stop atomic.Bool
	var others sync.WaitGroup
	defer others.Wait()
	defer s.Close()
	defer stop.Store(true)
	others.Go(func() {
		for s.Wait() == nil {
			s.Read()
		}
	})
	others.Go(func() {
		for b := s.NewBatch(); !stop.Load(); runtime.Gosched() {
			b.Add(dead, nil)
			b.Flush()
		}
	})
	b, want := s.NewBatch(), numbered(50, 5)
	for range 100 {
		for _, d := range want {
			b.Add(dead, d)
			b.Add(c.peer, d)
		}
		b.Flush()
		c.expect(want...)
	}
}

func TestSteadyUseDoesNotAllocate(t *testing.T) {
	s := open(t, segmented, "0.0.0.0")
	loopback := netip.MustParseAddr("127.0.0.1")
	self := Peer{Remote: netip.AddrPortFrom(loopback, s.LocalAddr().Port()), Local: loopback}
	b, datagrams := s.NewBatch(), numbered(20, 60)
	allocations := testing.AllocsPerRun(50, func() {
		addAll(b, self, datagrams)
		b.Flush()
		for n := 0; n < len(datagrams) && s.Wait() == nil; {
			some, _ := s.Read()
			n += len(some)
		}
	})
	if size := unsafe.Sizeof(batch{}); allocations != 0 || size > 200<<10 {
		t.Fatalf("%v allocations a round, and a batch of %d bytes", allocations, size)
	}
}

func BenchmarkAdd(b *testing.B) {
	out := open(b, segmented, "127.0.0.1").NewBatch().(*batch)
	to, datagram := Peer{Remote: netip.MustParseAddrPort("127.0.0.1:1")}, make([]byte, 64)
	for b.Loop() {
		if out.Add(to, datagram); out.count == 20 {
			out.count = 0 // so that nothing is ever sent
			out.Flush()
		}
	}
}
