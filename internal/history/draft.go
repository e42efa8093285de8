package history

import (
	"slices"
	"strings"

	"github.com/mapweave/mapweave/internal/revert"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// draft is a line in the making.
type draft struct {
	part
	changed bool
	drag    uint32 // the number of the drag whose objects are listed
	things  strings.Builder
	edits   []scene.Edit // since takeSteps
	// places has each object's newest edit, or -1. Most lines are one event, and never need it.
	places map[string]int
}

func resume(p part) *draft {
	d := &draft{part: p}
	d.things.WriteString(p.Things)
	return d
}

func (d *draft) add(e *state.Event, s *state.State, action string) int {
	if d.Begin == 0 {
		d.Begin, d.FirstSeq = e.Seq, e.Seq-uint64(e.Part)
	} else if d.places == nil {
		d.findPlaces()
	}
	d.End, d.At = e.Seq, e.At
	// The last frame of a drag shows its result, without whatever else ended it.
	if drop, ok := e.Command.(*protocol.Batch); !ok || !drop.Drop || e.Last() || d.Seq == 0 {
		d.Seq = e.Seq + uint64(max(e.Parts, 1)-1-e.Part)
	}
	edits := e.Edits()
	for _, edit := range edits {
		d.addEdit(edit)
		if action == mixed {
			kindsOf(edit, d.does)
		}
	}
	if drag, ok := e.Command.(*protocol.Drag); ok && d.drag != drag.Number {
		d.drag = drag.Number
		for _, id := range s.Locks.Selection(d.User) {
			d.name(id, s.Scene.Get(id))
		}
	}
	if action != mixed {
		d.does(action)
	}
	d.Count += max(1, len(edits))
	return len(edits)
}

func (d *draft) findPlaces() {
	d.places = map[string]int{}
	for id := range new(d.current()).ids {
		d.places[id] = -1
	}
	for i, edit := range d.edits {
		d.places[edit.After.ID] = i
	}
}

func (d *draft) addEdit(edit scene.Edit) {
	id := edit.After.ID
	// Two updates join up, unless someone else changed the object between them.
	if at, ok := d.places[id]; ok && at >= 0 && d.edits[at].After == edit.Before && edit.Before.Live() && edit.After.Live() {
		d.edits[at].After = edit.After
		return
	}
	if edit.After.Live() {
		d.name(id, edit.After)
	} else {
		d.name(id, edit.Before)
	}
	if d.places != nil {
		d.places[id] = len(d.edits)
	}
	d.edits = append(d.edits, edit)
}

// name lists an object, which is nil if only the map server knows it.
func (d *draft) name(id string, object *scene.Object) {
	if _, named := d.places[id]; named || id == "" {
		return
	}
	if d.places != nil {
		d.places[id] = -1
	}
	asset := ""
	if object != nil {
		asset = object.Asset
	}
	d.things.WriteString(thing(id, asset))
	d.Objects++
}

func (d *draft) does(kind string) {
	if !slices.Contains(d.Kinds, kind) {
		d.Kinds = append(slices.Clip(d.Kinds), kind)
	}
}

func (d *draft) current() part {
	p := d.part
	p.Things = d.things.String()
	if len(p.Kinds) == 1 {
		p.Action = p.Kinds[0]
	} else {
		p.Action = mixed
	}
	return p
}

func (d *draft) takeSteps() (steps revert.Steps) {
	for _, edit := range slices.Backward(d.edits) {
		steps = steps.Append(edit)
	}
	d.changed, d.edits, d.places = false, nil, nil
	return steps
}
