package peer

import "github.com/mapweave/mapweave/server/internal/room"

// scenePerRound is about a millisecond of work.
const scenePerRound = 1024

// Round keeps a round short, so that edits and moves get their turn between the parts of many scenes. The zero value starts one.
type Round struct{ sent int }

// Allow counts objects of a scene. If there have been too many, it arranges the next round.
func (r *Round) Allow(objects int, clock *room.Clock) bool {
	if r.sent += objects; r.sent > scenePerRound {
		clock.WakeAt(clock.Now)
		return false
	}
	return true
}
