package udp

import "golang.org/x/sys/unix"

const (
	slotCount    = 160
	reportSlots  = 32 // at most this many go to error reports, so that they cannot starve datagrams
	readAttempts = 4
)

// slots is the memory of one Read.
type slots struct {
	headers   [slotCount]mmsghdr
	envelopes [slotCount]envelope
	payloads  [slotCount][MaxDatagram + 1]byte
	results   [slotCount]Datagram
}

func (in *slots) prepare() {
	for i := range slotCount {
		e := &in.envelopes[i]
		e.attach(&in.headers[i])
		e.iov.Base = &in.payloads[i][0]
		e.iov.SetLen(len(in.payloads[i]))
		in.reset(i)
	}
}

// reset restores the lengths that the kernel overwrites.
func (in *slots) reset(i int) {
	in.headers[i].Namelen = uint32(len(sockaddr{}))
	in.headers[i].SetControllen(len(control{}.bytes))
}

func (in *slots) take(i int) Datagram {
	header, e := &in.headers[i], &in.envelopes[i]
	var d Datagram
	d.Remote = e.name.get()
	d.Local, d.Unreachable = e.control.get(int(header.Controllen))
	if !d.Unreachable {
		d.Data = in.payloads[i][:header.transferred:header.transferred]
	}
	in.reset(i)
	return d
}

// Read puts reports first, so that one from before a peer came back does not follow its new datagrams.
func (s *linuxSocket) Read() (datagrams []Datagram, more bool) {
	in := s.inbox
	datagrams = in.results[:0]
	if s.errorsQueued.Load() {
		datagrams = s.readReports(datagrams)
	}
	free := in.headers[:slotCount-len(datagrams)]
	for range readAttempts {
		n, errno := s.transfer(unix.SYS_RECVMMSG, free, 0)
		if mayBeICMP(errno) {
			s.errorsQueued.Store(true)
			continue
		}
		for i := range n {
			datagrams = append(datagrams, in.take(i))
		}
		more = n == len(free)
		if errno == unix.EBADF {
			return nil, false
		}
		break
	}
	return datagrams, more || s.errorsQueued.Load()
}

// readReports takes from the error queue, which shares the receive buffer, and keeps the unreachable ports.
func (s *linuxSocket) readReports(datagrams []Datagram) []Datagram {
	s.draining.Lock()
	defer s.draining.Unlock()
	s.errorsQueued.Store(false)
	n, _ := s.transfer(unix.SYS_RECVMMSG, s.inbox.headers[:reportSlots], unix.MSG_ERRQUEUE)
	if n == reportSlots {
		s.errorsQueued.Store(true)
	}
	for i := range n {
		if report := s.inbox.take(i); report.Unreachable {
			datagrams = append(datagrams, report)
		}
	}
	return datagrams
}
