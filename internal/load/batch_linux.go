package load

import (
	"encoding/binary"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	batchSize = 64
	// slotSize holds a whole segmented write. The extra keeps the slots out of each other's cache sets.
	slotSize    = 1<<16 + 320
	controlSize = 96 // a time, a count of drops and a segment size
)

// batch is the memory for one recvmmsg call. The wrapper in x/net allocates an address per datagram.
type batch struct {
	messages [batchSize]struct {
		unix.Msghdr
		size uint32
	}
	vectors  [batchSize]unix.Iovec
	controls [batchSize][controlSize]byte
	slots    []byte
}

func newBatch() *batch {
	b := &batch{slots: make([]byte, batchSize*slotSize)}
	for i := range b.messages {
		b.vectors[i].Base = &b.slots[i*slotSize]
		b.vectors[i].SetLen(slotSize)
		m := &b.messages[i]
		m.Iov, m.Iovlen, m.Control = &b.vectors[i], 1, &b.controls[i][0]
		m.SetControllen(controlSize)
	}
	return b
}

// read hands one batch of the socket's input to its seat, and reports whether there may be more.
func (b *batch) read(s *socket, now time.Time) (more bool) {
	n, _, errno := unix.RawSyscall6(unix.SYS_RECVMMSG, uintptr(s.fd), uintptr(unsafe.Pointer(&b.messages)), batchSize, unix.MSG_DONTWAIT, 0, 0)
	if errno != 0 { // such as "port unreachable", which the bot notices as silence
		return false
	}
	for i := range int(n) {
		m := &b.messages[i]
		data := b.slots[i*slotSize:][:m.size]
		arrival, segment := s.readControls(b.controls[i][:m.Controllen], now, len(data))
		m.SetControllen(controlSize)
		if s.stream && len(data) == 0 {
			s.seat.detach() // the end of the stream
		}
		for ; len(data) > 0 && s.seat.socket == s; data = data[min(segment, len(data)):] {
			count(&s.bytes.in, min(segment, len(data)), s.stream)
			s.seat.receive(now, arrival, data[:min(segment, len(data))])
		}
	}
	return n == batchSize && !s.stream && s.seat.socket == s
}

// readControls returns the time of arrival and the size of each datagram, and notes drops.
func (s *socket) readControls(controls []byte, now time.Time, size int) (arrival int64, segment int) {
	arrived, segment := now, size
	for len(controls) >= unix.SizeofCmsghdr {
		head := (*unix.Cmsghdr)(unsafe.Pointer(&controls[0]))
		value := controls[unix.CmsgLen(0):head.Len]
		switch {
		case head.Level == unix.SOL_SOCKET && head.Type == unix.SCM_TIMESTAMPNS:
			arrived = time.Unix((*unix.Timespec)(unsafe.Pointer(&value[0])).Unix())
		case head.Level == unix.SOL_SOCKET && head.Type == unix.SO_RXQ_OVFL:
			total := binary.NativeEndian.Uint32(value)
			s.poller.drops += uint64(total - s.drops)
			s.drops = total
		case head.Level == unix.IPPROTO_UDP && head.Type == unix.UDP_GRO:
			segment = int(binary.NativeEndian.Uint32(value))
		}
		controls = controls[min(unix.CmsgSpace(len(value)), len(controls)):]
	}
	return arrived.UnixMicro(), segment
}
