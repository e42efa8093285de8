package cluster

import (
	"bytes"
	"encoding/binary"
	"iter"
	"maps"
	"math/rand/v2"
	"slices"
	"time"
)

const (
	// A part starts with its message's id, its index and the count of parts.
	partHead = 8 + 4 + 4
	// partPatience is how long a message with a missing part is kept. Its sender repeats it, or the log repairs it.
	partPatience = 30 * time.Second
)

// split cuts a message, which may be a whole import, into payloads that NATS takes. Each is valid until the next.
func split(message []byte, maxPayload int) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		size := max(1, maxPayload-partHead)
		id, index, count := rand.Uint64(), uint32(0), uint32((len(message)+size-1)/size)
		payload := make([]byte, 0, partHead+min(size, len(message)))
		for chunk := range slices.Chunk(message, size) {
			payload = binary.BigEndian.AppendUint64(payload[:0], id)
			payload = binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(payload, index), count)
			if index++; !yield(append(payload, chunk...)) {
				return
			}
		}
	}
}

// joiner puts together the parts that arrive on one subscription.
type joiner map[uint64]*partial

type partial struct {
	chunks [][]byte
	began  time.Time
}

// add keeps the payload, and returns the message that it completes, or nil.
func (j joiner) add(payload []byte, now time.Time) []byte {
	if len(payload) < partHead {
		return nil
	}
	id, index, count := binary.BigEndian.Uint64(payload), int(binary.BigEndian.Uint32(payload[8:])), int(binary.BigEndian.Uint32(payload[12:]))
	chunk := payload[partHead:]
	if count == 1 {
		return chunk
	}
	if index == 0 {
		maps.DeleteFunc(j, func(_ uint64, p *partial) bool { return now.Sub(p.began) > partPatience })
		j[id] = &partial{began: now}
	}
	p := j[id]
	if p == nil || len(p.chunks) != index {
		delete(j, id)
		return nil
	}
	if p.chunks = append(p.chunks, chunk); len(p.chunks) < count {
		return nil
	}
	delete(j, id)
	return bytes.Join(p.chunks, nil)
}
