package journal

import (
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// lateEdits picks, from the old server's edits, those that no later change here has overtaken.
type lateEdits struct {
	own        *scene.Scene
	ownChanged int64
	trial      *state.State       // with the edits applied
	edits      []protocol.Command // nil where a later move has replaced one
	moves      map[string]int     // each object's last move in edits
	overtaken  int
}

func newLateEdits(own *state.State) *lateEdits {
	return &lateEdits{own: own.Scene, ownChanged: lastChange(own.Scene), trial: own.Clone(), moves: map[string]int{}}
}

func (l *lateEdits) add(edit protocol.Command, at int64) {
	if l.isOvertaken(edit, at) {
		l.overtaken++
		return
	}
	if !takesEffect(l.trial.Scene, edit) {
		return
	}
	l.trial.Append(imported(edit), at)
	if _, moves := edit.(*protocol.AssetMove); moves {
		id, _ := scene.Target(edit)
		if earlier, ok := l.moves[id]; ok {
			l.edits[earlier] = nil
		}
		l.moves[id] = len(l.edits)
	}
	l.edits = append(l.edits, edit)
}

// isOvertaken also holds for an object that has been put in a tree, of which the old server knows nothing.
func (l *lateEdits) isOvertaken(edit protocol.Command, at int64) bool {
	if _, wipes := edit.(*protocol.MapInit); wipes {
		return l.ownChanged > at
	}
	id, _ := scene.Target(edit)
	now, own := l.trial.Scene.Get(id), l.own.Get(id)
	inTree := now.Live() && (now.Parent != "" || len(l.trial.Scene.Children(id)) > 0)
	return inTree || own != nil && own.LastChange().At > at
}

func lastChange(objects *scene.Scene) (at int64) {
	for _, object := range objects.Objects() {
		at = max(at, object.LastChange().At)
	}
	return at
}
