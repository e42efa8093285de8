package filestore

import (
	"encoding/binary"
	"errors"
)

// change is one step of a commit. Its kind says which fields it uses.
type change struct {
	kind    changeKind
	mapID   string
	key     string
	numbers [5]uint64
	data    []byte
}

type changeKind uint8

// These numbers are stored.
const (
	setFormat    changeKind = 1  // version
	setConstant  changeKind = 2  // key, data
	setDocument  changeKind = 3  // key; data or file
	dropDocument changeKind = 4  // key
	setLease     changeKind = 5  // key is the node, or empty
	makeGrant    changeKind = 6  // the grant's kind; key is the user
	dropCreators changeKind = 7  //
	setExtent    changeKind = 8  // deleted, start, end
	setSegment   changeKind = 9  // file, first, last, size, writer
	setSnapshot  changeKind = 10 // position, time, file
	dropSnapshot changeKind = 11 // position
	writeFile    changeKind = 12 // file, offset, data
)

var errBadChange = errors.New("a commit cannot be read")

func numbered(kind changeKind, mapID string, numbers ...uint64) change {
	c := change{kind: kind, mapID: mapID}
	copy(c.numbers[:], numbers)
	return c
}

func encodeChanges(changes []change) []byte {
	size := 0
	for _, c := range changes {
		size += 32 + len(c.mapID) + len(c.key) + len(c.data)
	}
	dst := make([]byte, 0, size)
	for _, c := range changes {
		dst = appendBytes(appendBytes(binary.AppendUvarint(dst, uint64(c.kind)), c.mapID), c.key)
		for _, number := range c.numbers {
			dst = binary.AppendUvarint(dst, number)
		}
		dst = appendBytes(dst, c.data)
	}
	return dst
}

func decodeChanges(changes []change, body []byte) ([]change, error) {
	for r := (reader{data: body}); len(r.data) > 0; {
		c := change{kind: changeKind(r.number()), mapID: string(r.bytes()), key: string(r.bytes())}
		for i := range c.numbers {
			c.numbers[i] = r.number()
		}
		if c.data = r.bytes(); r.short {
			return nil, errBadChange
		}
		changes = append(changes, c)
	}
	return changes, nil
}
