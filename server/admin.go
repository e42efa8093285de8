package server

import (
	"context"
	"errors"
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
	"github.com/mapweave/mapweave/store"
)

// What the admin calls return, besides a *commands.Refusal and trouble with the store.
var (
	ErrNoMap    = errors.New("there is no such map")
	ErrNoPlayer = errors.New("the user is not on that map")
	ErrPruned   = journal.ErrPruned
)

// MapStatus is one map. Only an open one has a node and counts.
type MapStatus struct {
	ID, Node         string
	Open             bool
	Players, Objects int
}

// PlayerStatus is one player. Lock is the object that it holds, if any.
type PlayerStatus struct {
	User, Nickname, Address, Protocol, Node, Lock string
}

// Scene is a map's objects at a moment, deleted ones included.
type Scene struct {
	Seq     uint64
	At      int64
	Objects []*scene.Object
}

// Report says what a restore or an import did.
type Report = commands.Report

// Maps returns every stored map, with the load of those that are open on any node.
func (s *Server) Maps(ctx context.Context) ([]MapStatus, error) {
	ids, err := s.options.Store.Maps(ctx)
	if err != nil {
		return nil, err
	}
	open := s.openMaps(ctx)
	statuses := make([]MapStatus, len(ids))
	for i, id := range ids {
		statuses[i] = open[id]
		statuses[i].ID = id
	}
	return statuses, nil
}

// Players returns the map's players on all nodes, in join order.
func (s *Server) Players(ctx context.Context, mapID string) ([]PlayerStatus, error) {
	return readNow(ctx, s, mapID, func(now *state.State) []PlayerStatus {
		players := make([]PlayerStatus, 0, now.PlayerCount())
		for _, p := range now.Players() {
			held := append(now.Locks.Selection(p.Join.User), "")
			players = append(players, PlayerStatus{p.Join.User, p.Join.Nickname, p.Seat.Remote, p.Seat.Protocol, p.Seat.Node, held[0]})
		}
		return players
	})
}

// Kick makes a player leave.
func (s *Server) Kick(ctx context.Context, mapID, user string) error {
	if protocol.CheckUser(user) != nil {
		return ErrNoPlayer
	}
	_, err := s.operate(ctx, mapID, commands.Request{Command: &protocol.PlayerLeave{Header: protocol.Header{User: user, Time: time.Now().UnixMilli()}}})
	if why, refused := errors.AsType[*commands.Refusal](err); refused && why.Code == commands.ErrNotJoined.Code {
		return ErrNoPlayer
	}
	return err
}

// SetCreator adds a user to the map's creators, or removes it.
func (s *Server) SetCreator(ctx context.Context, mapID, user string, creator bool) error {
	edit := &protocol.ManagerEdit{Header: protocol.Header{User: protocol.ServerUser, Time: time.Now().UnixMilli()}, Target: user, Action: state.RemoveCreator}
	if creator {
		edit.Action = state.AddCreator
	}
	if err := edit.Validate(); err != nil {
		return commands.AsRefusal(err)
	}
	_, err := s.operate(ctx, mapID, commands.Request{Command: edit})
	return err
}

// History returns up to limit entries before a log position, or before the end if that is zero.
func (s *Server) History(ctx context.Context, mapID string, before uint64, limit int) (journal.Page, error) {
	if err := s.mustExist(ctx, mapID); err != nil {
		return journal.Page{}, err
	}
	return journal.History(ctx, s.options.Store, mapID, before, max(1, limit))
}

// SceneAt returns the scene as it was at a moment.
func (s *Server) SceneAt(ctx context.Context, mapID string, at journal.Moment) (Scene, error) {
	read := func(then *state.State) Scene { return Scene{then.Seq, then.At, then.Scene.Objects()} }
	if at == journal.Now {
		return readNow(ctx, s, mapID, read)
	}
	if err := s.mustExist(ctx, mapID); err != nil {
		return Scene{}, err
	}
	loaded, err := journal.Load(ctx, s.options.Store, mapID, at)
	if err != nil {
		return Scene{}, err
	}
	return read(loaded.State), nil
}

// Restore makes the scene what it was at a moment, all at once or not at all.
func (s *Server) Restore(ctx context.Context, mapID string, at journal.Moment) (Report, error) {
	then, err := s.SceneAt(ctx, mapID, at)
	if err != nil {
		return Report{}, err
	}
	return s.operate(ctx, mapID, commands.Request{Replacement: &commands.Replacement{Objects: then.Objects, Cause: state.ByRestore}})
}

// Import makes the scene these objects, all at once or not at all. It makes the map if there is none.
func (s *Server) Import(ctx context.Context, mapID string, objects []*scene.Object) (Report, error) {
	checked, err := commands.CheckImport(mapID, objects, nil)
	if err != nil {
		return Report{}, err
	}
	return s.operate(ctx, mapID, commands.Request{Replacement: checked})
}

// readNow reads a map's present state: from its room if this node owns it, and otherwise without opening one.
func readNow[T any](ctx context.Context, s *Server, mapID string, read func(*state.State) T) (none T, err error) {
	result := make(chan T, 1)
	if owned, err := s.readOwned(ctx, mapID, func(now *state.State) { result <- read(now) }); err != nil {
		return none, err
	} else if owned {
		return <-result, nil
	}
	if protocol.CheckID(mapID) != nil {
		return none, ErrNoMap
	}
	loaded, err := s.node.Services.Opener.Follow(ctx, mapID)
	switch {
	case err != nil:
		return none, err
	case loaded.Seq == 0 && !loaded.Creators.Exists():
		return none, ErrNoMap
	}
	return read(loaded.State), nil
}

func (s *Server) mustExist(ctx context.Context, mapID string) error {
	if s.isOpen(mapID) {
		return nil
	}
	if protocol.CheckID(mapID) != nil {
		return ErrNoMap
	}
	lists, err := s.options.Store.Creators(ctx, []string{mapID})
	if err != nil || len(lists) > 0 {
		return err
	}
	// A map that was ever opened keeps its pinned records.
	found := false
	err = s.options.Store.Scan(ctx, mapID, 0, journal.Now.Seq, func(store.Record) error {
		found = true
		return store.ErrStop
	})
	if err == nil && !found {
		if snapshot, err := s.options.Store.Snapshot(ctx, mapID, journal.Now.Seq, journal.Now.At); snapshot != nil || err != nil {
			return err
		}
		return ErrNoMap
	}
	return err
}
