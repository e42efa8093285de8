package fanout

import (
	"slices"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

// Viewer is one receiver of a lane. While its budget pays for every move, it takes each
// batch whole. Otherwise it is thinned: it gets what its own interest picks.
type Viewer struct {
	Budget Budget

	lane     *Lane
	own      *Avatar
	slot     uint16 // that one's
	look     *protocol.Vector
	met      slotSet
	search   strangerSearch
	rests    slotSet   // those whose exact pose it is owed
	served   uint32    // the last batch that it took whole
	interest *interest // nil unless it is thinned
}

// NewViewer returns a receiver that has met nobody, and is owed no move. It counts until Close.
func (l *Lane) NewViewer(own *Avatar, bytesPerSecond int, now time.Time) *Viewer {
	l.Receivers++
	return &Viewer{Budget: newBudget(bytesPerSecond, now), lane: l, own: own, slot: own.Slot, served: l.batch}
}

// Close takes the viewer out of its lane.
func (v *Viewer) Close() {
	v.lane.Receivers--
	v.setInterest(nil)
}

func (v *Viewer) setInterest(i *interest) {
	if v.interest != nil {
		v.lane.thinned--
	}
	if v.interest = i; i != nil {
		v.lane.thinned++
	}
}

// Slot returns that of the viewer's own avatar.
func (v *Viewer) Slot() uint16 { return v.slot }

// LookAt says where distances are measured from. With nil, that is the viewer's avatar.
func (v *Viewer) LookAt(position *protocol.Vector) { v.look = position }

func (v *Viewer) focus() protocol.Vector {
	if v.look != nil {
		return *v.look
	}
	if place := v.lane.crowd.places[v.slot]; place != nowhere {
		return place // which, unlike the avatar, is likely in the cache
	}
	return v.own.Position
}

// Meet says that the viewer has been told of the avatar, and where it is.
func (v *Viewer) Meet(a *Avatar) {
	if v.met.add(a.Slot); v.interest != nil {
		v.interest.near.meet(a.Slot)
	}
}

// HasMet reports whether it has.
func (v *Viewer) HasMet(a *Avatar) bool { return v.met.has(a.Slot) }

// Part takes an avatar that has gone, and reports whether the viewer had met it.
func (v *Viewer) Part(a *Avatar) bool {
	met := v.HasMet(a)
	v.met.remove(a.Slot)
	if v.rests.remove(a.Slot); v.interest != nil {
		v.interest.part(a.Slot)
	}
	return met
}

// OweRests notes that the avatars in the slots have stopped, for a viewer that is told so apart from the moves.
func (v *Viewer) OweRests(slots []uint16) {
	for _, slot := range slots {
		if v.met.has(slot) {
			v.rests.add(slot)
		}
	}
}

// TakeRests appends up to so many of the slots that OweRests has noted, of avatars that are still at rest.
func (v *Viewer) TakeRests(slots []uint16, most int) []uint16 {
	end := len(slots) + most
	for w, word := range v.rests {
		for slot := range slotsIn(w, word) {
			if len(slots) == end {
				return slots
			}
			v.rests.remove(slot)
			if a := v.lane.crowd.At(slot); a != nil && a.Resting {
				slots = append(slots, slot)
			}
		}
	}
	return slots
}

// MeetStrangers has the viewer meet up to so many avatars, which it returns: the near ones, and then, if far is set, others by distance.
func (v *Viewer) MeetStrangers(most int, far bool) (strangers []*Avatar) {
	crowd := v.lane.crowd
	meet := func(slot uint16) bool {
		if a := crowd.At(slot); a != nil && slot != v.slot && len(strangers) < most {
			v.Meet(a)
			strangers = append(slices.Grow(strangers, most-len(strangers)), a)
		}
		return len(strangers) < most
	}
	if v.interest != nil {
		for i := range slotsIn(0, v.interest.near.strangers) {
			meet(v.interest.near.slots[i])
		}
	}
	if far {
		v.search.next(crowd, &v.met, v.focus(), meet)
	}
	return strangers
}

// HasMetAll reports whether no avatar is a stranger.
func (v *Viewer) HasMetAll() bool {
	for w, present := range v.lane.crowd.present {
		for slot := range slotsIn(w, present&^v.met.word(w)) {
			if slot != v.slot {
				return false
			}
		}
	}
	return true
}

// Thinned reports whether the viewer gets what Pick returns, in place of whole batches.
func (v *Viewer) Thinned() bool { return v.interest != nil }

// IsNear reports whether what happens at a position is worth its full rate.
func (v *Viewer) IsNear(position protocol.Vector) bool {
	return v.interest == nil || squaredDistance(v.focus(), position) <= max(v.interest.reach, fullTier*fullTier)
}

// TakesWhole reports whether the viewer is to be sent the lane's last batch. If it is blocked, it makes that up later.
func (v *Viewer) TakesWhole(blocked bool, now time.Time) bool {
	if v.interest == nil && (blocked || !v.lane.fits(v.Budget.rate)) {
		v.setInterest(newInterest(v.lane, v.served, now))
		v.Budget.left, v.Budget.filledAt = 0, now.Add(-savings)
	}
	if v.interest == nil {
		v.served = v.lane.batch
	}
	return v.interest == nil
}

// Pick returns the slots, up to about so many, whose poses a thinned viewer is to be sent now. They are valid until the lane's next Pick.
func (v *Viewer) Pick(most int, now time.Time) []uint16 {
	l, i := v.lane, v.interest
	i.others = grown(i.others, len(l.crowd.present))
	p := picking{interest: i, lane: l, met: v.met, own: v.slot, from: v.focus(), slots: l.picked[:0]}
	left := v.Budget.fill(now) - l.cost.PerBatch
	p.most, p.mostNear = min(most, left/l.cost.PerMove), min(most, (left+v.Budget.Rate()/8)/l.cost.PerMove)
	// The margin keeps it from going back and forth. One that cannot catch up still needs its passes.
	if !l.fits(v.Budget.rate*0.8) || i.isBehind(l.longestWait(), now) {
		p.byDistance(int(v.Budget.rate)/l.cost.PerMove, now)
	} else if p.all() {
		v.served = l.batch
		v.setInterest(nil)
	}
	l.picked = p.slots
	return p.slots
}
