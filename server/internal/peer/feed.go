package peer

import (
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/fanout"
)

// Packets yields messages, each valid until the next call, and then nil.
type Packets func() protocol.Packet

// Feed is a long run of messages that are made only as they are sent.
type Feed struct {
	Next  Packets
	Ready func() bool // optional
	Done  func()      // optional

	// Scene says that it describes objects, and so may be long.
	Scene bool
	// Since, if not nil, is the position after which it stands in for the log.
	Since *uint64
	// CatchUp says that a later catch-up may take its place, unless it has started.
	CatchUp bool

	started bool
}

// List yields the messages.
func List[P protocol.Packet](packets ...P) Packets {
	return func() protocol.Packet {
		if len(packets) == 0 {
			return nil
		}
		next := packets[0]
		packets = packets[1:]
		return next
	}
}

// Chain yields what each of the runs does, in turn.
func Chain(runs ...Packets) Packets {
	return func() protocol.Packet {
		for ; len(runs) > 0; runs = runs[1:] {
			if next := runs[0](); next != nil {
				return next
			}
		}
		return nil
	}
}

// Each yields what each of the parts makes of each avatar, unless that is nil.
func Each(avatars []*fanout.Avatar, parts ...func(*fanout.Avatar) protocol.Packet) Packets {
	asked := 0
	return func() (next protocol.Packet) {
		for ; next == nil && asked < len(avatars)*len(parts); asked++ {
			next = parts[asked%len(parts)](avatars[asked/len(parts)])
		}
		return next
	}
}
