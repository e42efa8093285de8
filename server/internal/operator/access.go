package operator

import (
	"context"
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/store"
)

// access reaches a map, whether it is open here, elsewhere or not at all.
type access struct {
	store   store.Store
	opener  *journal.Opener
	rooms   Rooms
	deleted func(mapID string)
}

func (a *access) mustExist(ctx context.Context, mapID string) error {
	if protocol.CheckID(mapID) != nil {
		return ErrNoMap
	}
	exists, err := journal.Exists(ctx, a.store, mapID)
	if err == nil && !exists {
		return ErrNoMap
	}
	return err
}

// command has a map that exists carry out a command, which needs no rights.
func (a *access) command(ctx context.Context, mapID string, command protocol.Command) error {
	if err := a.mustExist(ctx, mapID); err != nil {
		return err
	}
	return a.force(ctx, mapID, command)
}

// force is command, but makes the map if there is none. A command without a user is the server's.
func (a *access) force(ctx context.Context, mapID string, command protocol.Command) error {
	head := command.Head()
	if head.Time = time.Now().UnixMilli(); head.User == "" {
		head.User = protocol.ServerUser
	}
	if err := command.Validate(); err != nil {
		return commands.AsRefusal(err)
	}
	_, err := a.rooms.Operate(ctx, mapID, commands.Request{Command: command})
	return err
}

// readNow reads a map's present state: from its room if this node owns it, and otherwise without opening one.
func readNow[T any](ctx context.Context, a *access, mapID string, read func(*state.State) T) (none T, err error) {
	result := make(chan T, 1)
	if owned, err := a.rooms.ReadOwned(ctx, mapID, func(now *state.State) { result <- read(now) }); err != nil {
		return none, err
	} else if owned {
		return <-result, nil
	}
	if protocol.CheckID(mapID) != nil {
		return none, ErrNoMap
	}
	loaded, err := a.opener.Follow(ctx, mapID)
	if err == nil && !loaded.Imported {
		err = a.mustExist(ctx, mapID)
	}
	if err != nil {
		return none, err
	}
	return read(loaded.State), nil
}
