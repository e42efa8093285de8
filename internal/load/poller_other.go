//go:build !linux

package load

import (
	"bytes"
	"errors"
	"net"
	"time"
)

// poller gathers the input of one goroutine per socket.
type poller struct {
	input  chan arrival
	closed chan struct{}
	drops  uint64 // the kernel does not tell
}

type arrival struct {
	socket *socket
	at     int64
	data   []byte
}

type socket struct {
	conn   net.Conn
	seat   *Seat
	stream bool
	bytes  traffic // without the headers of a stream, which only Linux tells
}

func (in arrival) deliver(now time.Time) {
	count(&in.socket.bytes.in, len(in.data), in.socket.stream)
	in.socket.seat.receive(now, in.at, in.data)
}

func newPoller(gro bool) (*poller, error) {
	if gro {
		return nil, errors.New("GRO needs Linux")
	}
	return &poller{input: make(chan arrival, 4096), closed: make(chan struct{})}, nil
}

func (p *poller) attach(conn net.Conn, seat *Seat) (*socket, error) {
	_, stream := conn.(*net.TCPConn)
	s := &socket{conn: conn, seat: seat, stream: stream}
	go func() {
		buffer := make([]byte, 4096)
		for {
			n, err := conn.Read(buffer)
			if errors.Is(err, net.ErrClosed) || err != nil && stream {
				return
			} else if err != nil { // such as "port unreachable", which the bot notices as silence
				continue
			}
			select {
			case p.input <- arrival{s, time.Now().UnixMicro(), bytes.Clone(buffer[:n])}:
			case <-p.closed:
				return
			}
		}
	}()
	return s, nil
}

// poll waits until a socket has input or the time has come, and hands over some of the input.
func (p *poller) poll(until time.Time) error {
	if len(p.input) == 0 {
		select {
		case in := <-p.input:
			in.deliver(time.Now())
		case <-time.After(time.Until(until)):
		}
	}
	now := time.Now()
	for range min(len(p.input), 256) {
		(<-p.input).deliver(now)
	}
	return nil
}

func (p *poller) close() { close(p.closed) }

func (s *socket) write(data []byte) {
	count(&s.bytes.out, len(data), s.stream)
	_, _ = s.conn.Write(data)
}

// Every socket has a goroutine here, so none waits for pull.
func (*socket) unwatch()       {}
func (*socket) pull(time.Time) {}

func (s *socket) traffic() traffic { return s.bytes }
func (s *socket) close()           { s.conn.Close() }
