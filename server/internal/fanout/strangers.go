package fanout

import "github.com/mapweave/mapweave/protocol"

const (
	// Strangers are met in rings, each twice as wide as the one before. The last has no edge.
	firstRing = 2 * fullTier
	rings     = 5
	// mostLooks bounds the work of one search, and lets it go through all the rings of a small crowd.
	mostLooks = rings * 260
)

// strangerSearch is how far one viewer has got in meeting the crowd.
type strangerSearch struct{ ring, word int }

// next calls meet for the next strangers, until it returns false.
func (s *strangerSearch) next(c *Crowd, met *slotSet, from protocol.Vector, meet func(slot uint16) (more bool)) {
	for looks, words := 0, (rings-s.ring)*len(c.present); looks < mostLooks && words > 0; words-- {
		reach := float32(int(firstRing) << s.ring)
		for slot := range slotsIn(s.word, c.present[s.word]&^met.word(s.word)) {
			if looks++; (s.ring == rings-1 || squaredDistance(from, c.places[slot]) <= reach*reach) && !meet(slot) {
				return
			}
		}
		if s.word++; s.word == len(c.present) {
			s.word, s.ring = 0, min(s.ring+1, rings-1)
		}
	}
}
