package text

import (
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/room"
)

// carried finds the objects that a drag or a parent takes along.
type carried struct {
	room  *room.Room
	drags map[string]dragged // by user
}

type dragged struct {
	number uint32
	ids    []string
}

// by returns what the event has moved without a message of its own, and whether no later frame will follow.
func (c *carried) by(e *state.Event) (ids []string, last bool) {
	switch m := e.Command.(type) {
	case *protocol.Drag:
		return c.byDrag(m), false
	case *protocol.Batch:
		if c.forget(m.User); m.Drop {
			return c.flat(e, ""), true
		}
	case *protocol.AssetMove:
		if len(c.room.View().Scene.Children(m.Object)) > 0 {
			return c.flat(e, m.Object), true
		}
	}
	return nil, false
}

func (c *carried) byDrag(frame *protocol.Drag) []string {
	if c.drags[frame.User].number != frame.Number {
		if c.drags == nil {
			c.drags = map[string]dragged{}
		}
		c.drags[frame.User] = dragged{frame.Number, c.flat(&state.Event{Command: frame}, "")}
	}
	return c.drags[frame.User].ids
}

func (c *carried) flat(e *state.Event, except string) (ids []string) {
	for _, edit := range c.room.View().Flat(e) {
		if edit.After.ID != except {
			ids = append(ids, edit.After.ID)
		}
	}
	return ids
}

func (c *carried) forget(user string) { delete(c.drags, user) }

// places is the objects that one client has in the wrong place. Each is sent in turn, as it then stands, at ReplayRate.
// So a drag of any size costs a client no more than that, and ends with every object right.
type places struct {
	peer   *Peer
	stale  []string
	listed map[string]bool
	frames map[string][]string // by user: the objects of a drag that has moved on, for when the list is empty
	since  uint64              // the position of the first event that the list waits with, or zero
}

func (pl *places) outdate(user string, ids []string, seq uint64, last bool) {
	if pl.listed == nil {
		pl.listed, pl.frames = map[string]bool{}, map[string][]string{}
	}
	if pl.frames[user] = ids; last {
		pl.list(user)
		if pl.since == 0 {
			pl.since = seq
		}
	}
	pl.peer.wake()
}

func (pl *places) outdateDrags() {
	for _, frame := range pl.peer.view().Drags() {
		pl.outdate(frame.User, pl.peer.audience.carried.byDrag(frame), 0, false)
	}
}

func (pl *places) list(user string) {
	for _, id := range pl.frames[user] {
		if !pl.listed[id] {
			pl.listed[id], pl.stale = true, append(pl.stale, id)
		}
	}
	delete(pl.frames, user)
}

func (pl *places) waiting() bool { return len(pl.stale)+len(pl.frames) > 0 }

func (pl *places) sent(end uint64) uint64 {
	if pl.since == 0 {
		return end
	}
	return min(end, pl.since-1)
}

// write is called only while the client has been sent everything else.
func (pl *places) write() {
	if !pl.waiting() {
		return
	}
	p := pl.peer
	picture := p.view().Picture()
	for pl.waiting() && p.writer.hasRoom(true) {
		if len(pl.stale) == 0 {
			for user := range pl.frames {
				pl.list(user)
			}
			continue
		}
		id := pl.stale[0]
		if pl.stale = pl.stale[1:]; len(pl.stale) == 0 {
			pl.since = 0
		}
		delete(pl.listed, id)
		if object := picture.Flat(id); object.Live() {
			p.WritePacket(new(object.MoveMessage(p.clock.Header(protocol.ServerUser))))
		}
	}
}
