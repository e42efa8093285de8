package bots

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/mapweave/mapweave/internal/load"
	"github.com/mapweave/mapweave/protocol"
)

// Colyseus's message codes, and the message type that ../../colyseus/server.js takes.
const (
	joinRoom       = 10
	roomError      = 11
	roomState      = 14
	roomStatePatch = 15
	roomDataBytes  = 17
	moveMessage    = 0
)

// WebSocket's first bytes, for whole messages. The load's poller reads the socket, so no library can.
const (
	binaryFrame = 0x82
	pingFrame   = 0x89
	pongFrame   = 0x8A
)

type colyseus struct {
	base
	upgraded bool
	frame    []byte
	state    colyseusState
}

// Colyseus joins a room per map, and decodes every patch of its state.
func Colyseus(seat *load.Seat) (load.Bot, error) {
	path, err := reserveSeat(seat)
	if err != nil {
		return nil, err
	}
	b, err := connect(seat, "tcp")
	seat.Write(fmt.Appendf(nil, "GET %s HTTP/1.1\r\nHost: %s\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"+
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: bWFwd2VhdmUgYmVuY2ggIQ==\r\n\r\n", path, seat.Address))
	return &colyseus{base: b}, err
}

func reserveSeat(seat *load.Seat) (path string, err error) {
	client := http.Client{Timeout: 15 * time.Second}
	options := strings.NewReader(fmt.Sprintf(`{"map":%q}`, seat.Map))
	response, err := client.Post("http://"+seat.Address+"/matchmake/joinOrCreate/map", "application/json", options)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	var reserved struct{ ProcessID, RoomID, SessionID string }
	if err := json.NewDecoder(response.Body).Decode(&reserved); err != nil || reserved.SessionID == "" {
		return "", fmt.Errorf("no seat was reserved: %s", response.Status)
	}
	return "/" + reserved.ProcessID + "/" + reserved.RoomID + "?sessionId=" + reserved.SessionID, nil
}

func (b *colyseus) Move(_ time.Time, position, rotation protocol.Vector) {
	b.scratch = protocol.AppendVector(protocol.AppendVector(append(b.scratch[:0], roomDataBytes, moveMessage), position), rotation)
	b.send(binaryFrame, b.scratch)
}

// send takes a payload of under 126 bytes.
func (b *colyseus) send(kind byte, payload []byte) {
	mask := [4]byte{1, 2, 3, 4}
	b.frame = append(append(b.frame[:0], kind, 0x80|byte(len(payload))), mask[:]...)
	for i, c := range payload {
		b.frame = append(b.frame, c^mask[i%len(mask)])
	}
	b.Write(b.frame)
}

func (b *colyseus) Receive(_ time.Time, data []byte) { b.split(data, b.next) }

func (b *colyseus) next(data []byte) int {
	if !b.upgraded {
		var rest []byte
		if _, rest, b.upgraded = bytes.Cut(data, []byte("\r\n\r\n")); !b.upgraded {
			return 0
		}
		return len(data) - len(rest)
	}
	head, size := frameSize(data)
	if head == 0 || len(data) < head+size {
		return 0
	}
	switch payload := data[head : head+size]; {
	case data[0] == pingFrame:
		b.send(pongFrame, payload)
	case data[0] != binaryFrame || payload[0] == roomError:
		b.err = fmt.Errorf("the room sent %q", data[:head+size])
	case payload[0] == joinRoom:
		b.send(binaryFrame, []byte{joinRoom})
	case payload[0] == roomState || payload[0] == roomStatePatch:
		b.ready = true
		b.state.apply(payload[1:], b.Seat)
	}
	return head + size
}

// frameSize returns the sizes of a server's frame header and payload, or zeros if the header is incomplete.
func frameSize(data []byte) (head, payload int) {
	switch {
	case len(data) >= 2 && data[1] < 126:
		return 2, int(data[1])
	case len(data) >= 4 && data[1] == 126:
		return 4, int(binary.BigEndian.Uint16(data[2:]))
	case len(data) >= 10:
		return 10, int(binary.BigEndian.Uint64(data[2:]))
	default:
		return 0, 0
	}
}
