package journal

import (
	"testing"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/scene"
	"github.com/mapweave/mapweave/store"
)

func TestLateRowsLeaveTreesWhole(t *testing.T) {
	own := state.New()
	for i, object := range []*scene.Object{{ID: "1"}, {ID: "2", Parent: "1"}, {ID: "3"}} {
		object.Created = &scene.Stamp{Seq: uint64(i + 1)}
		own.Scene.Put(object)
	}
	own.Seq = 3
	late := newLateEdits(own)
	for _, text := range []string{"AssetDelete$ann;1;1", "AssetMove$ann;1;2;5/0/0;0/0/0;1/1/1", "AssetDelete$ann;1;3"} {
		late.add(parseLegacy(store.LegacyRow{Text: text}), 1000)
	}
	if id, _ := scene.Target(late.edits[0]); len(late.edits) != 1 || id != "3" || late.overtaken != 2 {
		t.Errorf("kept %v, and left %d", late.edits, late.overtaken)
	}
}
