package operator

import (
	"context"
	"errors"
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/tasks"
	"github.com/mapweave/mapweave/store"
)

const (
	// settleTime lets every node close its room, so that a join after the deletion makes a new map.
	settleTime = 250 * time.Millisecond
	closeCheck = 2 * time.Millisecond
)

// deleteMap first logs the map's end, on which every node closes its room, so that none writes to it again.
func deleteMap(ctx context.Context, maps *access, mapID string, how protocol.AccessAction) error {
	err := maps.command(ctx, mapID, &protocol.AccessEdit{Action: how})
	if err != nil && !errors.Is(err, commands.ErrMapDeleted) && !errors.Is(err, store.ErrDamaged) { // a damaged map has no room
		return err
	}
	if how == protocol.AccessDelete {
		tasks.Sleep(ctx, settleTime)
	}
	for waited := time.Duration(0); waited < settleTime && maps.rooms.IsOpen(mapID); waited += closeCheck {
		tasks.Sleep(ctx, closeCheck)
	}
	if err := maps.store.DeleteDocument(ctx, "", namePrefix+mapID); err != nil {
		return err
	}
	if err := maps.store.DeleteMap(ctx, mapID); err != nil {
		return err
	}
	maps.deleted(mapID)
	return nil
}
