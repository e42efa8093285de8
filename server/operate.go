package server

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/server/owner"
)

var errReportLost = errors.New("the scene was replaced, but the report was lost as the map changed owner; see its history")

const askNodeTimeout = time.Second

func (s *Server) operate(ctx context.Context, mapID string, asked commands.Request) (Report, error) {
	if asked.Replacement == nil {
		if err := s.mustExist(ctx, mapID); err != nil {
			return Report{}, err
		}
	}
	// The serial keeps a new owner from doing it again, over the edits that have followed.
	asked.Operator, asked.Client, asked.Serial = true, secretID(), 1
	report := make(chan Report, 1)
	err := s.ask(ctx, mapID, func(r *room, done func(error)) {
		r.submit(&request{Request: owner.Request{Request: asked}, resolved: func(answer *owner.Answer) {
			switch {
			case answer.Refusal != nil:
				done(answer.Refusal)
			case answer.Report == nil && asked.Replacement != nil:
				done(errReportLost)
			default:
				report <- *cmp.Or(answer.Report, &Report{})
				done(nil)
			}
		}})
	})
	if err != nil {
		return Report{}, err
	}
	return <-report, nil
}

// ask opens the map's room, runs the call on its goroutine, and waits until that is done.
func (s *Server) ask(ctx context.Context, mapID string, call func(r *room, done func(error))) error {
	var asked *room
	result := make(chan error, 1)
	if why := s.directory.withRoom(mapID, true, func(r *room) {
		asked = r
		r.post(func() { call(r, func(err error) { result <- err }) })
	}); why != nil {
		return why
	}
	select {
	case err := <-result:
		return err
	case <-asked.closed:
		return cmp.Or(asked.fault, errNotServing)
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s *Server) isOpen(mapID string) bool { return s.directory.findRoom(mapID) != nil }

// readOwned reads the map's state on its room's goroutine, if this node owns it.
func (s *Server) readOwned(ctx context.Context, mapID string, read func(*state.State)) (owned bool, err error) {
	if r := s.directory.findRoom(mapID); r == nil || !r.load.owned.Load() {
		return false, nil
	}
	return true, s.ask(ctx, mapID, func(r *room, done func(error)) { read(r.view); done(nil) })
}

// openMaps returns the maps that are open on any node.
func (s *Server) openMaps(ctx context.Context) map[string]MapStatus {
	open := map[string]MapStatus{}
	nodes := []string{s.cfg.NodeName}
	if s.bus != nil {
		nodes = s.nodes.all()
	}
	for _, node := range nodes {
		loads := s.ownedMaps()
		if node != s.cfg.NodeName {
			asking, cancel := context.WithTimeout(ctx, askNodeTimeout)
			loads, _ = s.bus.AskLoads(asking, node) // A node that has just died has no maps open.
			cancel()
		}
		for _, load := range loads {
			open[load.Map] = MapStatus{Node: node, Open: true, Players: int(load.Players), Objects: int(load.Objects)}
		}
	}
	return open
}
