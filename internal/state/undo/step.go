package undo

import (
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// Step is what one Undo takes back. Forth[i] is what it did to an object, and Back[i] what reverses that.
// Both are empty if only the map server knew how an object was before.
type Step struct {
	Label       string
	Forth, Back []protocol.Change
}

// changeOf names the whole placement if any part of it differs, because the parts mean something only together.
func changeOf(from, to *scene.Object) (change protocol.Change, differs bool) {
	change, differs = scene.Diff(from, to)
	if change.Kind == protocol.ChangeUpdate && scene.Places(&change) {
		change.HasParent, change.Parent = true, to.Parent
		scene.SetTransform(&change, to.Transform)
	}
	return change, differs
}

// reverse returns the change that takes an edit back, if there is one.
func reverse(edit scene.Edit) (back protocol.Change, possible bool) {
	before := edit.Before
	if before == nil && !edit.After.External() {
		return protocol.Change{Object: edit.After.ID, Kind: protocol.ChangeDelete}, true
	}
	if !scene.Reachable(edit.After, before) {
		return back, false
	}
	back, _ = changeOf(edit.After, before)
	return back, true
}

// Size is at least the bytes that a step of these edits takes.
func Size(edits []scene.Edit) (size int) {
	for _, edit := range edits {
		forth, _ := changeOf(edit.Before, edit.After)
		back, _ := reverse(edit)
		size += scene.ChangeSize(&forth) + scene.ChangeSize(&back)
	}
	return size
}

// Packed is a step in a fraction of the memory: for each object, a Batch frame of its two changes.
type Packed []byte

func (s Step) pack() Packed {
	data := make([]byte, 0, 256) // on the stack
	frame := protocol.Batch{Label: s.Label, Changes: make([]protocol.Change, 2)}
	for i := range s.Forth {
		frame.Changes[0], frame.Changes[1] = s.Forth[i], s.Back[i]
		data, frame.Label = frame.AppendFrame(data), ""
	}
	return append(Packed(nil), data...) // without the room for growing
}

// unpack gives an empty step for bytes that pack did not write.
func (p Packed) unpack() (s Step) {
	for rest := []byte(p); len(rest) > 0; {
		var frame protocol.Batch
		_, body, after, err := protocol.NextFrame(rest)
		if err != nil || frame.Decode(body) != nil || len(frame.Changes) != 2 {
			return Step{}
		}
		s.Label += frame.Label
		s.Forth, s.Back, rest = append(s.Forth, frame.Changes[0]), append(s.Back, frame.Changes[1]), after
	}
	return s
}

// packedOverhead is a step's place in its stack, and its frame in a snapshot.
const packedOverhead = 32

func (p Packed) size() int { return len(p) + packedOverhead }

// Pack returns the step that consists of the edits.
func Pack(edits ...scene.Edit) Packed {
	var step openStep
	step.add(edits)
	return step.pack()
}
