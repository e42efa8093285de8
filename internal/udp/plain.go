package udp

import (
	"errors"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"
)

const plainCapacity = 8192

// plainSocket uses only package net. It reports nothing as unreachable, and
// on a wildcard bind it leaves the choice of source address to the system.
type plainSocket struct {
	conn    *net.UDPConn
	local   netip.AddrPort
	arrived chan struct{} // gets a token whenever filling grows
	done    chan struct{}

	drops, sendErrors atomic.Uint64

	mu      sync.Mutex
	filling inbox
	lent    inbox // what the last Read returned
}

type inbox struct {
	datagrams []Datagram
	bytes     []byte
}

func listenPlain(addr netip.AddrPort) (Socket, error) {
	conn, local, err := bind(addr)
	if err != nil {
		return nil, err
	}
	for _, set := range []func(int) error{conn.SetReadBuffer, conn.SetWriteBuffer} {
		size := bufferSize
		for size > 0 && set(size) != nil { // macOS refuses a size that Linux would clamp
			size /= 2
		}
	}
	s := &plainSocket{conn: conn, local: local, arrived: make(chan struct{}, 1), done: make(chan struct{})}
	go s.receive()
	return s, nil
}

func (s *plainSocket) receive() {
	defer close(s.done)
	buffer := make([]byte, 1<<16) // on Windows, a datagram that does not fit is an error
	for {
		n, from, err := s.conn.ReadFromUDPAddrPort(buffer)
		switch {
		case err == nil:
			s.keep(netip.AddrPortFrom(from.Addr().Unmap(), from.Port()), buffer[:min(n, MaxDatagram+1)])
		case errors.Is(err, net.ErrClosed):
			return
		default:
			time.Sleep(time.Millisecond) // a lasting error must not take a whole core
		}
	}
}

func (s *plainSocket) keep(from netip.AddrPort, data []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	box := &s.filling
	if len(box.datagrams) == plainCapacity {
		s.drops.Add(1)
		return
	}
	start := len(box.bytes)
	box.bytes = append(box.bytes, data...)
	end := len(box.bytes)
	box.datagrams = append(box.datagrams, Datagram{Peer: Peer{Remote: from}, Data: box.bytes[start:end:end]})
	select {
	case s.arrived <- struct{}{}:
	default:
	}
}

func (s *plainSocket) Wait() error {
	select {
	case <-s.arrived:
		return nil
	case <-s.done:
		return net.ErrClosed
	}
}

func (s *plainSocket) Read() ([]Datagram, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.lent, s.filling = s.filling, inbox{s.lent.datagrams[:0], s.lent.bytes[:0]}
	return s.lent.datagrams, false
}

func (s *plainSocket) NewBatch() Batch           { return plainBatch{s} }
func (s *plainSocket) Capacity() int             { return plainCapacity }
func (s *plainSocket) LocalAddr() netip.AddrPort { return s.local }

func (s *plainSocket) Stats() Stats {
	return Stats{KernelDrops: s.drops.Load(), SendErrors: s.sendErrors.Load()}
}

func (s *plainSocket) Close() error {
	err := s.conn.Close()
	<-s.done
	return err
}

// plainBatch sends at once, since gathering would save nothing.
type plainBatch struct{ socket *plainSocket }

func (b plainBatch) Add(to Peer, datagram []byte) {
	if len(datagram) > MaxDatagram {
		b.socket.sendErrors.Add(1)
	} else if _, err := b.socket.conn.WriteToUDPAddrPort(datagram, to.Remote); err != nil {
		b.socket.sendErrors.Add(1)
	}
}

func (plainBatch) Flush() {}
