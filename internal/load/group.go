package load

import (
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/protocol"
)

// firstGroupID gives each editor the same objects in every run, so that repeating one does not fill the map.
const firstGroupID = 100_000_000

// dragGroup takes the turn of an editor who drags a whole selection, and drops it now and then.
func (b *bot) dragGroup(now time.Time) {
	e, others := b.editor, uint64(b.run.Players-1)
	if e.moves() == 0 {
		b.selectGroup(now)
	}
	if e.moves()%dragMoves == 0 {
		e.number = rand.Uint32() | 1
	}
	mark := b.nextMark(now)
	// Without a rotation the pivot has no effect, so it can carry the mark.
	frame := &protocol.Drag{Number: e.number, Translation: circle(mark.Count), Pivot: mark.rotation()}
	b.run.report.ObjectMoves.Expected += others
	if b.run.endsDrag(mark.Count) {
		b.run.report.LastMoves.Expected += others
		b.edit(now, frame) // whose time the batch of its drop carries
		b.send(now, &protocol.Drop{})
	} else {
		b.send(now, frame)
	}
	b.session.Flush(now)
}

func (b *bot) selectGroup(now time.Time) {
	var missing client.Batch
	ids := make([]string, b.run.Group)
	for i := range ids {
		ids[i] = strconv.Itoa(firstGroupID + b.Index*protocol.MaxSelection + i)
		if _, exists := b.session.Scene().Objects[ids[i]]; !exists {
			at := client.Transform{Position: client.Vector{X: float32(i % 100), Z: float32(i / 100)}}
			missing.Create(ids[i], client.Object{Asset: "crate", Type: "prop", MeshCollider: true, Rigidbody: true, Transform: at})
		}
	}
	if len(missing.Changes) > 0 {
		b.edit(now, &protocol.Batch{Changes: missing.Changes})
	}
	b.send(now, &protocol.Select{Objects: ids})
}
