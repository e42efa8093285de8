package bots

import (
	"cmp"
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

type colyseus struct {
	base
	socket *load.WebSocket
	state  colyseusState
}

// Colyseus joins a room per map. An observer decodes every patch of its state.
func Colyseus(seat *load.Seat) (load.Bot, error) {
	path, err := reserveSeat(seat)
	if err != nil {
		return nil, err
	}
	socket, err := load.DialWebSocket(seat, path)
	return &colyseus{base: base{Seat: seat}, socket: socket}, err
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
	b.socket.Send(b.scratch)
}

func (b *colyseus) Receive(_ time.Time, data []byte) {
	b.socket.Receive(data, b.take)
	b.err = cmp.Or(b.err, b.socket.Err)
}

func (b *colyseus) take(payload []byte) {
	switch payload[0] {
	case roomError:
		b.err = fmt.Errorf("the room sent %q", payload)
	case joinRoom:
		b.socket.Send([]byte{joinRoom})
	case roomState, roomStatePatch:
		if b.ready = true; b.Observes() {
			b.state.apply(payload[1:], b.Seat)
		}
	}
}
