// Package fanout keeps a map's avatars, and decides when their moves go out. It does no I/O.
package fanout

import (
	"math"
	"slices"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

const (
	// burstPause lets clients empty their buffers between the parts of a batch that is too large for one burst.
	burstPause = 2 * time.Millisecond
	// restAfter is how long an avatar must go without a move to be at rest.
	restAfter = 400 * time.Millisecond
	// slotRest keeps a slot unused, so that a late move is not taken for a newcomer's.
	slotRest = 30 * time.Second
)

// nowhere is the place of a slot without an avatar that has moved.
var nowhere = protocol.Vector{X: float32(math.Inf(1))}

// Crowd is one map's avatars. It belongs to one goroutine.
type Crowd struct {
	byUser   map[string]*Avatar
	order    []*Avatar
	arrivals uint64

	// By slot, in whole words of a set. Slot zero is never used.
	bySlot  []*Avatar
	places  []protocol.Vector
	present slotSet
	slots   int // how many have been used
	freed   []freedSlot
	atlas   atlas

	lanes []*Lane
	pacer *Pacer
	due   time.Time // zero if no move waits
}

type freedSlot struct {
	slot uint16
	at   time.Time
}

// NewCrowd returns an empty crowd.
func NewCrowd(pacer *Pacer) *Crowd {
	return &Crowd{byUser: map[string]*Avatar{}, pacer: pacer}
}

// NewLane must be called before the first avatar is added.
func (c *Crowd) NewLane(cost Cost) *Lane {
	c.lanes = append(c.lanes, &Lane{crowd: c, index: len(c.lanes), cost: cost})
	return c.lanes[len(c.lanes)-1]
}

// Get returns the user's avatar, or nil.
func (c *Crowd) Get(user string) *Avatar { return c.byUser[user] }

// All returns the avatars by arrival. Later changes to the crowd leave the slice alone.
func (c *Crowd) All() []*Avatar { return slices.Clip(c.order) }

// At returns the avatar in a slot that a viewer has picked.
func (c *Crowd) At(slot uint16) *Avatar { return c.bySlot[slot] }

// Add returns the user's avatar, which is new unless it had one.
func (c *Crowd) Add(join *protocol.PlayerJoin, now time.Time) *Avatar {
	if old := c.byUser[join.User]; old != nil {
		return old
	}
	c.arrivals++
	a := &Avatar{Join: join, Slot: c.freeSlot(now), Arrival: c.arrivals, turns: make([]turn, len(c.lanes))}
	c.byUser[join.User], c.bySlot[a.Slot] = a, a
	c.present.add(a.Slot)
	c.order = append(c.order, a)
	return a
}

func (c *Crowd) freeSlot(now time.Time) uint16 {
	if len(c.freed) > 0 && (now.Sub(c.freed[0].at) >= slotRest || c.slots == math.MaxUint16) {
		slot := c.freed[0].slot
		c.freed = c.freed[1:]
		return slot
	}
	if c.slots++; c.slots >= len(c.places) {
		c.places = append(c.places, slices.Repeat([]protocol.Vector{nowhere}, wordBits)...)
		c.bySlot = grown(c.bySlot, len(c.places))
		for _, l := range c.lanes {
			l.batches = grown(l.batches, len(c.places))
		}
	}
	return uint16(c.slots)
}

// Remove takes the avatar out, with its moves that have not gone out.
func (c *Crowd) Remove(a *Avatar, now time.Time) {
	a.Gone = true
	clear(a.turns)
	delete(c.byUser, a.Join.User)
	c.bySlot[a.Slot], c.places[a.Slot], c.freed = nil, nowhere, append(c.freed, freedSlot{a.Slot, now})
	c.present.remove(a.Slot)
	for _, l := range c.lanes {
		l.batches[a.Slot] = 0
	}
	at := slices.Index(c.order, a)
	c.order = slices.Concat(c.order[:at], c.order[at+1:])
}

// Note keeps what a relayed command says of an avatar.
func (c *Crowd) Note(a *Avatar, command protocol.Command, now time.Time) {
	if a.note(command, now); a.Moved {
		c.places[a.Slot] = a.Position
	}
}

func (c *Crowd) nearest(from protocol.Vector, wanted int, guess float32, now time.Time) (found []neighbour, looked int) {
	c.atlas.refresh(c.places, now)
	return c.atlas.nearest(from, wanted, guess)
}

// FindResting calls rest for each avatar that has come to rest since the last call. Its last move should go out once more.
func (c *Crowd) FindResting(now time.Time, rest func(*Avatar)) {
	for _, a := range c.order {
		if a.Moved && !a.Resting && now.Sub(a.movedAt) >= restAfter {
			a.Resting = true
			rest(a)
		}
	}
}

// Hurry makes the moves that wait due, as they have been gathered once already.
func (c *Crowd) Hurry(now time.Time) { c.due = now }

// Due reports whether the lanes should now be sent what they have gathered.
func (c *Crowd) Due(now time.Time) bool {
	if !c.waiting() {
		c.due = time.Time{}
		return false
	}
	if c.due.IsZero() {
		// Nobody else times the moves from WebSockets.
		c.due = now.Add(c.pacer.Window(now))
	}
	if now.Before(c.due) && !c.staggered() {
		return false
	}
	c.due = now.Add(burstPause)
	return true
}

// Next returns when to ask Due again, or zero if no move waits.
func (c *Crowd) Next() time.Time {
	if !c.waiting() {
		c.due = time.Time{}
	}
	return c.due
}

func (c *Crowd) staggered() bool { return slices.ContainsFunc(c.lanes, (*Lane).Staggered) }

func (c *Crowd) waiting() bool {
	return slices.ContainsFunc(c.lanes, func(l *Lane) bool { return len(l.waiting) > 0 })
}
