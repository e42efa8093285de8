package boltstore

import (
	"bytes"
	"encoding/binary"
	"errors"

	"github.com/mapweave/mapweave/store"
)

// A record's value is a header of flags, writer, time and text length, then the text, then the meta.
const (
	writerOffset = 1
	timeOffset   = 9
	lengthOffset = 17
	headerSize   = 21

	pinnedFlag = 1
)

var errBadRecord = errors.New("the data file is damaged: a record is cut short")

func appendRecord(dst []byte, writer uint64, record *store.Record) []byte {
	var flags byte
	if record.Pinned {
		flags = pinnedFlag
	}
	dst = binary.BigEndian.AppendUint64(append(dst, flags), writer)
	dst = binary.BigEndian.AppendUint64(dst, uint64(record.At))
	dst = binary.BigEndian.AppendUint32(dst, uint32(len(record.Text)))
	return append(append(dst, record.Text...), record.Meta...)
}

func decodeRecord(seq uint64, value []byte) (store.Record, error) {
	if len(value) < headerSize {
		return store.Record{}, errBadRecord
	}
	body, textLength := value[headerSize:], binary.BigEndian.Uint32(value[lengthOffset:])
	if uint64(textLength) > uint64(len(body)) {
		return store.Record{}, errBadRecord
	}
	record := store.Record{
		Seq:    seq,
		At:     int64(binary.BigEndian.Uint64(value[timeOffset:])),
		Text:   string(body[:textLength]),
		Pinned: isPinned(value),
	}
	if meta := body[textLength:]; len(meta) > 0 {
		record.Meta = bytes.Clone(meta)
	}
	return record, nil
}

func isPinned(value []byte) bool { return value[0]&pinnedFlag != 0 }

func writerOf(value []byte) uint64 { return binary.BigEndian.Uint64(value[writerOffset:]) }
