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
	text := appendBytes(nil, record.Text)
	dst = o.appendHead(dst, record.Seq, uint64(record.At), head[:], text, record.Meta)
	return append(append(append(dst, head[:]...), text...), record.Meta...)
}

func decodeRecord(f frame) stored {
	r := reader{data: f.body[recordHead:]}
	record := store.Record{Seq: f.number, At: int64(f.stamp), Text: string(r.bytes()), Pinned: f.body[0]&pinnedFlag != 0}
	if len(r.data) > 0 {
		record.Meta = clone(r.data)
	}
	return stored{record, binary.BigEndian.Uint64(f.body[1:])}
}
