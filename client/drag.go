package client

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"time"

	"github.com/mapweave/mapweave/geometry"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

var errNeedsScene = errors.New("this needs the binary protocol, and a client that keeps its scene")

// Drag moves, turns and scales the objects that were selected when it began, at a cost on the wire that does not
// depend on their number. Any other edit or change of selection by this user drops it, and it then does nothing.
type Drag struct {
	client *Client
	drag   *ownDrag
}

// BeginDrag sends nothing yet. The selection turns and scales about the pivot.
func (c *Client) BeginDrag(pivot Vector) *Drag {
	c.mu.Lock()
	defer c.mu.Unlock()
	s := c.session
	s.drags.end(time.Now(), false)
	p := s.predict()
	selection := p.Selection(p.user)
	s.drags.open = &ownDrag{number: 1 + rand.Uint32N(math.MaxUint32), pivot: pivot, selection: selection, starts: p.startsOf(selection)}
	c.flush()
	return &Drag{c, s.drags.open}
}

// To gives the whole motion since the drag began, in world space: Position is the translation,
// and a Scale that is left zero means one. Call it on every frame.
func (d *Drag) To(_ context.Context, motion Transform) error {
	frame := frameOf(d.drag.number, d.drag.pivot, motion)
	return d.whileOpen(func(s *Session, now time.Time) error {
		if err := s.stamp(now, frame).Validate(); err != nil || len(d.drag.starts) == 0 {
			return err
		}
		d.drag.frame, d.drag.unsent = frame, true
		return nil
	})
}

// Drop leaves the objects where the last frame put them.
func (d *Drag) Drop(context.Context) error { return d.end(false) }

// Cancel puts them back.
func (d *Drag) Cancel(context.Context) error { return d.end(true) }

func (d *Drag) end(cancel bool) error {
	return d.whileOpen(func(s *Session, now time.Time) error {
		s.drags.end(now, cancel)
		return nil
	})
}

func (d *Drag) whileOpen(act func(*Session, time.Time) error) error {
	c := d.client
	c.mu.Lock()
	defer c.mu.Unlock()
	switch s := c.session; {
	case s.state == Ended:
		return s.err
	case s.options.NoScene || s.options.Protocol == Text:
		return errNeedsScene
	case s.drags.open != d.drag:
		return nil
	}
	defer c.flush()
	return act(c.session, time.Now())
}

func frameOf(number uint32, pivot Vector, motion Transform) *protocol.Drag {
	scales := motion.Scale != Vector{} && motion.Scale != geometry.Identity.Scale
	return &protocol.Drag{Number: number, Pivot: pivot, Translation: motion.Position, Rotation: motion.Rotation, HasScale: scales, Scale: motion.Scale}
}

// starts is where the objects that a drag moves stood in the world before it.
type starts []start

type start struct {
	id    string
	world scene.Transform
}

func (p *Predicted) startsOf(selection []string) (all starts) {
	for _, id := range p.topmost(selection) {
		all = append(all, start{id, p.worlds.Of(p.get(id))})
	}
	return all
}

// moves returns the batch that does what the frame does.
func (s starts) moves(frame *protocol.Drag) *protocol.Batch {
	changes := make([]protocol.Change, len(s))
	for i, start := range s {
		changes[i].Object, changes[i].World = start.id, true
		scene.SetTransform(&changes[i], geometry.Dragged(start.world, frame))
	}
	return &protocol.Batch{Changes: changes}
}
