package client

import (
	"context"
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
