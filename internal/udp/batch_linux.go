package udp

import (
	"time"

	"golang.org/x/sys/unix"
)

const (
	batchBytes    = 120 << 10
	batchMessages = 192
	maxSegments   = 64    // UDP_MAX_SEGMENTS in older kernels
	maxPayload    = 65507 // of one message, segmented or not

	sendAttempts = 16 // for a message that keeps meeting what may be others' ICMP errors
	maxPauses    = 10 // per Flush, for room in the send buffer
	pause        = time.Millisecond
)

// run is datagrams for one peer that leave as one message. All but the last have the same size.
type run struct {
	peer             Peer
	start, end, size int
}

func (r *run) datagrams() int {
	if r.size == 0 {
		return 1
	}
	return (r.end - r.start + r.size - 1) / r.size
}

type batch struct {
	socket *linuxSocket
	last   *run // runs[count-1], or an empty run
	limit  int  // where last must end at the latest; 0 once it takes no more
	count  int
	pauses int

	runs      [batchMessages]run
	headers   [batchMessages]mmsghdr
	envelopes [batchMessages]envelope
	data      [batchBytes + 1]byte // one spare, so that an empty datagram at the end has an address
}

func (s *linuxSocket) NewBatch() Batch {
	b := &batch{socket: s}
	b.last = &b.runs[0]
	for i := range b.headers {
		b.envelopes[i].attach(&b.headers[i])
	}
	return b
}

func (b *batch) Add(to Peer, datagram []byte) {
	last, size := b.last, len(datagram)
	if size > last.size || size == 0 || last.end+size > b.limit || to != last.peer {
		b.startRun(to, datagram)
		return
	}
	last.end += copy(b.data[last.end:], datagram)
	if size < last.size {
		b.limit = 0
	}
}

func (b *batch) startRun(to Peer, datagram []byte) {
	size := len(datagram)
	if size > MaxDatagram {
		b.socket.sendErrors.Add(1)
		return
	}
	if b.count == batchMessages || b.last.end+size > batchBytes {
		b.Flush()
	}
	start := b.last.end
	b.last = &b.runs[b.count]
	b.count++
	*b.last = run{peer: to, start: start, end: start + copy(b.data[start:], datagram), size: size}
	b.limit = 0
	if b.socket.segmenting.Load() {
		b.limit = min(start+min(size*maxSegments, maxPayload), batchBytes)
	}
}

func (b *batch) Flush() {
	for i := range b.count {
		b.describe(i, &b.runs[i])
	}
	for i := 0; i < b.count; {
		sent, errno := b.send(b.headers[i:b.count])
		if i += sent; errno != 0 {
			b.salvage(i, errno)
			i++
		}
	}
	b.last, b.count, b.limit, b.pauses = &b.runs[0], 0, 0, 0
	b.last.end = 0
}

// describe fills in header i for the run.
func (b *batch) describe(i int, r *run) {
	header, e := &b.headers[i], &b.envelopes[i]
	segment := 0
	if r.end-r.start > r.size {
		segment = r.size
	}
	e.iov.Base = &b.data[r.start]
	e.iov.SetLen(r.end - r.start)
	header.Namelen = e.name.set(r.peer.Remote, b.socket.ipv6)
	header.SetControllen(e.control.set(r.peer.Local, b.socket.ipv6, segment))
}

// send returns how many messages went or, if none did, why the first one cannot.
func (b *batch) send(messages []mmsghdr) (int, unix.Errno) {
	s := b.socket
	for {
		sent, errno := s.transfer(unix.SYS_SENDMMSG, messages, 0)
		if mayBeICMP(errno) {
			sent, errno = s.sendPastReports(messages[:1])
		}
		if sent < len(messages) {
			s.errorsQueued.Store(true) // after a partial send the kernel does not say what stopped it
		}
		// ENOBUFS is a full device queue, which IP_RECVERR makes known.
		if errno != unix.EAGAIN && errno != unix.ENOBUFS || b.pauses == maxPauses {
			return sent, errno
		}
		b.pauses++
		time.Sleep(pause)
	}
}

// sendPastReports tries a message again until its failure is surely its own.
func (s *linuxSocket) sendPastReports(message []mmsghdr) (sent int, errno unix.Errno) {
	s.draining.Lock()
	defer s.draining.Unlock()
	defer s.errorsQueued.Store(true)
	for range sendAttempts {
		if sent, errno = s.transfer(unix.SYS_SENDMMSG, message, 0); !mayBeICMP(errno) {
			break
		}
	}
	return sent, errno
}

// salvage sends run i datagram by datagram if segmentation may be why it failed, and counts what is lost.
func (b *batch) salvage(i int, errno unix.Errno) {
	s, whole := b.socket, &b.runs[i]
	if whole.datagrams() == 1 || errno != unix.EIO && errno != unix.EINVAL && errno != unix.EMSGSIZE {
		s.sendErrors.Add(uint64(whole.datagrams()))
		return
	}
	// EIO is a device that cannot segment. The others may come from one peer's
	// address or path MTU, which must not slow down everybody else.
	if errno == unix.EIO {
		s.segmenting.Store(false)
	}
	for one := *whole; one.start < whole.end; one.start = one.end {
		one.end = min(one.start+one.size, whole.end)
		b.describe(i, &one)
		if _, errno := b.send(b.headers[i : i+1]); errno != 0 {
			s.sendErrors.Add(1)
		}
	}
}
