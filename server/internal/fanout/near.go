package fanout

import (
	"math/bits"
	"slices"
)

// nearList is the avatars that one viewer gets at full rate. It is read at each of the viewer's turns, so it is kept small.
type nearList struct {
	// Bit i is about slots[i].
	owed, strangers uint64
	count           int
	slots           [mostNear + 1]uint16
}

func (n *nearList) all() []uint16 { return n.slots[:n.count] }

func (n *nearList) add(slot uint16, owed, stranger bool) {
	n.slots[n.count] = slot
	n.owed |= uint64(oneIf(owed)) << n.count
	n.strangers |= uint64(oneIf(stranger)) << n.count
	n.count++
}

func (n *nearList) meet(slot uint16) {
	if n.strangers != 0 {
		n.strangers &^= n.bitOf(slot)
	}
}

func (n *nearList) part(slot uint16) {
	bit := n.bitOf(slot)
	n.owed &^= bit
	n.strangers |= bit
}

// bitOf is zero for a slot that is not in the list.
func (n *nearList) bitOf(slot uint16) uint64 {
	if i := slices.Index(n.all(), slot); i >= 0 {
		return 1 << i
	}
	return 0
}

// pick appends up to so many that have moved since a batch, or are owed from before. An introduction brings a stranger's pose.
func (n *nearList) pick(slots []uint16, batches []uint32, since uint32, most int) []uint16 {
	var moved uint64
	for _, slot := range slices.Backward(n.all()) {
		moved = moved<<1 | uint64(oneIf(batches[slot] > since))
	}
	due := (moved | n.owed) &^ n.strangers
	for ; due != 0 && len(slots) < most; due &= due - 1 {
		slots = append(slots, n.slots[bits.TrailingZeros64(due)])
	}
	n.owed = due
	return slots
}
