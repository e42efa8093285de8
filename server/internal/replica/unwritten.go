package replica

import (
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/store"
)

// One run holds at most this, so that other maps wait little behind it.
const (
	MaxRun      = 4096
	maxRunBytes = 2 << 20
)

// unwritten is an owner's records on their way to the store, and the snapshot that follows them.
type unwritten struct {
	mapID  string
	writer uint64

	records   []store.Record
	writing   int    // how many of them the store has in hand
	durable   uint64 // the last position that the store has confirmed
	lastGrant uint64
	lastTold  uint64 // the last position that players are to hear of

	bytes       int // of the records since the last snapshot
	snapshotSeq uint64
	snapshot    func() store.Snapshot
}

func (u *unwritten) add(e *state.Event) {
	record := e.Pack()
	if record.Grant != nil {
		u.lastGrant = e.Seq
	}
	if !e.Silent {
		u.lastTold = e.Seq
	}
	u.records, u.bytes = append(u.records, record), u.bytes+len(record.Data)
}

// nextRun returns records to append, or nil if there are none or a run is still being written.
func (u *unwritten) nextRun() *store.Run {
	if u.writing > 0 || len(u.records) == 0 {
		return nil
	}
	for size := 0; u.writing < min(len(u.records), MaxRun) && size < maxRunBytes; u.writing++ {
		size += len(u.records[u.writing].Data)
	}
	return &store.Run{Map: u.mapID, Writer: u.writer, Records: u.records[:u.writing:u.writing]}
}

func (u *unwritten) committed() {
	u.durable = u.records[u.writing-1].Seq
	u.records, u.writing = dropFront(u.records, u.writing), 0
}

// dueSnapshot returns the encoder of a snapshot that is due and wholly durable, or nil. One is due once
// the log has grown by leastBytes, and by as much as the snapshot takes. So snapshots never take
// more room than the log that they cover, and opening a map takes time in proportion to its scene.
func (u *unwritten) dueSnapshot(head *state.State, leastBytes int) func() store.Snapshot {
	if u.snapshot == nil && u.bytes >= leastBytes && u.bytes >= head.SnapshotSize() {
		u.snapshot, u.snapshotSeq, u.bytes = head.Capture(), head.Seq, 0
	}
	if u.snapshot == nil || u.durable < u.snapshotSeq {
		return nil
	}
	encode := u.snapshot
	u.snapshot = nil
	return encode
}
