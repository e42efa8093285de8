package server

import (
	"slices"

	"github.com/mapweave/mapweave/protocol"
)

// shrink bounds the queue of a player who cannot keep up: changes to the scene and the locks give way to one replay.
func (r *room) shrink(s *session) {
	s.queue = slices.DeleteFunc(s.queue, func(q queued) bool { return q.notice != nil && q.outdated })
	if len(s.queue) <= maxQueue/2 {
		return
	}
	before := len(s.queue)
	since := r.thin(s)
	r.server.counts.resynced.Add(float64(before - len(s.queue)))
	if len(s.queue) <= maxQueue/2 {
		r.catchUpPlayer(s, since, true)
		return
	}
	s.dropQueue()
	if s.isText() {
		r.evict(s, "it fell too far behind")
	} else {
		r.close(s, &protocol.Close{Retry: true, Reason: "the client fell too far behind"})
	}
}

// thin drops what a replay from the returned log position stands in for, and what a player can do without.
// What is left does not grow with any one player's commands, so nobody is removed for another's flood.
func (r *room) thin(s *session) (since uint64) {
	since = r.view.Seq
	var ownRights protocol.Packet // the last change to them
	for _, q := range s.queue {
		if q.notice == nil {
			continue
		}
		if edit, ok := q.packet.(*protocol.ManagerEdit); ok && edit.Target == s.user {
			ownRights = edit
		}
	}
	// The player knows of at most one lock for each user, which that user's first deselect ends.
	released := map[string]bool{}
	unmet := map[string]bool{} // users whose join has been dropped, since they have left again
	s.queue = slices.DeleteFunc(s.queue, func(q queued) bool {
		switch {
		case q.feed != nil && q.feed.catchUp != nil:
			since = min(since, *q.feed.catchUp)
			s.replays--
			return true
		case q.feed != nil:
			// It may name locks or players.
			clear(released)
			clear(unmet)
			return false
		case q.introduces != nil && q.introduces.gone:
			unmet[q.introduces.join.User] = true
			return true
		case q.sceneSeq != 0:
			since = min(since, q.sceneSeq-1)
			return true
		}
		switch m := q.packet.(type) {
		case *protocol.AssetDeselect:
			again := released[m.User]
			released[m.User] = true
			return again
		case *protocol.PlayerLeave:
			defer delete(unmet, m.User)
			return unmet[m.User]
		case *protocol.ManagerEdit:
			return q.packet != ownRights
		case *protocol.AssetSelect, *protocol.PlayerJump, nil: // nil is a refused line
			return true
		}
		return false
	})
	return since
}
