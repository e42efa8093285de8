package server

import (
	"slices"
	"time"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/cluster"
)

// burstPause lets clients empty their buffers between the parts of a batch that is too large for one burst.
const burstPause = 2 * time.Millisecond

// flushMoves sends the gathered avatar moves once their tick has come. This is the server's hot path.
func (r *room) flushMoves() {
	if !r.movesWaiting() {
		r.movesDue = time.Time{}
		r.sendBinaryMoves(nil)
		return
	}
	pacer := &r.server.pacer
	if r.movesDue.IsZero() {
		// Moves from WebSockets and other nodes come between the reader's ticks.
		r.movesDue = r.now.Add(pacer.window(r.now.Sub(r.server.started)))
	}
	tick := pacer.tick.Load()
	if tick == r.tick && r.now.Before(r.movesDue) {
		r.wakeAt(r.movesDue)
		r.sendBinaryMoves(nil)
		return
	}
	r.tick, r.movesDue = tick, time.Time{}
	r.batches++
	r.noteMove(r.received)
	var space [textMovesBurst]*avatar
	r.sendTextMoves(r.takeWaiting(textLane, textMovesBurst, space[:0]))
	r.sendBinaryMoves(r.takeWaiting(binaryLane, binaryPoseBurst, space[:0]))
	r.sendNodeMoves(r.takeWaiting(nodeLane, len(r.order), space[:0]))
	if r.movesWaiting() {
		r.movesDue = r.now.Add(burstPause)
		r.wakeAt(r.movesDue)
	}
}

func (r *room) movesWaiting() bool {
	return len(r.waiting[textLane])+len(r.waiting[binaryLane])+len(r.waiting[nodeLane]) > 0
}

func (r *room) noteMove(received time.Time) {
	if r.oldestMove.IsZero() || !received.IsZero() && received.Before(r.oldestMove) {
		r.oldestMove = received
	}
}

// missesMoves reports whether a player must go without this batch, and notes that for later.
func (r *room) missesMoves(s *session) bool {
	if !s.greeting && (s.stream == nil || s.stream.Backlog() < maxStreamBacklog) {
		return s.displaced.Load()
	}
	if s.missedFrom == 0 {
		s.missedFrom = r.batches
	}
	return true
}

func (r *room) sendTextMoves(moved []*avatar) {
	if len(moved) == 0 {
		return
	}
	var widths [forms]int
	sent := 0
	for _, s := range r.seated {
		if !s.isText() || r.missesMoves(s) {
			continue
		}
		f, before := s.form(), sent
		if widths[f] == 0 {
			widths[f] = r.encodeTextMoves(moved, f)
		}
		for i, a := range moved {
			if a == s.avatar || a.arrival > s.introduced {
				continue
			}
			if message := r.textMoves[f][i*widths[f] : (i+1)*widths[f]]; s.stream == nil {
				r.sendDatagram(s.Peer, message)
			} else {
				s.stream.Send(message, false)
			}
			sent++
		}
		if sent > before {
			s.sentAt = r.now
		}
	}
	r.countMoves(sent)
}

// encodeTextMoves lays the moves side by side, all of the width that it returns.
func (r *room) encodeTextMoves(moved []*avatar, f form) (width int) {
	var ends [textMovesBurst + 1]int
	r.scratch = r.scratch[:0]
	for i, a := range moved {
		r.scratch = appendAs(r.scratch, &a.move, f)
		ends[i+1] = len(r.scratch)
		width = max(width, ends[i+1]-ends[i])
	}
	r.textMoves[f] = r.textMoves[f][:0]
	for i := range moved {
		r.textMoves[f] = appendPadded(r.textMoves[f], r.scratch[ends[i]:ends[i+1]], width)
	}
	return width
}

// sendBinaryMoves sends every client the same bytes: these poses, and the round's object moves.
func (r *room) sendBinaryMoves(moved []*avatar) {
	objects := len(r.freshMoves)
	if len(moved)+objects == 0 {
		return
	}
	if len(moved) == 0 {
		r.batches++
	}
	r.frames = r.frames[:0]
	for _, a := range moved {
		pose := a.pose()
		r.frames = pose.AppendFrame(r.frames)
	}
	poses := len(r.frames)
	for _, n := range r.freshMoves {
		r.frames = append(r.frames, n.bytes(asFrame)...)
	}
	r.freshMoves = slices.Delete(r.freshMoves, 0, objects)
	r.packMoves()
	sent := 0
	for _, s := range r.seated {
		if s.isText() || !s.hears() {
			continue
		}
		others := len(moved)
		if others > 0 && s.avatar.moved && s.avatar.batch == r.batches {
			others--
		}
		switch {
		case s.stream == nil && others+objects > 0:
			for datagram := range slices.Chunk(r.movesPacket, protocol.MaxDatagram) {
				r.sendDatagram(s.Peer, datagram)
			}
			s.sentAt = r.now
			sent += others + objects
		case s.stream != nil && others > 0 && !r.missesMoves(s):
			s.stream.Send(r.frames[:poses], true)
			sent += others
		}
	}
	r.countMoves(sent)
}

// packMoves cuts the frames into datagrams. All but the last are padded to one length, for segmentation offload.
func (r *room) packMoves() {
	head := protocol.Moves{Tag: r.tag, Tick: r.batches}
	packed, free := r.movesPacket[:0], 0
	for frames := r.frames; len(frames) > 0; {
		_, _, rest, _ := protocol.NextFrame(frames)
		frame := frames[:len(frames)-len(rest)]
		if len(frame) > free {
			packed = append(packed, make([]byte, free)...)
			start := len(packed)
			packed = head.AppendFrame(append(packed, protocol.Magic))
			free = protocol.MaxDatagram - (len(packed) - start)
		}
		packed, free, frames = append(packed, frame...), free-len(frame), rest
	}
	r.movesPacket = packed
}

func (r *room) countMoves(delivered int) {
	r.sent += delivered
	r.server.pacer.count(delivered)
}

// relayToNodes passes a local player's unlogged command to the other nodes that have players here.
func (r *room) relayToNodes(from *avatar, command protocol.Command) {
	switch {
	case r.audience[nodeLane] == 0:
	case command.ID() == protocol.IDPlayerMove:
		r.gather(from, nodeLane)
	default:
		r.sendNodeMoves(r.takeWaiting(nodeLane, len(r.order), nil))
		r.server.bus.Send(cluster.Map(r.id), cluster.Relays{command})
	}
}

func (r *room) sendNodeMoves(moved []*avatar) {
	if len(moved) == 0 {
		return
	}
	r.relays = r.relays[:0]
	for _, a := range moved {
		r.relays = append(r.relays, &a.move)
	}
	r.server.bus.Send(cluster.Map(r.id), cluster.Relays(r.relays))
}
