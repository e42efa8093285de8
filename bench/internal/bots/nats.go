package bots

import (
	"bytes"
	"fmt"
	"time"

	"github.com/mapweave/mapweave/internal/load"
	"github.com/mapweave/mapweave/protocol"
)

type nats struct {
	base
	stream  load.Stream
	publish []byte
}

// NATS publishes text moves on a subject per map, and subscribes to it without echo.
func NATS(seat *load.Seat) (load.Bot, error) {
	b, err := connect(seat, "tcp")
	const options = `{"verbose":false,"pedantic":false,"protocol":1,"echo":false}`
	seat.Write(fmt.Appendf(nil, "CONNECT %s\r\nSUB map.%s 1\r\nPING\r\n", options, seat.Map))
	return &nats{base: b}, err
}

func (b *nats) Move(now time.Time, position, rotation protocol.Vector) {
	move := b.textMove(now, position, rotation)
	b.publish = fmt.Appendf(b.publish[:0], "PUB map.%s %d\r\n%s\r\n", b.Map, len(move), move)
	b.Write(b.publish)
}

func (b *nats) Receive(_ time.Time, data []byte) { b.stream.Split(data, b.line) }

// line can treat a payload as a line, since a move holds no line break.
func (b *nats) line(data []byte) int {
	size := bytes.IndexByte(data, '\n') + 1
	switch line := data[:max(size-len("\r\n"), 0)]; {
	case bytes.HasPrefix(line, []byte("PlayerMove$")):
		b.HeardText(line)
	case string(line) == "PING":
		b.Write([]byte("PONG\r\n"))
	case string(line) == "PONG":
		b.ready = true
	case !b.ready && bytes.HasPrefix(line, []byte("-ERR")): // later, a slow consumer shows as loss
		b.err = fmt.Errorf("NATS said %s", line)
	}
	return size
}
