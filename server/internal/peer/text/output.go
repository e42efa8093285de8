package text

import (
	"github.com/mapweave/mapweave/server/internal/peer"
	"github.com/mapweave/mapweave/server/internal/room"
	"github.com/mapweave/mapweave/server/internal/transport"
)

// output is what the writers of one audience share.
type output struct {
	clock   *room.Clock
	sender  *transport.Sender
	scratch []byte
	sent    int
	round   peer.Round

	moveWidth        int // what object moves are padded to
	moves, nextWidth int // of those in this round
}

func (o *output) send(to transport.Path, message []byte) {
	o.sender.Send(to, message, false)
	o.sent++
}

func (o *output) noteMove(n *peer.Notice) {
	o.moves++
	o.nextWidth = max(o.nextWidth, len(encoded(n, points)))
}

func (o *output) beginFlush() {
	if o.moves == 1 {
		o.moveWidth = 0
	} else if o.moves > 1 {
		o.moveWidth = o.nextWidth
	}
	o.moves, o.nextWidth, o.round = 0, 0, peer.Round{}
}

// endFlush returns how many messages have been sent since the last call.
func (o *output) endFlush() (sent int) {
	o.sender.Flush()
	sent, o.sent = o.sent, 0
	return sent
}
