package peer

import (
	"slices"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/tally"
)

const (
	// maxWeight is how many messages may wait for one player.
	maxWeight = 16_384
	// FarBehind is how many may wait before a player is spared outdated object moves.
	FarBehind = 256
)

// Writer is the way out of a queue.
type Writer interface {
	// WriteNotice reports whether the player could take it now. If not, it arranges a later round.
	WriteNotice(*Notice) bool
	// HasRoom does likewise for the next message of a feed, which WritePacket then sends.
	HasRoom(*Feed) bool
	WritePacket(protocol.Packet)
}

// Queue is what waits for one player, in order.
type Queue struct {
	items  []item
	scenes int // feeds that describe objects
	weight int // of the notices
}

// item is a notice or a feed.
type item struct {
	*Notice
	feed *Feed
}

// Add queues a notice.
func (q *Queue) Add(n *Notice) {
	q.items, q.weight = append(q.items, item{Notice: n}), q.weight+n.weight()
}

// AddFeed queues a feed.
func (q *Queue) AddFeed(f *Feed) {
	if f.Scene {
		q.scenes++
	}
	q.items = append(q.items, item{feed: f})
}

// Len counts the notices and feeds.
func (q *Queue) Len() int { return len(q.items) }

// HasScene reports whether a feed of objects is waiting, or under way.
func (q *Queue) HasScene() bool { return q.scenes > 0 }

// Sent returns how far the player has been sent a log that ends at the position.
func (q *Queue) Sent(end uint64) uint64 {
	for _, it := range q.items {
		switch {
		case it.feed != nil && it.feed.Since != nil:
			end = min(end, *it.feed.Since)
		case it.feed == nil && it.Seq != 0:
			end = min(end, it.Seq-1)
		}
	}
	return end
}

// Write sends as much as the writer takes.
func (q *Queue) Write(w Writer, counts *tally.Tally) {
	sent := 0
	for ; sent < len(q.items); sent++ {
		it := q.items[sent]
		if it.feed != nil {
			if !q.writeFeed(w, it.feed) {
				break
			}
			continue
		}
		if it.Outdated && len(q.items)-sent > FarBehind {
			counts.Superseded.Inc()
		} else if !w.WriteNotice(it.Notice) {
			break
		}
		q.weight -= it.weight()
	}
	clear(q.items[:sent])
	switch {
	case sent < len(q.items):
		q.items = q.items[sent:]
	case cap(q.items) > FarBehind:
		q.items = nil
	default:
		q.items = q.items[:0]
	}
}

// writeFeed reports whether the feed has ended.
func (q *Queue) writeFeed(w Writer, f *Feed) bool {
	if f.Ready != nil && !f.Ready() {
		return false
	}
	for w.HasRoom(f) {
		f.started = true
		if packet := f.Next(); packet != nil {
			w.WritePacket(packet)
			continue
		}
		if f.Scene {
			q.scenes--
		}
		if f.Done != nil {
			f.Done()
		}
		return true
	}
	return false
}

// Absorb removes the catch-ups that have not started, and returns where one that is queued now must start instead.
func (q *Queue) Absorb(since uint64) uint64 {
	if q.scenes > 0 {
		q.remove(func(it item) bool {
			absorbed := it.feed != nil && it.feed.CatchUp && !it.feed.started
			if absorbed {
				since = min(since, *it.feed.Since)
			}
			return absorbed
		})
	}
	return since
}

// Overfull reports whether the player cannot keep up, so that the queue must Shrink.
func (q *Queue) Overfull() bool { return q.weight > maxWeight }

// Shrink bounds the queue of a user of a log that ends at the position. If changes to the scene and the locks had
// to give way, it calls catchUp with where to take them up. It empties a queue that even so stays too long, and fails.
func (q *Queue) Shrink(user string, end uint64, counts *tally.Tally, catchUp func(since uint64)) bool {
	if q.remove(func(it item) bool { return it.feed == nil && it.Outdated }); q.weight <= maxWeight/2 {
		return true
	}
	before := len(q.items)
	since := q.thin(user, end)
	if counts.Resynced.Add(float64(before - len(q.items))); q.weight > maxWeight/2 {
		*q = Queue{}
		return false
	}
	catchUp(since)
	return true
}

// thin drops what a catch-up from the returned position stands in for, and what a player can do without.
// What is left does not grow with any one player's commands, so nobody is removed for another's flood.
func (q *Queue) thin(user string, since uint64) uint64 {
	var ownRights protocol.Packet // the last change to them
	for _, it := range q.items {
		if it.feed != nil {
			continue
		}
		if edit, ok := it.Packet.(*protocol.ManagerEdit); ok && edit.Target == user {
			ownRights = edit
		}
	}
	unmet := map[string]bool{} // users whose join has been dropped, since they have left again
	q.remove(func(it item) bool {
		switch {
		case it.feed != nil:
			clear(unmet) // it may name players
			return false
		case it.Introduces != nil && it.Introduces.Gone:
			unmet[it.Introduces.Join.User] = true
			return true
		case it.Scene:
			since = min(since, it.Seq-1)
			return true
		}
		switch m := it.Packet.(type) {
		case *protocol.PlayerLeave:
			defer delete(unmet, m.User)
			return unmet[m.User]
		case *protocol.ManagerEdit:
			return it.Packet != ownRights
		case *protocol.AssetSelect, *protocol.AssetDeselect, *protocol.Select, *protocol.Deselect, nil: // nil has only bytes, as an echo
			return true
		case protocol.Command:
			return !m.Spec().Logged && m.Spec().Audience != protocol.ToSender
		}
		return false
	})
	return since
}

func (q *Queue) remove(goes func(item) bool) {
	q.items = slices.DeleteFunc(q.items, func(it item) bool {
		switch {
		case !goes(it):
			return false
		case it.feed == nil:
			q.weight -= it.weight()
		case it.feed.Scene:
			q.scenes--
		}
		return true
	})
}
