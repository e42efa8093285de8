package load

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"net"
)

// The first bytes of WebSocket frames.
const (
	finalBit    = 0x80
	binaryFrame = 0x82
	closeFrame  = 0x88
	pingFrame   = 0x89
	pongFrame   = 0x8A
)

// Stream cuts what a TCP socket brings into messages.
type Stream struct{ partial []byte }

// Split feeds the stream to next, which takes one message and returns its size, or 0 if it is incomplete.
func (s *Stream) Split(data []byte, next func([]byte) int) {
	if len(s.partial) > 0 {
		s.partial = append(s.partial, data...)
		data = s.partial
	}
	for size := next(data); size > 0; size = next(data) {
		data = data[size:]
	}
	s.partial = append(s.partial[:0], data...)
}

// WebSocket is a client on a seat's socket. The load's poller reads that, so no library can.
type WebSocket struct {
	Open bool
	Err  error // why it has ended

	seat   *Seat
	stream Stream
	frame  []byte
}

// DialWebSocket asks for the upgrade. Nothing may be sent until the WebSocket is Open.
func DialWebSocket(seat *Seat, path string) (*WebSocket, error) {
	conn, err := net.Dial("tcp", seat.Address)
	if err == nil {
		err = seat.Attach(conn)
	}
	seat.Write(fmt.Appendf(nil, "GET %s HTTP/1.1\r\nHost: %s\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"+
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: bWFwd2VhdmUgYmVuY2ggIQ==\r\n\r\n", path, seat.Address))
	return &WebSocket{seat: seat}, err
}

// Send sends a binary message of under 64 KiB.
func (w *WebSocket) Send(payload []byte) { w.send(binaryFrame, payload) }

func (w *WebSocket) send(kind byte, payload []byte) {
	const masked, longer = 0x80, 126
	if len(payload) < longer {
		w.frame = append(w.frame[:0], kind, masked|byte(len(payload)))
	} else {
		w.frame = binary.BigEndian.AppendUint16(append(w.frame[:0], kind, masked|longer), uint16(len(payload)))
	}
	mask := [4]byte{1, 2, 3, 4}
	w.frame = append(w.frame, mask[:]...)
	for i, c := range payload {
		w.frame = append(w.frame, c^mask[i%len(mask)])
	}
	w.seat.Write(w.frame)
}

// Receive takes the socket's next bytes, and passes on the payload of each frame of data.
func (w *WebSocket) Receive(data []byte, take func(payload []byte)) {
	w.stream.Split(data, func(data []byte) int {
		if !w.Open {
			return w.upgrade(data)
		}
		head, size := frameSize(data)
		if head == 0 || size > uint64(len(data)-head) {
			return 0
		}
		switch payload := data[head:][:size]; data[0] | finalBit {
		case pingFrame:
			w.send(pongFrame, payload)
		case closeFrame:
			w.Err = fmt.Errorf("the server closed the WebSocket: %q", payload)
		default:
			take(payload)
		}
		return head + int(size)
	})
}

func (w *WebSocket) upgrade(data []byte) int {
	answer, rest, whole := bytes.Cut(data, []byte("\r\n\r\n"))
	if !whole {
		return 0
	}
	status, _, _ := bytes.Cut(answer, []byte("\r\n"))
	if w.Open = bytes.HasPrefix(status, []byte("HTTP/1.1 101")); !w.Open {
		w.Err = fmt.Errorf("the server answered %q", status)
	}
	return len(data) - len(rest)
}

// frameSize returns the sizes of a server's frame header and payload, or zeros if the header is incomplete.
func frameSize(data []byte) (head int, payload uint64) {
	switch {
	case len(data) >= 2 && data[1] < 126:
		return 2, uint64(data[1])
	case len(data) >= 4 && data[1] == 126:
		return 4, uint64(binary.BigEndian.Uint16(data[2:]))
	case len(data) >= 10:
		return 10, binary.BigEndian.Uint64(data[2:])
	}
	return 0, 0
}
