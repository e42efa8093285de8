package operator

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
)

// namePrefix is that of the server's documents that hold maps' names, so that one read lists them all.
const namePrefix = "map-name/"

// ErrMapExists refuses to make a map twice.
var ErrMapExists = &commands.Refusal{Code: "map_exists", Reason: "there is already a map with this id"}

// MapStatus is one map. Only an open one has a node and counts.
type MapStatus struct {
	ID, Name, Node   string
	Open             bool
	Players, Objects int
}

// MapInfo is what an operator has said about a map.
type MapInfo struct {
	ID, Name, Owner string
	Private         bool
}

// MapChange gives the parts of a MapInfo that are to be set.
type MapChange struct {
	Name, Owner *string
	Private     *bool
}

// Catalog makes, lists and deletes maps.
type Catalog struct {
	maps   *access
	scenes *Scenes
}

// Maps returns every stored map, with the load of those that are open on any node.
func (c *Catalog) Maps(ctx context.Context) ([]MapStatus, error) {
	ids, err := c.maps.store.Maps(ctx)
	if err != nil {
		return nil, err
	}
	documents, err := c.maps.store.Documents(ctx, "", namePrefix)
	if err != nil {
		return nil, err
	}
	names := map[string]string{}
	for _, document := range documents {
		names[strings.TrimPrefix(document.Key, namePrefix)] = string(document.Value)
	}
	open := c.maps.rooms.Open(ctx)
	statuses := make([]MapStatus, len(ids))
	for i, id := range ids {
		load, isOpen := open[id]
		statuses[i] = MapStatus{id, names[id], load.Node, isOpen, load.Players, load.Objects}
	}
	return statuses, nil
}

// Map returns a map's name, owner and privacy.
func (c *Catalog) Map(ctx context.Context, mapID string) (MapInfo, error) {
	info, err := readNow(ctx, c.maps, mapID, func(now *state.State) MapInfo {
		return MapInfo{ID: mapID, Owner: now.Creators.Admin, Private: now.Access.Private}
	})
	if err != nil {
		return info, err
	}
	name, err := c.maps.store.Document(ctx, "", namePrefix+mapID)
	info.Name = string(name)
	return info, err
}

// CreateMap makes an empty map. Without an owner it has no admin: no player gets it by joining first.
func (c *Catalog) CreateMap(ctx context.Context, mapID string, with MapChange) error {
	if err := protocol.CheckID(mapID); err != nil {
		return commands.AsRefusal(fmt.Errorf("the map id: %w", err))
	}
	if exists, err := journal.Exists(ctx, c.maps.store, mapID); err != nil {
		return err
	} else if exists {
		return ErrMapExists
	}
	with.Owner = cmp.Or(with.Owner, new(""))
	return c.change(ctx, mapID, with)
}

// CopyMap makes a map with another's scene at a moment. Unless told otherwise it has the same owner
// and is as private. It takes neither the history nor other people's roles.
func (c *Catalog) CopyMap(ctx context.Context, from string, at journal.Moment, to string, with MapChange) error {
	original, err := c.Map(ctx, from)
	if err != nil {
		return err
	}
	then, err := c.scenes.SceneAt(ctx, from, at)
	if err != nil {
		return err
	}
	with.Owner, with.Private = cmp.Or(with.Owner, &original.Owner), cmp.Or(with.Private, &original.Private)
	if err := c.CreateMap(ctx, to, with); err != nil {
		return err
	}
	if _, err := c.scenes.ImportScene(ctx, to, then, ""); err != nil {
		return fmt.Errorf("the new map was made, but not filled: %w", err)
	}
	return nil
}

// ChangeMap names a map, hands it over, or opens or shuts it to the public. An earlier owner stays a creator.
func (c *Catalog) ChangeMap(ctx context.Context, mapID string, change MapChange) error {
	if err := c.maps.mustExist(ctx, mapID); err != nil {
		return err
	}
	return c.change(ctx, mapID, change)
}

func (c *Catalog) change(ctx context.Context, mapID string, change MapChange) (err error) {
	if change.Name != nil && *change.Name != "" {
		err = checkName(*change.Name)
	}
	if err == nil && change.Owner != nil {
		err = c.maps.force(ctx, mapID, &protocol.AccessEdit{Action: protocol.AccessHandOver, Target: *change.Owner})
	}
	if err == nil && change.Private != nil {
		edit := &protocol.AccessEdit{Action: protocol.AccessMakePublic}
		if *change.Private {
			edit.Action = protocol.AccessMakePrivate
		}
		err = c.maps.force(ctx, mapID, edit)
	}
	switch {
	case err != nil || change.Name == nil:
		return err
	case *change.Name == "":
		return c.maps.store.DeleteDocument(ctx, "", namePrefix+mapID)
	}
	return c.maps.store.PutDocument(ctx, "", namePrefix+mapID, []byte(*change.Name))
}

// DeleteMap ends the map's sessions and removes all that is stored of it. After an error, call it again.
func (c *Catalog) DeleteMap(ctx context.Context, mapID string) error {
	return deleteMap(ctx, c.maps, mapID, protocol.AccessDelete)
}
