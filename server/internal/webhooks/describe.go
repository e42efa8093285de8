package webhooks

import (
	"cmp"
	"slices"

	"github.com/mapweave/mapweave/internal/history"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// The types of message.
const (
	playerJoined  = "player.joined"
	playerLeft    = "player.left"
	mapEdited     = "map.edited"
	mapCreated    = "map.created"
	mapCleared    = "map.cleared"
	mapReplaced   = "map.replaced"
	accessChanged = "map.access_changed"
	mapDeleted    = "map.deleted"
	mapGap        = "map.gap"
)

// describe returns nil for an event that is not reported. It needs no state, so following a map costs no copy of it.
func describe(e *state.Event) *news {
	n := &news{position: positionOf(e), details: details{User: cmp.Or(e.Causer, e.User())}}
	line := history.Describe(e)
	if e.Cause != state.ByPlayer {
		n.details.Cause = line.Action
	}
	switch m := e.Command.(type) {
	case *protocol.PlayerJoin:
		n.kind, n.details.Nickname = playerJoined, m.Nickname
	case *protocol.PlayerLeave:
		n.kind = playerLeft
	case *protocol.MapInit:
		n.kind = mapCleared
	case *protocol.ManagerEdit, *protocol.AccessEdit:
		if line.Action == "" {
			return nil
		}
		n.kind, n.details.Action, n.details.Target = accessChanged, line.Action, line.Object
		if edit, ok := m.(*protocol.AccessEdit); ok && edit.Action == protocol.AccessSetRole {
			n.details.Role = edit.Role.String()
		} else if ok {
			n.details.Until, n.details.Reason = edit.Until, edit.Reason
		}
	default:
		return describeEdit(e, n, line.Label)
	}
	return n
}

func describeEdit(e *state.Event, n *news, label string) *news {
	if e.Bulk() {
		if n.kind = mapReplaced; e.More {
			return nil
		}
		return n
	}
	// A drag also names the objects that have ended where they began.
	n.changes = slices.DeleteFunc(slices.Clone(e.ResolvedChanges()), func(c protocol.Change) bool {
		return c.Kind == protocol.ChangeUpdate && !scene.Places(&c) && len(c.Properties) == 0
	})
	if n.kind, n.details.Label = mapEdited, label; len(n.changes) == 0 {
		return nil
	}
	return n
}
