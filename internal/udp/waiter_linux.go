package udp

import (
	"errors"
	"net"
	"os"
	"sync/atomic"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// waiter parks a goroutine until a socket is readable.
//
// Go's poller is edge-triggered: a socket in it wakes a thread for every datagram, even while
// the reader sleeps between ticks. So Go watches an epoll descriptor of ours instead, which
// holds the socket as a one-shot that is armed only during wait.
type waiter struct {
	socket       int
	epoll        *os.File
	raw          syscall.RawConn
	errorsQueued *atomic.Bool

	armed bool
	ready func(epoll uintptr) bool // w.check, bound once to save an allocation per wait
}

func newWaiter(socket int, errorsQueued *atomic.Bool) (*waiter, error) {
	epoll, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return nil, err
	}
	err = errors.Join(
		unix.SetNonblock(epoll, true), // which makes NewFile add it to Go's poller
		unix.EpollCtl(epoll, unix.EPOLL_CTL_ADD, socket, &unix.EpollEvent{Events: unix.EPOLLONESHOT}),
	)
	w := &waiter{socket: socket, epoll: os.NewFile(uintptr(epoll), "epoll"), errorsQueued: errorsQueued}
	w.ready = w.check
	if err == nil {
		w.raw, err = w.epoll.SyscallConn()
	}
	if err != nil {
		return nil, errors.Join(err, w.close())
	}
	return w, nil
}

func (w *waiter) wait() error {
	if w.raw.Read(w.ready) != nil {
		return net.ErrClosed
	}
	return nil
}

// close returns once no wait is using the socket's descriptor.
func (w *waiter) close() error { return w.epoll.Close() }

// check runs before the goroutine parks, and again after each wake-up.
func (w *waiter) check(epoll uintptr) bool {
	if w.armed {
		var event unix.EpollEvent
		n, _, _ := unix.RawSyscall6(unix.SYS_EPOLL_PWAIT, epoll, uintptr(unsafe.Pointer(&event)), 1, 0, 0, 0)
		w.armed = n != 1
		w.noteErrors(event.Events&unix.EPOLLERR != 0)
		return !w.armed
	}
	// Arming a socket that is readable already would wake a thread for nothing.
	probe := unix.PollFd{Fd: int32(w.socket), Events: unix.POLLIN}
	var noWait unix.Timespec
	if n, _, _ := unix.RawSyscall6(unix.SYS_PPOLL, uintptr(unsafe.Pointer(&probe)), 1, uintptr(unsafe.Pointer(&noWait)), 0, 0, 0); n == 1 {
		w.noteErrors(probe.Revents&unix.POLLERR != 0)
		return true
	}
	w.armed = unix.EpollCtl(int(epoll), unix.EPOLL_CTL_MOD, w.socket, &unix.EpollEvent{Events: unix.EPOLLIN | unix.EPOLLONESHOT}) == nil
	return !w.armed
}

func (w *waiter) noteErrors(queued bool) {
	if queued {
		w.errorsQueued.Store(true)
	}
}
