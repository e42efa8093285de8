package history

import (
	"slices"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

var causeActions = map[state.Cause]string{
	state.ByUndo: "undo", state.ByRedo: "redo", state.ByRestore: "restore", state.ByImport: "import", state.ByRevert: "revert",
}

var accessActions = map[protocol.AccessAction]string{
	protocol.AccessSetRole: "role", protocol.AccessBan: "ban", protocol.AccessUnban: "unban",
	protocol.AccessHandOver: "hand-over", protocol.AccessMakePrivate: "make-private", protocol.AccessMakePublic: "make-public",
}

// wholeMap is the actions whose lines name no one object.
var wholeMap = []string{wipe, "restore", "import", "revert"}

// Describe says who did what, with no action for an event that is no part of a line.
// The action mixed leaves it to the event's edits.
func Describe(e *state.Event) Line {
	line := Line{User: e.User()}
	switch m := e.Command.(type) {
	case *protocol.AssetMove, *protocol.Drag:
		line.Action = move
	case *protocol.MapInit:
		line.Action = wipe
	case *protocol.Batch:
		if line.Action, line.Label = mixed, m.Label; m.Drop {
			line.Action = move
		}
	case *protocol.ManagerEdit:
		if line.Action, line.Object = removeCreator, m.Target; m.Action == state.AddCreator {
			line.Action = addCreator
		}
	case *protocol.AccessEdit:
		line.Action, line.Object, line.Label = accessActions[m.Action], m.Target, m.Reason
		if m.Action == protocol.AccessSetRole {
			line.Label = m.Role.String()
		} else if e.Claim && m.Target == "" {
			line.Action = "" // the map had no owner, and still has none
		}
	default:
		if len(e.Edits()) > 0 {
			line.Action = mixed
		}
	}
	if e.Cause != state.ByPlayer {
		line.User, line.Action = e.Causer, causeActions[e.Cause]
	}
	return line
}

// kindsOf reports each kind of change that an edit makes.
func kindsOf(edit scene.Edit, does func(kind string)) {
	before, after := edit.Before, edit.After
	switch {
	case after.Deleted:
		does(remove)
	case before == nil && after.External():
		does(move)
	case !before.Live() || before.Model != after.Model:
		does(create)
	case before.Parent != after.Parent:
		does(reparent)
	case before.Transform != after.Transform:
		does(move)
	}
	if before.Live() && after.Live() && before.Model == after.Model && !slices.Equal(before.Properties, after.Properties) {
		does(set)
	}
}
