package node

import (
	"context"
	"errors"
	"time"

	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/server/internal/room"
	"github.com/mapweave/mapweave/server/internal/tasks"
)

// This file takes in what other programs have written to a shared database.

const pollCreatorsEvery = 2 * time.Second

// pollCreators picks up the map server's changes to the lists of open maps.
func pollCreators(s *room.Services, directory *room.Directory) {
	for tasks.Sleep(s.Tasks.Life, pollCreatorsEvery) {
		rooms := directory.Rooms()
		ids := make([]string, len(rooms))
		for i, r := range rooms {
			ids[i] = r.Map
		}
		ctx, cancel := context.WithTimeout(s.Tasks.Life, journal.AwayAfter)
		asked := time.Now()
		lists, err := s.Store.Creators(ctx, ids)
		if cancel(); err != nil {
			continue // The heartbeat reports an outage.
		}
		for _, r := range rooms {
			var creators state.Creators
			if list, ok := lists[r.Map]; ok {
				creators = state.NewCreators(list)
			}
			r.Offer(func() { r.SetCreators(creators, asked) })
		}
	}
}

// importLegacy reads the old server's maps before anyone has to wait for that.
func importLegacy(s *room.Services) {
	life := s.Tasks.Life
	maps, err := s.Store.LegacyMaps(life)
	for i, mapID := range maps {
		s.Opener.Log.Info("importing the old server's maps", "map", mapID, "done", i, "of", len(maps))
		err = errors.Join(err, tasks.Catch(func() error {
			_, err := s.Opener.Import(life, mapID)
			return err
		}))
		if life.Err() != nil {
			return
		}
	}
	if err != nil && life.Err() == nil {
		s.Tally.Log.Warn("some of the old server's maps will be read at their first join instead", "cause", err)
	}
}
