package node

import (
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/bans"
	"github.com/mapweave/mapweave/server/internal/cluster"
	"github.com/mapweave/mapweave/server/internal/internode"
	"github.com/mapweave/mapweave/server/internal/room"
	"github.com/mapweave/mapweave/server/internal/tasks"
)

// pollBansEvery makes up for a BansChanged that was lost.
const pollBansEvery = 2 * time.Second

var mapMakers = map[string]protocol.Role{"creators": protocol.RoleCreator, "admins": protocol.RoleAdmin, "nobody": commands.RoleNobody}

// newBans returns the list that the rules go by.
func newBans(s *room.Services, rooms *room.Directory) *bans.List {
	list := bans.NewList(s.Store, func() {
		for _, r := range rooms.Rooms() {
			r.Post(r.Roster.EvictBarred)
		}
	}, func() { s.Others.Send(cluster.Everyone, &internode.BansChanged{}) })
	s.Rules.Bans = list.Now
	return list
}

func readBans(s *room.Services, list *bans.List) {
	ctx, cancel := s.WhileStoreAnswers()
	defer cancel()
	if err := list.Refresh(ctx); err != nil && ctx.Err() == nil {
		s.Tally.Log.Error("cannot read the bans from the server", "cause", err)
	}
}

func pollBans(s *room.Services, list *bans.List) {
	for tasks.Sleep(s.Tasks.Life, pollBansEvery) {
		readBans(s, list)
	}
}
