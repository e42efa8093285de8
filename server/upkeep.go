package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/owner"
	"github.com/mapweave/mapweave/store"
)

const (
	pollCreatorsEvery = 2 * time.Second
	pruneEvery        = 10 * time.Minute
	resumeAtOnce      = 64
)

// resume opens the maps that had players when the last server stopped.
func (s *Server) resume(ctx context.Context) error {
	waited, cancel := s.whileStoreAnswers()
	defer cancel()
	err := s.ensureAlive(waited)
	var owners map[string]string
	if err == nil {
		owners, err = s.store.Claimed(waited)
	}
	if err != nil {
		return fmt.Errorf("cannot read the open maps from the store: %w", err)
	}
	// A lone server that was killed may have had another name, whose leases have yet to run out.
	for patience := time.Now().Add(store.LeaseTTL + heartbeatEvery); s.bus == nil && s.othersOwn(owners) && time.Now().Before(patience); {
		if !sleep(ctx, heartbeatEvery/2) {
			return ctx.Err()
		}
		s.nodes.wake()
	}
	var opening errgroup.Group
	opening.SetLimit(resumeAtOnce)
	hosted := map[string]func(mapID string) bool{}
	for mapID, node := range owners {
		elsewhere := node != s.cfg.NodeName && s.nodes.isLive(node)
		if elsewhere && s.bus != nil && hosted[node] == nil {
			hosted[node] = s.hostedMaps(ctx, node)
		}
		if !elsewhere || s.bus != nil && hosted[node](mapID) {
			opening.Go(func() error {
				s.takeUp(ctx, mapID)
				return ctx.Err()
			})
		}
	}
	return opening.Wait()
}

// takeUp opens a map now, or else when the store is back, since its text clients never join again.
// A map that fails otherwise has logged why, and refuses its joins.
func (s *Server) takeUp(ctx context.Context, mapID string) {
	away := func() bool { return s.health.Trouble(time.Now()) != nil }
	if s.ask(ctx, mapID, func(_ *room, done func(error)) { done(nil) }) == nil || !away() {
		return
	}
	s.tasks.Go(func() {
		for sleep(s.life, heartbeatEvery) {
			if !away() {
				s.takeUp(s.life, mapID)
				return
			}
		}
	})
}

func (s *Server) othersOwn(owners map[string]string) bool {
	for _, node := range owners {
		if node != s.cfg.NodeName && s.nodes.isLive(node) {
			return true
		}
	}
	return false
}

// pollCreators picks up what the map server has written to the lists.
func (s *Server) pollCreators(rooms []*room) {
	if s.cfg.MongoURL == "" {
		return
	}
	ctx, cancel := context.WithTimeout(s.life, journal.AwayAfter)
	defer cancel()
	ids := make([]string, len(rooms))
	for i, r := range rooms {
		ids[i] = r.id
	}
	asked := time.Now()
	lists, err := s.store.Creators(ctx, ids)
	if err != nil {
		return // The heartbeat reports an outage.
	}
	for _, r := range rooms {
		var creators state.Creators
		if list, ok := lists[r.id]; ok {
			creators = state.NewCreators(list)
		}
		r.offer(func() { r.setCreators(creators, asked) })
	}
}

func (r *room) setCreators(creators state.Creators, asked time.Time) {
	same := creators.Equal(r.view.Creators) && (r.owner == nil || creators.Equal(r.owner.Head.Creators))
	if same || asked.Before(r.listChangedAt) || r.owner != nil && r.owner.Granting() {
		return
	}
	r.view.Creators = creators
	for _, s := range r.seated {
		r.tellRights(s)
	}
	if r.owner == nil {
		return
	}
	head := r.owner.Head
	head.Creators = creators.Clone()
	for _, held := range head.Locks.All() {
		if !r.server.rules.IsCreator(head, held.User) {
			deselect := &protocol.AssetDeselect{Header: r.header(held.User), Object: held.Object}
			r.submit(&request{Request: owner.Request{Request: commands.Request{Command: deselect, Operator: true}}})
		}
	}
}

// importLegacy reads the old server's maps before anyone has to wait for that.
func (s *Server) importLegacy() {
	maps, err := s.store.LegacyMaps(s.life)
	for i, mapID := range maps {
		s.opener.Log.Info("importing the old server's maps", "map", mapID, "done", i, "of", len(maps))
		_, failed := s.opener.Import(s.life, mapID)
		if err = errors.Join(err, failed); s.life.Err() != nil {
			break
		}
	}
	if err != nil && s.life.Err() == nil {
		s.log.Warn("some of the old server's maps will be read at their first join instead", "cause", err)
	}
}

func (s *Server) prune() {
	for more := true; more; more = sleep(s.life, pruneEvery) {
		maps, err := s.store.Maps(s.life)
		pruned := 0
		for _, mapID := range maps {
			n := 0
			kept, failed := s.store.Snapshot(s.life, mapID, journal.Now.Seq, time.Now().Add(-s.cfg.Retention).UnixMilli())
			if kept != nil {
				n, failed = s.store.Prune(s.life, mapID, kept.Seq)
			}
			pruned, err = pruned+n, cmp.Or(err, failed)
		}
		if err != nil && s.life.Err() == nil {
			s.log.Warn("cannot prune the history", "cause", err)
		} else if pruned > 0 {
			s.log.Info("pruned the history", "records", pruned)
		}
	}
}
