package operator

import (
	"cmp"
	"context"
	"crypto/rand"
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/protocol"
)

// Batches edits maps in the server's name.
type Batches struct{ maps *access }

// Apply makes all of the changes or none, and returns their log position. They mean what they do in a player's batch.
// If the map has applied them under the same key within a day, it only gives the same answer. The key may be empty.
func (b *Batches) Apply(ctx context.Context, mapID, key, label string, changes []protocol.Change) (seq uint64, err error) {
	if err := b.maps.mustExist(ctx, mapID); err != nil {
		return 0, err
	}
	batch := &protocol.Batch{Header: protocol.Header{User: protocol.ServerUser, Time: time.Now().UnixMilli()}, Label: label, Changes: changes}
	report, err := b.maps.rooms.Operate(ctx, mapID, commands.KeyedBatch(cmp.Or(key, rand.Text()), batch))
	return report.Seq, err
}
