package load

import (
	"cmp"
	"math"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

const (
	dragMoves   = 120 // in one drag
	keptObjects = 3   // per editor, so that a long run does not fill the map
)

// editor places an object, drags it, lets go, and deletes an older one, over and over.
type editor struct {
	objects  []string        // oldest first
	deleted  string          // used again, since a map remembers every deleted id
	movedAt  []int64         // when it sent each move, in Unix microseconds
	number   uint32          // of its group drag
	editTime int64           // grows with each edit, so that receivers can tell a repeat
	sentAt   map[int64]int64 // of its unanswered edits, by that time
}

func (e *editor) moves() uint32 { return uint32(len(e.movedAt)) }

// nextMark counts a move that is sent now.
func (b *bot) nextMark(now time.Time) Mark {
	b.editor.movedAt = append(b.editor.movedAt, now.UnixMicro())
	return Mark{uint32(b.Index), b.editor.moves()}
}

// watch is what one bot has heard from one editor.
type watch struct {
	move, lastMove uint32
	editTime       int64
}

func (r *run) endsDrag(count uint32) bool { return count%dragMoves == 0 || int(count) == r.dragRounds }

// circle is the way of a drag.
func circle(move uint32) protocol.Vector {
	sin, cos := math.Sincos(float64(move) / 50)
	return protocol.Vector{X: float32(2 * cos), Z: float32(2 * sin)}
}

// drag takes the editor's next turn.
func (b *bot) drag(now time.Time) {
	e, others, unit := b.editor, uint64(b.run.Players-1), protocol.Vector{X: 1, Y: 1, Z: 1}
	position := circle(e.moves())
	position.X, position.Z = position.X+float32(b.walker.x), position.Z+float32(b.walker.z)
	if e.moves()%dragMoves == 0 {
		id := cmp.Or(e.deleted, strconv.Itoa(int(rand.Int32())))
		e.objects = append(e.objects, id)
		b.edit(now, &protocol.AssetCreate{
			Asset: "crate", Object: id, Type: "prop", Position: position, Scale: unit, MeshCollider: true, Rigidbody: true,
		})
		b.edit(now, &protocol.AssetSelect{Object: id})
	}
	id, mark := e.objects[len(e.objects)-1], b.nextMark(now)
	b.send(now, &protocol.AssetMove{Object: id, Position: position, Rotation: mark.rotation(), Scale: unit})
	b.run.report.ObjectMoves.Expected += others
	if b.run.endsDrag(mark.Count) {
		b.run.report.LastMoves.Expected += others
		b.edit(now, &protocol.AssetDeselect{Object: id})
		if len(e.objects) > keptObjects {
			b.edit(now, &protocol.AssetSelect{Object: e.objects[0]})
			b.edit(now, &protocol.AssetDelete{Object: e.objects[0]})
			e.deleted, e.objects = e.objects[0], e.objects[1:]
		}
	}
	b.session.Flush(now)
}

func (b *bot) edit(now time.Time, command protocol.Command) {
	b.editor.editTime = max(b.editor.editTime+1, now.UnixMilli())
	command.Head().Time, b.editor.sentAt[b.editor.editTime] = b.editor.editTime, now.UnixMicro()
	b.send(now, command)
	b.run.report.Edits.Expected += uint64(b.run.Players)
}

func (b *bot) heardDrag(mark Mark) {
	if int(mark.Mover) >= len(b.watching) || int(mark.Mover) == b.Index {
		return
	}
	// After a reconnect the scene comes again, with marks from earlier runs.
	mover := b.run.bots[b.run.seatNumber(b.mapNumber, int(mark.Mover))].editor
	if mark.Count > mover.moves() {
		return
	}
	w := &b.watching[mark.Mover]
	if mark.Count > w.move {
		w.move = mark.Count
		b.run.objectMoves.Add(micros(b.run.arrival - mover.movedAt[mark.Count-1]))
	}
	if mark.Count > w.lastMove && b.run.endsDrag(mark.Count) {
		w.lastMove = mark.Count
		b.run.report.LastMoves.Delivered++
	}
}

func (b *bot) heardEdit(head *protocol.Header) {
	index, ours := b.run.editorIndex[head.User]
	if ours && index < len(b.watching) && head.Time > b.watching[index].editTime {
		b.watching[index].editTime = head.Time
		b.run.report.Edits.Delivered++
		if index == b.Index && b.editor.sentAt[head.Time] != 0 {
			b.run.roundTrips.Add(micros(b.run.arrival - b.editor.sentAt[head.Time]))
			delete(b.editor.sentAt, head.Time)
		}
	}
}
