package load

import (
	"errors"
	"fmt"
	"net"
	"os"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	// socketsPerPoll bounds the reading between two looks at the schedule.
	socketsPerPoll = 16
	receiveBuffer  = 1 << 20
	nap            = 200 * time.Microsecond
	tcpHeaders     = 52 // over IPv4, with timestamps
)

// poller reads every bot's socket through one epoll set, with the kernel's times of arrival.
// Latency thus leaves out the wait for this process.
type poller struct {
	epoll   int
	gro     bool
	sockets map[int32]*socket
	events  [socketsPerPoll]unix.EpollEvent
	batch   *batch
	drops   uint64
}

type socket struct {
	poller *poller
	fd     int
	seat   *Seat
	stream bool
	drops  uint32
	bytes  traffic
}

func newPoller(gro bool) (p *poller, err error) {
	p = &poller{gro: gro, sockets: map[int32]*socket{}, batch: newBatch()}
	if p.epoll, err = unix.EpollCreate1(unix.EPOLL_CLOEXEC); err != nil {
		return nil, os.NewSyscallError("epoll_create1", err)
	}
	return p, nil
}

func (p *poller) watch(fd int) error {
	return unix.EpollCtl(p.epoll, unix.EPOLL_CTL_ADD, fd, &unix.EpollEvent{Events: unix.EPOLLIN, Fd: int32(fd)})
}

// attach closes conn and keeps a copy of its descriptor, so that Go's own poller is not woken too.
func (p *poller) attach(conn net.Conn, seat *Seat) (*socket, error) {
	defer conn.Close()
	system, ok := conn.(syscall.Conn)
	if !ok {
		return nil, fmt.Errorf("%T is not a plain socket", conn)
	}
	raw, err := system.SyscallConn()
	if err != nil {
		return nil, err
	}
	s := &socket{poller: p, seat: seat}
	var copyErr error
	err = raw.Control(func(fd uintptr) { s.fd, copyErr = unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0) })
	if err = errors.Join(err, copyErr); err != nil {
		return nil, err
	}
	// Writes block, so a stream never gets half a message. Reads ask not to wait.
	err = errors.Join(unix.SetNonblock(s.fd, false), s.set(unix.SOL_SOCKET, unix.SO_TIMESTAMPNS, 1), p.watch(s.fd))
	if _, s.stream = conn.(*net.TCPConn); !s.stream {
		err = errors.Join(err, s.set(unix.SOL_SOCKET, unix.SO_RCVBUF, receiveBuffer), s.set(unix.SOL_SOCKET, unix.SO_RXQ_OVFL, 1))
		if p.gro {
			err = errors.Join(err, s.set(unix.IPPROTO_UDP, unix.UDP_GRO, 1))
		}
	}
	if err != nil {
		s.close()
		return nil, err
	}
	p.sockets[int32(s.fd)] = s
	return s, nil
}

// poll hands over some of the input, and naps first if there is none. It never waits on the sockets:
// the server would pay for waking this process, which no server pays for with clients on other machines.
func (p *poller) poll(until time.Time) error {
	n, err := unix.EpollWait(p.epoll, p.events[:], 0)
	if n == 0 && time.Now().Before(until) {
		_ = unix.Nanosleep(new(unix.NsecToTimespec(int64(nap))), nil) // a signal only ends it sooner
		n, err = unix.EpollWait(p.epoll, p.events[:], 0)
	}
	if errors.Is(err, unix.EINTR) {
		return nil
	} else if err != nil {
		return os.NewSyscallError("epoll_wait", err)
	}
	now := time.Now()
	for _, event := range p.events[:n] {
		if s := p.sockets[event.Fd]; s != nil {
			p.batch.read(s, now)
		}
	}
	return nil
}

func (p *poller) close() {
	unix.Close(p.epoll)
}

func (s *socket) set(level, option, value int) error {
	return os.NewSyscallError("setsockopt", unix.SetsockoptInt(s.fd, level, option, value))
}

func (s *socket) write(data []byte) {
	count(&s.bytes.out, len(data), s.stream)
	if s.stream {
		_, _ = unix.Write(s.fd, data)
	} else { // which is a fifth cheaper, and cannot block
		_, _, _ = unix.RawSyscall6(unix.SYS_SENDTO, uintptr(s.fd), uintptr(unsafe.Pointer(unsafe.SliceData(data))), uintptr(len(data)), unix.MSG_DONTWAIT, 0, 0)
	}
}

// unwatch leaves the socket's input for pull.
func (s *socket) unwatch() { _ = unix.EpollCtl(s.poller.epoll, unix.EPOLL_CTL_DEL, s.fd, nil) } // if it fails, it is read sooner

func (s *socket) pull(now time.Time) {
	for more := true; more; {
		more = s.poller.batch.read(s, now)
	}
}

func (s *socket) traffic() traffic {
	if s.stream {
		if info, err := unix.GetsockoptTCPInfo(s.fd, unix.IPPROTO_TCP, unix.TCP_INFO); err == nil {
			return traffic{s.bytes.in + tcpHeaders*int(info.Segs_in), s.bytes.out + tcpHeaders*int(info.Segs_out)}
		}
	}
	return s.bytes
}

func (s *socket) close() {
	delete(s.poller.sockets, int32(s.fd))
	unix.Close(s.fd)
}
