package filestore

import (
	"encoding/binary"
	"hash/crc32"
	"iter"
)

// frame is the unit of every file: a checksum, then these fields with the body's length before it.
type frame struct {
	number uint64 // a record's or snapshot's position, or a commit's number
	stamp  uint64 // a record's or snapshot's time, or the journal's salt
	body   []byte
}

const sumBytes = 4

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// owner starts a frame's checksum, so that it holds only in the map that wrote it.
type owner uint32

func ownerOf(mapID string) owner { return owner(crc32.Checksum([]byte(mapID), castagnoli)) }

// appendHead adds all of a frame but the parts of its body, which the caller writes next.
func (o owner) appendHead(dst []byte, number, stamp uint64, body ...[]byte) []byte {
	size := 0
	for _, part := range body {
		size += len(part)
	}
	start := len(dst)
	dst = append(dst, make([]byte, sumBytes)...)
	dst = binary.AppendUvarint(binary.AppendUvarint(binary.AppendUvarint(dst, number), stamp), uint64(size))
	sum := crc32.Update(uint32(o), castagnoli, dst[start+sumBytes:])
	for _, part := range body {
		sum = crc32.Update(sum, castagnoli, part)
	}
	binary.BigEndian.PutUint32(dst[start:], sum)
	return dst
}

// read returns the frame at the start of data and its size, which is zero unless it is whole and expected.
func (o owner) read(data []byte, expected func(frame) bool) (f frame, size int) {
	r := reader{data: data}
	sum := r.take(sumBytes)
	f = frame{number: r.number(), stamp: r.number(), body: r.bytes()}
	size = len(data) - len(r.data)
	if r.short || !expected(f) || binary.BigEndian.Uint32(sum) != crc32.Update(uint32(o), castagnoli, data[sumBytes:size]) {
		return frame{}, 0
	}
	return f, size
}

// frames yields the whole frames. After damage it tries every offset, and
// expected spares it the checksum at nearly all of them.
func (o owner) frames(data []byte, expected func(frame) bool) iter.Seq[frame] {
	return func(yield func(frame) bool) {
		for len(data) > 0 {
			f, size := o.read(data, expected)
			if size > 0 && !yield(f) {
				return
			}
			data = data[max(size, 1):]
		}
	}
}

// reader takes fields off the front of data, and notes if it ran out.
type reader struct {
	data  []byte
	short bool
}

func (r *reader) take(size uint64) []byte {
	if size > uint64(len(r.data)) {
		r.data, r.short = nil, true
		return nil
	}
	taken := r.data[:size:size]
	r.data = r.data[size:]
	return taken
}

func (r *reader) number() uint64 {
	number, size := binary.Uvarint(r.data)
	if size <= 0 {
		r.data, r.short = nil, true
		return 0
	}
	r.data = r.data[size:]
	return number
}

func (r *reader) bytes() []byte { return r.take(r.number()) }

func appendBytes[T string | []byte](dst []byte, value T) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(value))), value...)
}
