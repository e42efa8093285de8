package text

import (
	"sort"

	"github.com/mapweave/mapweave/server/internal/room"
)

// hints offers joiners, in turn, the file server of a player who has loaded the map.
type hints struct {
	last uint64 // the arrival that was offered last
}

func (h *hints) next(joiner *room.Member) string {
	avatars := joiner.Room.Crowd.All()
	first := sort.Search(len(avatars), func(i int) bool { return avatars[i].Arrival > h.last })
	for i := range avatars {
		a := avatars[(first+i)%len(avatars)]
		if n, _ := notesOf(&joiner.Room.View().Player(a.Join.User).Seat); a != joiner.Avatar && n.Peer != "" && n.Progress != owedNothing {
			h.last = a.Arrival
			return n.Peer
		}
	}
	return ""
}
