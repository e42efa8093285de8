// Package fanout keeps a map's avatars, and decides when their moves go out. It does no I/O.
package fanout

import (
	"slices"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

// burstPause lets clients empty their buffers between the parts of a batch that is too large for one burst.
const burstPause = 2 * time.Millisecond

// Crowd is one map's avatars. It belongs to one goroutine.
type Crowd struct {
	byUser   map[string]*Avatar
	order    []*Avatar
	arrivals uint64
	slots    map[uint16]bool
	lastSlot uint16

	lanes []*Lane
	pacer *Pacer
	tick  uint64    // the pacer's, when moves last went out
	due   time.Time // zero if no move waits
}

// NewCrowd returns an empty crowd.
func NewCrowd(pacer *Pacer) *Crowd {
	return &Crowd{byUser: map[string]*Avatar{}, slots: map[uint16]bool{}, pacer: pacer}
}

// NewLane must be called before the first avatar is added.
func (c *Crowd) NewLane() *Lane {
	c.lanes = append(c.lanes, &Lane{index: len(c.lanes), started: c.pacer.started})
	return c.lanes[len(c.lanes)-1]
}

// Get returns the user's avatar, or nil.
func (c *Crowd) Get(user string) *Avatar { return c.byUser[user] }

// All returns the avatars by arrival. Later changes to the crowd leave the slice alone.
func (c *Crowd) All() []*Avatar { return slices.Clip(c.order) }

// Arrivals returns the Arrival of the newest avatar there has been.
func (c *Crowd) Arrivals() uint64 { return c.arrivals }

// Add returns the user's avatar, which is new unless it had one.
func (c *Crowd) Add(join *protocol.PlayerJoin) *Avatar {
	if old := c.byUser[join.User]; old != nil {
		return old
	}
	// Slots are not reused soon, so that a late move is not taken for a newcomer's.
	for c.lastSlot++; c.slots[c.lastSlot]; {
		c.lastSlot++
	}
	c.arrivals++
	a := &Avatar{Join: join, Slot: c.lastSlot, Arrival: c.arrivals, turns: make([]turn, len(c.lanes))}
	c.byUser[join.User], c.slots[a.Slot] = a, true
	c.order = append(c.order, a)
	return a
}

// Remove takes the avatar out, with its moves that have not gone out.
func (c *Crowd) Remove(a *Avatar) {
	a.Gone = true
	clear(a.turns)
	delete(c.byUser, a.Join.User)
	delete(c.slots, a.Slot)
	at := slices.Index(c.order, a)
	c.order = slices.Concat(c.order[:at], c.order[at+1:])
}

// Due reports whether the lanes should now be sent what they have gathered.
func (c *Crowd) Due(now time.Time) bool {
	if !c.waiting() {
		c.due = time.Time{}
		return false
	}
	if c.due.IsZero() {
		// Moves from WebSockets and other nodes come between the ticks.
		c.due = now.Add(c.pacer.Window(now))
	}
	tick := c.pacer.ticks.Load()
	if tick == c.tick && now.Before(c.due) {
		return false
	}
	c.tick, c.due = tick, now.Add(burstPause)
	return true
}

// Next returns when to ask Due again, or zero if no move waits.
func (c *Crowd) Next() time.Time {
	if !c.waiting() {
		c.due = time.Time{}
	}
	return c.due
}

func (c *Crowd) waiting() bool {
	return slices.ContainsFunc(c.lanes, func(l *Lane) bool { return len(l.waiting) > 0 })
}
