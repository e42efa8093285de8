// Package bots lets Mapweave's load generator play against other servers, so that all
// of them meet the same schedule, sockets and counting.
package bots

import (
	"errors"
	"net"
	"time"

	"github.com/mapweave/mapweave/internal/load"
	"github.com/mapweave/mapweave/protocol"
)

var errLeft = errors.New("left")

// base is what all these bots have. They leave without a word, as each server is used once.
type base struct {
	*load.Seat
	ready   bool
	err     error
	scratch []byte
}

func connect(seat *load.Seat, network string) (base, error) {
	conn, err := net.Dial(network, seat.Address)
	if err == nil {
		err = seat.Attach(conn)
	}
	return base{Seat: seat}, err
}

func (b *base) Tick(time.Time) (bool, error) { return b.ready, b.err }
func (b *base) Leave(time.Time)              { b.err = errLeft }

// textMove is the message that Mapweave's text bots send. It is valid until the next call.
func (b *base) textMove(now time.Time, position, rotation protocol.Vector) []byte {
	move := protocol.PlayerMove{Header: protocol.Header{User: b.User, Time: now.UnixMilli()}, Position: position, Rotation: rotation}
	b.scratch = move.AppendText(b.scratch[:0])
	return b.scratch
}
