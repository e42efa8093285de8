package filestore

import (
	"encoding/binary"

	"github.com/mapweave/mapweave/store"
)

// A record's body is a byte of flags, its writer, and its data.
const (
	recordHead = 9
	pinnedFlag = 1
)

// stored is a record and its writer.
type stored struct {
	store.Record
	writer uint64
}

func (o owner) appendRecord(dst []byte, writer uint64, record *store.Record) []byte {
	var head [recordHead]byte
	if record.Pinned {
		head[0] = pinnedFlag
	}
	binary.BigEndian.PutUint64(head[1:], writer)
	dst = o.appendHead(dst, record.Seq, uint64(record.At), head[:], record.Data)
	return append(append(dst, head[:]...), record.Data...)
}

func decodeRecord(f frame) stored {
	record := store.Record{Seq: f.number, At: int64(f.stamp), Pinned: f.body[0]&pinnedFlag != 0}
	if data := f.body[recordHead:]; len(data) > 0 {
		record.Data = clone(data)
	}
	return stored{record, binary.BigEndian.Uint64(f.body[1:])}
}
