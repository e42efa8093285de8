package undo

import (
	"maps"
	"slices"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// entryOverhead is the memory of two Changes and their place in the index, beside what ChangeSize counts.
const entryOverhead = 256

// openStep is a step that further edits may still join. The zero value is none.
type openStep struct {
	Step
	index map[string]int
	lost  bool // an edit of it cannot be taken back
	bytes int
}

func (o *openStep) exists() bool { return o.lost || len(o.Forth) > 0 }

// add reports whether the edits changed anything.
func (o *openStep) add(edits []scene.Edit) (changed bool) {
	if !o.exists() {
		o.Forth, o.Back, o.index = make([]protocol.Change, 0, len(edits)), make([]protocol.Change, 0, len(edits)), make(map[string]int, len(edits))
	}
	for _, edit := range edits {
		forth, differs := changeOf(edit.Before, edit.After)
		if !differs {
			continue
		}
		changed = true
		if back, possible := reverse(edit); possible && !o.lost {
			o.join(forth, back)
		} else {
			*o = openStep{lost: true}
		}
	}
	return changed
}

func (o *openStep) join(forth, back protocol.Change) {
	at, known := o.index[forth.Object]
	if known {
		o.bytes -= o.sizeAt(at)
		o.Forth[at], o.Back[at] = scene.Merge(o.Forth[at], forth), scene.Merge(back, o.Back[at])
	} else {
		if o.index == nil {
			o.index = map[string]int{}
		}
		at = len(o.Forth)
		o.index[forth.Object], o.Forth, o.Back = at, append(o.Forth, forth), append(o.Back, back)
	}
	o.bytes += o.sizeAt(at)
}

func (o *openStep) sizeAt(i int) int {
	return scene.ChangeSize(&o.Forth[i]) + scene.ChangeSize(&o.Back[i]) + entryOverhead
}

// net leaves out the objects that ended as they began. A drag that is back at its start is no step.
func (o *openStep) net() (step Step, counts bool) {
	step = Step{Label: o.Label, Forth: make([]protocol.Change, 0, len(o.Forth)), Back: make([]protocol.Change, 0, len(o.Back))}
	for i := range o.Forth {
		if !scene.Same(scene.After(nil, &o.Forth[i], &scene.Stamp{}), scene.After(nil, &o.Back[i], &scene.Stamp{})) {
			step.Forth, step.Back = append(step.Forth, o.Forth[i]), append(step.Back, o.Back[i])
		}
	}
	return step, o.lost || len(step.Forth) > 0
}

func (o *openStep) clone() openStep {
	c := *o
	c.Forth, c.Back, c.index = slices.Clone(o.Forth), slices.Clone(o.Back), maps.Clone(o.index)
	return c
}

func reopen(packed Packed) openStep {
	step := packed.unpack()
	o := openStep{Step: Step{Label: step.Label}, lost: len(step.Forth) == 0}
	for i := range step.Forth {
		o.join(step.Forth[i], step.Back[i])
	}
	return o
}
