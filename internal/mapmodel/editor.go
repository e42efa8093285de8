package mapmodel

import (
	"math/rand/v2"
	"strconv"

	"github.com/mapweave/mapweave/protocol"
)

// Editor makes random requests, many of which collide or are wrong. It turns things only by right angles, so nothing shears.
type Editor struct {
	Random *rand.Rand
	IDs    int  // it works on the ids below this
	Text   bool // it knows only the commands that have a text form

	drag uint32
}

// Next returns a request by someone who believes that they hold the selection.
func (e *Editor) Next(selection []string) protocol.Command {
	id := e.id()
	if len(selection) > 0 {
		id = selection[e.Random.IntN(len(selection))]
	}
	dice := e.Random.IntN(100)
	if e.Text {
		dice %= 30
	}
	if dice >= 30 && dice < 50 && len(selection) > 0 {
		return e.frame()
	}
	e.drag = 0
	switch {
	case dice < 4:
		return &protocol.AssetCreate{Asset: "chair", Type: "prop", Object: e.id(), Position: e.position(), Rotation: e.rotation(), Scale: e.scale()}
	case dice < 9:
		return &protocol.AssetSelect{Object: e.id()}
	case dice < 17:
		return &protocol.AssetMove{Object: id, Position: e.position(), Rotation: e.rotation(), Scale: e.scale()}
	case dice < 19:
		return &protocol.AssetDelete{Object: id}
	case dice < 21:
		return &protocol.AssetDeselect{Object: id}
	case dice < 27:
		return &protocol.Undo{}
	case dice < 30:
		return &protocol.Redo{}
	case dice < 56:
		return &protocol.Select{Objects: []string{e.id(), e.id(), e.id()}[e.Random.IntN(3):], Add: e.oneIn(3)}
	case dice < 60:
		return &protocol.Deselect{Objects: []string{id}[e.Random.IntN(2):]}
	case dice < 63:
		return &protocol.Drop{Cancel: e.oneIn(3)}
	case dice < 64:
		return &protocol.Duplicate{Offset: e.position()}
	case dice < 66:
		return &protocol.GestureBegin{Label: "gesture"}
	case dice < 69:
		return &protocol.GestureEnd{}
	}
	batch := &protocol.Batch{Label: "batch"}
	for range 1 + e.Random.IntN(3) {
		batch.Changes = append(batch.Changes, e.change())
	}
	return batch
}

func (e *Editor) frame() *protocol.Drag {
	if e.drag == 0 || e.oneIn(10) {
		e.drag = e.Random.Uint32() | 1
	}
	frame := &protocol.Drag{Number: e.drag, Pivot: e.position(), Translation: e.position()}
	if e.oneIn(2) {
		frame.Rotation, frame.HasScale, frame.Scale = e.rotation(), true, e.scale()
	}
	return frame
}

func (e *Editor) change() protocol.Change {
	c := protocol.Change{Object: e.id()}
	dice := e.Random.IntN(20)
	switch {
	case dice == 0:
		return protocol.Change{Properties: e.properties()}
	case dice == 1:
		return protocol.Change{Kind: protocol.ChangeDelete, Object: c.Object}
	case dice < 8:
		c.Kind, c.Model = protocol.ChangeCreate, protocol.Model{Asset: []string{"chair", "lamp"}[dice%2], Type: "prop"}
	}
	if c.HasParent = e.oneIn(2); c.HasParent && !e.oneIn(5) {
		c.Parent = e.id()
	}
	if c.HasPosition = e.oneIn(2); c.HasPosition {
		c.Position, c.World = e.position(), e.oneIn(2)
		if e.oneIn(2) {
			c.HasRotation, c.Rotation, c.HasScale, c.Scale = true, e.rotation(), true, e.scale()
		}
	}
	if e.oneIn(3) {
		c.Properties = e.properties()
	}
	return c
}

func (e *Editor) oneIn(n int) bool { return e.Random.IntN(n) == 0 }

func (e *Editor) id() string { return strconv.Itoa(e.Random.IntN(e.IDs)) }

func (e *Editor) vector(values ...float32) protocol.Vector {
	pick := func() float32 { return values[e.Random.IntN(len(values))] }
	return protocol.Vector{X: pick(), Y: pick(), Z: pick()}
}

func (e *Editor) position() protocol.Vector { return e.vector(-8, -1.5, 0, 1, 2, 20) }
func (e *Editor) rotation() protocol.Vector { return e.vector(0, 0, 90, 180, -90) }
func (e *Editor) scale() protocol.Vector    { return e.vector(1, 1, 1, 1, 2, 0.5, -1) }

func (e *Editor) properties() (changes []protocol.Property) {
	for range 1 + e.Random.IntN(2) {
		values := []string{"", "1", `"nice ;)"`, `{"색":[null,"$"]}`}
		changes = append(changes, protocol.Property{Key: []string{"a", "b", "빛"}[e.Random.IntN(3)], Value: values[e.Random.IntN(len(values))]})
	}
	return changes
}
