package text

import (
	"slices"
	"time"

	"github.com/mapweave/mapweave/server/internal/peer"
	"github.com/mapweave/mapweave/server/internal/room"
)

// bookmarkEvery bounds what clients may hear twice after a crash.
const bookmarkEvery = 50 * time.Millisecond

// bookmark logs how far one room's text clients have been sent the log, since they never ask for what
// they have missed. One seat carries it for all. A client that is owed a replay keeps its own.
type bookmark struct {
	room  *room.Room
	peers *peer.Group[*Peer]

	lastTold, logged uint64
	nextAt           time.Time
	loaded           bool

	stopping bool
	final    bool // the server is stopping, and clients hear the rest when it is back
}

// stored returns the bookmark that the room was opened with.
func (b *bookmark) stored() uint64 {
	if !b.loaded {
		b.loaded, b.lastTold = true, b.room.View().Seq
		for _, player := range b.room.View().Players() {
			if n, ok := notesOf(&player.Seat); ok && n.Progress != owedReplay && b.room.IsMine(&player.Seat) {
				b.logged = max(b.logged, n.Heard)
			}
		}
	}
	return b.logged
}

func (b *bookmark) told(seq uint64) { b.lastTold = max(b.lastTold, seq) }

// renew is for when the seat that carried it may be used otherwise.
func (b *bookmark) renew() { b.logged = 0 }

// keep is called after each round's sending.
func (b *bookmark) keep() {
	clock := &b.room.Clock
	switch {
	case b.final:
	case b.stopping:
		if b.final = !slices.ContainsFunc(b.peers.All, (*Peer).isNearlyAnswered); b.final && b.logged < b.lastTold {
			b.log()
		}
	case b.logged >= b.lastTold:
	case clock.Now.Before(b.nextAt):
		clock.WakeAt(b.nextAt)
	default:
		b.nextAt = clock.Now.Add(bookmarkEvery)
		b.log()
	}
}

func (b *bookmark) log() {
	heard := b.room.View().Seq
	var carrier *Peer
	for _, p := range b.peers.All {
		if p.writer.path.Stream == nil && p.notes.Progress != owedReplay && !p.member.Leaving() {
			if heard = p.sent(heard); carrier == nil {
				carrier = p
			}
		}
	}
	if carrier != nil && heard > b.logged {
		b.logged, carrier.notes.Heard = heard, heard
		carrier.member.Reseat()
	}
}
