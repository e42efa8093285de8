package server

import (
	"cmp"
	"context"
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/server/internal/tasks"
)

const pruneEvery = 10 * time.Minute

func (s *Server) operate(ctx context.Context, mapID string, asked commands.Request) (Report, error) {
	if asked.Replacement == nil {
		if err := s.mustExist(ctx, mapID); err != nil {
			return Report{}, err
		}
	}
	return s.node.Maps.Operate(ctx, mapID, asked)
}

func (s *Server) isOpen(mapID string) bool { return s.node.Maps.IsOpen(mapID) }

func (s *Server) readOwned(ctx context.Context, mapID string, read func(*state.State)) (owned bool, err error) {
	return s.node.Maps.ReadOwned(ctx, mapID, read)
}

func (s *Server) openMaps(ctx context.Context) map[string]MapStatus {
	open := map[string]MapStatus{}
	for id, m := range s.node.Maps.Open(ctx) {
		open[id] = MapStatus{Node: m.Node, Open: true, Players: m.Players, Objects: m.Objects}
	}
	return open
}

func (s *Server) prune() {
	life, store, log := s.node.Services.Tasks.Life, s.options.Store, s.node.Services.Tally.Log
	for more := true; more; more = tasks.Sleep(life, pruneEvery) {
		maps, err := store.Maps(life)
		pruned := 0
		for _, mapID := range maps {
			n := 0
			kept, failed := store.Snapshot(life, mapID, journal.Now.Seq, time.Now().Add(-s.options.Config.Retention).UnixMilli())
			if kept != nil {
				n, failed = store.Prune(life, mapID, kept.Seq)
			}
			pruned, err = pruned+n, cmp.Or(err, failed)
		}
		if err != nil && life.Err() == nil {
			log.Warn("cannot prune the history", "cause", err)
		} else if pruned > 0 {
			log.Info("pruned the history", "records", pruned)
		}
	}
}
