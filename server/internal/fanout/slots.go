package fanout

import (
	"iter"
	"math/bits"
)

const wordBits = 64

// slotSet is a set of slots. The zero value is empty.
type slotSet []uint64

func (s slotSet) word(w int) uint64 {
	if w < len(s) {
		return s[w]
	}
	return 0
}

func (s slotSet) has(slot uint16) bool { return s.word(int(slot/wordBits))>>(slot%wordBits)&1 == 1 }

func (s *slotSet) add(slot uint16) {
	*s = grown(*s, int(slot/wordBits)+1)
	(*s)[slot/wordBits] |= 1 << (slot % wordBits)
}

func (s slotSet) remove(slot uint16) {
	if s.has(slot) {
		s[slot/wordBits] &^= 1 << (slot % wordBits)
	}
}

// slotsIn yields those of one word of a set, in order.
func slotsIn(w int, word uint64) iter.Seq[uint16] {
	return func(yield func(uint16) bool) {
		for ; word != 0 && yield(uint16(w*wordBits+bits.TrailingZeros64(word))); word &= word - 1 {
		}
	}
}

// grown returns the list with at least so many items.
func grown[S ~[]T, T any](list S, items int) S {
	if len(list) >= items {
		return list
	}
	return append(list, make(S, items-len(list))...)
}
