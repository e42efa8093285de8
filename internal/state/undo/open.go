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
	index map[string]int // nil while it has one object, as most steps do
	lost  bool           // an edit of it cannot be taken back
	bytes int
}

func (o *openStep) exists() bool { return o.lost || len(o.Forth) > 0 }

// add reports whether the edits changed anything.
func (o *openStep) add(edits []scene.Edit) (changed bool) {
	if !o.exists() {
		o.Forth, o.Back = make([]protocol.Change, 0, len(edits)), make([]protocol.Change, 0, len(edits))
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
	if known || len(o.Forth) == 1 && o.Forth[0].Object == forth.Object {
		o.bytes -= o.sizeAt(at)
		o.Forth[at], o.Back[at] = scene.Merge(o.Forth[at], forth), scene.Merge(back, o.Back[at])
	} else {
		if at = len(o.Forth); at == 1 {
			o.index = make(map[string]int, cap(o.Forth))
			o.index[o.Forth[0].Object] = 0
		}
		if o.Forth, o.Back = append(o.Forth, forth), append(o.Back, back); at > 0 {
			o.index[forth.Object] = at
		}
	}
	o.bytes += o.sizeAt(at)
}

func (o *openStep) sizeAt(i int) int {
	return scene.ChangeSize(&o.Forth[i]) + scene.ChangeSize(&o.Back[i]) + entryOverhead
}

// net leaves out the objects that ended as they began. A drag that is back at its start is no step.
// The result takes over the step's memory.
func (o *openStep) net() (step Step, counts bool) {
	step = Step{Label: o.Label, Forth: o.Forth[:0], Back: o.Back[:0]}
	for i := range o.Forth {
		if differ(&o.Forth[i], &o.Back[i]) {
			step.Forth, step.Back = append(step.Forth, o.Forth[i]), append(step.Back, o.Back[i])
		}
	}
	return step, o.lost || len(step.Forth) > 0
}

func differ(a, b *protocol.Change) bool {
	return (a.Kind == protocol.ChangeDelete) != (b.Kind == protocol.ChangeDelete) || !scene.Same(scene.After(nil, a, nil), scene.After(nil, b, nil))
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
