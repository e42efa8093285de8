package node

import (
	"cmp"
	"context"
	"errors"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/server/internal/random"
	"github.com/mapweave/mapweave/server/internal/replica"
	"github.com/mapweave/mapweave/server/internal/room"
)

var errReportLost = errors.New("the scene was replaced, but the report was lost as the map changed owner; see its history")

// Maps is an operator's way into a node's rooms.
type Maps struct {
	services *room.Services
	rooms    *room.Directory
	others   *otherNodes
}

// Operate asks the map's owner, without need of rights. It opens the map if need be.
func (m *Maps) Operate(ctx context.Context, mapID string, asked commands.Request) (commands.Report, error) {
	// The serial keeps a new owner from doing it again, over the edits that have followed.
	if asked.Operator = true; asked.Serial == 0 {
		asked.Client, asked.Serial = random.ID(), 1
	}
	answer, err := ask(ctx, m.rooms, mapID, func(r *room.Room, done func(*replica.Answer)) { r.Submit(asked, replica.OnSettled(done)) })
	switch {
	case err != nil:
		return commands.Report{}, err
	case answer.Refusal != nil:
		return commands.Report{}, answer.Refusal
	case answer.Report == nil && asked.Replacement != nil:
		return commands.Report{}, errReportLost
	}
	return *cmp.Or(answer.Report, &commands.Report{}), nil
}

// IsOpen reports whether the map has a room on this node.
func (m *Maps) IsOpen(mapID string) bool { return m.rooms.Find(mapID) != nil }

// ReadOwned reads the map's state on its room's goroutine, if this node owns it.
func (m *Maps) ReadOwned(ctx context.Context, mapID string, read func(*state.State)) (owned bool, err error) {
	if r := m.rooms.Find(mapID); r == nil || !r.Status().Owned {
		return false, nil
	}
	return ask(ctx, m.rooms, mapID, func(r *room.Room, done func(bool)) {
		read(r.View())
		done(true)
	})
}

// Open returns the maps that are open on any node. One that has just died has none.
func (m *Maps) Open(ctx context.Context) map[string]room.OpenMap {
	open, nodes := map[string]room.OpenMap{}, []string{m.services.Node}
	if m.services.Others != nil {
		nodes = m.services.Leases.Live()
	}
	for _, node := range nodes {
		owned, _ := m.others.ownedMaps(ctx, node)
		for _, o := range owned {
			open[o.Map] = room.OpenMap{Node: node, Players: int(o.Players), Objects: int(o.Objects)}
		}
	}
	return open
}

// Positions returns how far the log goes of each map that this node owns.
func (m *Maps) Positions() map[string]uint64 {
	positions := map[string]uint64{}
	for _, r := range m.rooms.Rooms() {
		if r.Status().Owned {
			positions[r.Map] = r.Position()
		}
	}
	return positions
}

// ask opens the map's room, makes the call on its goroutine, and waits until that is done.
func ask[T any](ctx context.Context, rooms *room.Directory, mapID string, call func(r *room.Room, done func(T))) (result T, err error) {
	var asked *room.Room
	results := make(chan T, 1)
	if why := rooms.With(mapID, func(r *room.Room) {
		asked = r
		r.Post(func() { call(r, func(result T) { results <- result }) })
	}); why != nil {
		return result, why
	}
	return room.Await(ctx, asked, results)
}
