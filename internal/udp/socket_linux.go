package udp

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"
)

// datagramCost is what a small datagram takes of the receive buffer with
// common network drivers: a 2 KB buffer and its sk_buff. Loopback takes less.
const datagramCost = 2304

type linuxSocket struct {
	local    netip.AddrPort
	ipv6     bool // the socket's family; IPv4 peers are then mapped
	capacity int
	waiter   *waiter
	inbox    *slots

	life sync.RWMutex // read-held around each use of fd, so that its number is not reused meanwhile
	fd   int          // -1 once closed

	// An ICMP error joins the socket's error queue, and also fails the next send or
	// receive, whatever its peer. Whoever meets such a failure sets errorsQueued.
	errorsQueued atomic.Bool
	// Taking a report from the queue fails the next call again if another report is
	// behind it. A sender holds draining to keep that from spoiling its retries.
	draining sync.Mutex

	segmenting  atomic.Bool
	sendErrors  atomic.Uint64
	kernelDrops atomic.Uint64
}

// Listen opens the port, with segmentation offload if it is wanted and the kernel has it.
func Listen(addr netip.AddrPort, segmentation bool) (Socket, error) {
	conn, local, err := bind(addr)
	if err != nil {
		return nil, err
	}
	fd, err := detach(conn)
	if err != nil {
		return nil, fmt.Errorf("listen udp %s: %w", local, err)
	}
	s := &linuxSocket{fd: fd, local: local, inbox: new(slots)}
	if err = s.configure(); err == nil {
		s.waiter, err = newWaiter(fd, &s.errorsQueued)
	}
	if err != nil {
		_ = unix.Close(fd)
		return nil, fmt.Errorf("listen udp %s: %w", local, err)
	}
	s.inbox.prepare()
	_, err = unix.GetsockoptInt(fd, unix.SOL_UDP, unix.UDP_SEGMENT)
	s.segmenting.Store(segmentation && err == nil)
	return s, nil
}

// detach swaps the connection for a non-blocking descriptor that Go's poller does not watch.
func detach(conn *net.UDPConn) (fd int, err error) {
	defer conn.Close()
	raw, err := conn.SyscallConn()
	if err != nil {
		return -1, err
	}
	controlErr := raw.Control(func(original uintptr) { fd, err = unix.FcntlInt(original, unix.F_DUPFD_CLOEXEC, 0) })
	return fd, errors.Join(controlErr, err)
}

func (s *linuxSocket) configure() error {
	family, err := unix.GetsockoptInt(s.fd, unix.SOL_SOCKET, unix.SO_DOMAIN)
	if err != nil {
		return err
	}
	s.ipv6 = family == unix.AF_INET6
	wildcard := s.local.Addr().IsUnspecified()
	for _, option := range []struct {
		wanted      bool
		level, name int
	}{
		{true, unix.SOL_IP, unix.IP_RECVERR}, // an IPv6 socket needs it too, for its IPv4 peers
		{s.ipv6, unix.SOL_IPV6, unix.IPV6_RECVERR},
		{wildcard && !s.ipv6, unix.SOL_IP, unix.IP_PKTINFO},
		{wildcard && s.ipv6, unix.SOL_IPV6, unix.IPV6_RECVPKTINFO},
	} {
		if option.wanted {
			err = errors.Join(err, unix.SetsockoptInt(s.fd, option.level, option.name, 1))
		}
	}
	err = errors.Join(err, s.growBuffer(unix.SO_RCVBUFFORCE, unix.SO_RCVBUF), s.growBuffer(unix.SO_SNDBUFFORCE, unix.SO_SNDBUF))
	granted, readErr := unix.GetsockoptInt(s.fd, unix.SOL_SOCKET, unix.SO_RCVBUF)
	s.capacity = granted / datagramCost
	return errors.Join(err, readErr)
}

// growBuffer tries the option that needs CAP_NET_ADMIN, then the one that the kernel silently clamps.
func (s *linuxSocket) growBuffer(forced, clamped int) error {
	if unix.SetsockoptInt(s.fd, unix.SOL_SOCKET, forced, bufferSize) == nil {
		return nil
	}
	return unix.SetsockoptInt(s.fd, unix.SOL_SOCKET, clamped, bufferSize)
}

func (s *linuxSocket) Wait() error               { return s.waiter.wait() }
func (s *linuxSocket) Capacity() int             { return s.capacity }
func (s *linuxSocket) LocalAddr() netip.AddrPort { return s.local }

func (s *linuxSocket) Stats() Stats {
	s.life.RLock()
	defer s.life.RUnlock()
	var info [unix.SK_MEMINFO_VARS]uint32
	size := uint32(unsafe.Sizeof(info))
	if _, _, errno := unix.RawSyscall6(unix.SYS_GETSOCKOPT, uintptr(s.fd), unix.SOL_SOCKET, unix.SO_MEMINFO,
		uintptr(unsafe.Pointer(&info)), uintptr(unsafe.Pointer(&size)), 0); errno == 0 {
		s.kernelDrops.Store(uint64(info[unix.SK_MEMINFO_DROPS]))
	}
	return Stats{KernelDrops: s.kernelDrops.Load(), SendErrors: s.sendErrors.Load(), Segmenting: s.segmenting.Load()}
}

func (s *linuxSocket) Close() error {
	if err := s.waiter.close(); err != nil {
		return net.ErrClosed
	}
	s.life.Lock()
	defer s.life.Unlock()
	fd := s.fd
	s.fd = -1
	return unix.Close(fd)
}

// transfer is sendmmsg or recvmmsg. They never block here, so the scheduler need not hear of them.
func (s *linuxSocket) transfer(call uintptr, messages []mmsghdr, flags uintptr) (int, unix.Errno) {
	s.life.RLock()
	defer s.life.RUnlock()
	n, _, errno := unix.RawSyscall6(call, uintptr(s.fd), uintptr(unsafe.Pointer(&messages[0])), uintptr(len(messages)), flags, 0, 0)
	if errno != 0 {
		return 0, errno
	}
	return int(n), 0
}

// mayBeICMP reports whether errno may be an earlier datagram's ICMP error rather than this call's own.
// The list is that of icmp_err_convert, icmpv6_err_convert and udp_err in the kernel.
func mayBeICMP(errno unix.Errno) bool {
	switch errno {
	case unix.ECONNREFUSED, unix.EHOSTUNREACH, unix.ENETUNREACH, unix.EHOSTDOWN, unix.ENONET,
		unix.ENOPROTOOPT, unix.EMSGSIZE, unix.EOPNOTSUPP, unix.EACCES, unix.EPROTO:
		return true
	default:
		return false
	}
}
