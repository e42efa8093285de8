package binary

import (
	"sync/atomic"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/room"
)

const (
	// maxUnfinished bounds what all connections together hold of large frames that have not fully arrived.
	maxUnfinished = 256 << 20
	// ownShare is what each may hold whatever the others do.
	ownShare = 32 << 10
)

var (
	closeTooLarge   = &protocol.Close{Code: "too_large", Reason: "a frame is empty, or larger than the server takes"}
	closeOverloaded = &protocol.Close{Retry: true, Code: room.ErrOverloaded.Code, Reason: "too many large commands are arriving; try again shortly"}
)

// budget counts the bytes that are held beyond the connections' own shares.
type budget = atomic.Int64

// inflow cuts a client's reliable stream into frames.
type inflow struct {
	frames  protocol.Reassembler
	budget  *budget
	counted int
}

func newInflow(shared *budget) inflow {
	return inflow{frames: protocol.Reassembler{Limit: protocol.MaxRequest}, budget: shared}
}

// feed returns why the connection cannot go on, or nil.
func (f *inflow) feed(bytes []byte, read func(frame []byte)) *protocol.Close {
	if f.frames.Feed(bytes, func(frame []byte) error { read(frame); return nil }) != nil {
		return closeTooLarge
	}
	more := max(0, f.frames.Held()-ownShare) - f.counted
	if more == 0 {
		return nil
	}
	if f.counted += more; f.budget.Add(int64(more)) > maxUnfinished && more > 0 {
		return closeOverloaded
	}
	return nil
}

func (f *inflow) release() {
	if f.counted > 0 {
		f.budget.Add(-int64(f.counted))
	}
	f.frames, f.counted = protocol.Reassembler{}, 0
}
