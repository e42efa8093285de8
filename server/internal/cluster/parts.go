package cluster

import (
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

const (
	partHeadSize = 21 // at most
	// partPatience is how long a message with a missing part is kept. Its sender repeats it, or the log repairs it.
	partPatience = 10 * time.Second
)

// split cuts a message, which may be a whole import, into payloads that NATS takes.
func split(message []byte, maxPayload int, send func(payload []byte)) {
	size := maxPayload - partHeadSize
	head := part{Message: rand.Uint64(), Count: uint32((len(message) + size - 1) / size)}
	for chunk := range slices.Chunk(message, size) {
		send(append(head.AppendFrame(make([]byte, 0, partHeadSize+len(chunk))), chunk...))
		head.Index++
	}
}

// joiner puts together the parts that arrive on one subscription.
type joiner map[uint64]*partial

type partial struct {
	data  []byte
	parts uint32
	began time.Time
}

// add returns the message that the payload completes, or nil.
func (j joiner) add(payload []byte, now time.Time) ([]byte, error) {
	_, body, chunk, err := protocol.NextFrame(payload)
	var head part
	if err == nil {
		err = head.Decode(body)
	}
	if err != nil || head.Count == 1 {
		return chunk, err
	}
	if head.Index == 0 {
		maps.DeleteFunc(j, func(_ uint64, p *partial) bool { return now.Sub(p.began) > partPatience })
		j[head.Message] = &partial{began: now}
	}
	p := j[head.Message]
	if p == nil || p.parts != head.Index {
		delete(j, head.Message)
		return nil, nil
	}
	p.data, p.parts = append(p.data, chunk...), p.parts+1
	if p.parts < head.Count {
		return nil, nil
	}
	delete(j, head.Message)
	return p.data, nil
}
