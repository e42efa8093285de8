package client

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/mapweave/mapweave/protocol"
)

// SetSelection locks these objects, all or none, in place of the selection. Without any it releases everything.
func (c *Client) SetSelection(ctx context.Context, ids ...string) error {
	if len(ids) == 0 {
		return c.Send(ctx, &protocol.Deselect{})
	}
	return c.Send(ctx, &protocol.Select{Objects: slices.Clone(ids)})
}

// AddToSelection locks these objects too, all or none.
func (c *Client) AddToSelection(ctx context.Context, ids ...string) error {
	return c.Send(ctx, &protocol.Select{Objects: slices.Clone(ids), Add: true})
}

// RemoveFromSelection releases these objects.
func (c *Client) RemoveFromSelection(ctx context.Context, ids ...string) error {
	if len(ids) == 0 {
		return nil // which on the wire would mean all
	}
	return c.Send(ctx, &protocol.Deselect{Objects: slices.Clone(ids)})
}

// Drag moves, turns and scales the selection, at a cost that does not depend on its size.
// Any other edit or change of selection by this user drops it, and later frames are then refused.
type Drag struct {
	client *Client
	number uint32
	pivot  Vector
}

// BeginDrag sends nothing yet. The selection turns and scales about the pivot.
func (c *Client) BeginDrag(pivot Vector) *Drag {
	return &Drag{client: c, number: 1 + rand.Uint32N(math.MaxUint32), pivot: pivot}
}

// To gives the whole motion since the drag began, in world space: Position is the translation,
// and a Scale that is left zero means one. Call it on every frame.
func (d *Drag) To(ctx context.Context, motion Transform) error {
	return d.client.Send(ctx, &protocol.Drag{
		Number: d.number, Pivot: d.pivot, Translation: motion.Position, Rotation: motion.Rotation,
		HasScale: motion.Scale != Vector{}, Scale: motion.Scale,
	})
}

// Drop leaves the objects where the last frame put them.
func (d *Drag) Drop(ctx context.Context) error { return d.client.Send(ctx, &protocol.Drop{}) }

// Cancel puts them back.
func (d *Drag) Cancel(ctx context.Context) error {
	return d.client.Send(ctx, &protocol.Drop{Cancel: true})
}
