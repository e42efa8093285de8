package client

import (
	"context"

	"github.com/mapweave/mapweave/protocol"
)

// Move moves this user's avatar. It never blocks.
func (c *Client) Move(position, rotation Vector) error {
	return c.Send(context.Background(), &protocol.PlayerMove{Position: position, Rotation: rotation})
}

// LookAt says where the user's camera is, so that in a crowd the avatars near it come most often.
// With nil it is at the user's avatar. Call it at most ten times a second.
func (c *Client) LookAt(position *Vector) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.session.LookAt(position)
	c.flush()
}

// Jump makes this user's avatar jump from where it stands.
func (c *Client) Jump(ctx context.Context, position, rotation Vector) error {
	return c.Send(ctx, &protocol.PlayerJump{HasPose: true, Position: position, Rotation: rotation})
}

// Create places an object. Unity clients can read only an id that is an int32, and can
// click only an object that has Rigidbody set.
func (c *Client) Create(ctx context.Context, id string, o Object) error {
	return c.Send(ctx, &protocol.AssetCreate{
		Object: id, Asset: o.Asset, Type: o.Type, MeshCollider: o.MeshCollider, Rigidbody: o.Rigidbody,
		Position: o.Position, Rotation: o.Rotation, Scale: orOne(o.Scale),
	})
}

// Select takes an object's lock, and releases the one that this user held.
func (c *Client) Select(ctx context.Context, id string) error {
	return c.Send(ctx, &protocol.AssetSelect{Object: id})
}

// Deselect releases an object's lock.
func (c *Client) Deselect(ctx context.Context, id string) error {
	return c.Send(ctx, &protocol.AssetDeselect{Object: id})
}

// MoveObject moves, turns or scales the selected object. Call it on every frame of a drag.
func (c *Client) MoveObject(ctx context.Context, id string, to Transform) error {
	return c.Send(ctx, &protocol.AssetMove{Object: id, Position: to.Position, Rotation: to.Rotation, Scale: orOne(to.Scale)})
}

// Delete deletes the selected object.
func (c *Client) Delete(ctx context.Context, id string) error {
	return c.Send(ctx, &protocol.AssetDelete{Object: id})
}

// Clear deletes every object on the map.
func (c *Client) Clear(ctx context.Context) error { return c.Send(ctx, &protocol.MapInit{}) }

// SetCreator gives or takes a user's right to edit. Only the map's admin may.
func (c *Client) SetCreator(ctx context.Context, user string, creator bool) error {
	action := "Delete"
	if creator {
		action = "Add"
	}
	return c.Send(ctx, &protocol.ManagerEdit{Target: user, Action: action})
}

// Undo takes back this user's last step.
func (c *Client) Undo(ctx context.Context) error { return c.Send(ctx, &protocol.Undo{}) }

// Redo repeats the step that this user last took back.
func (c *Client) Redo(ctx context.Context) error { return c.Send(ctx, &protocol.Redo{}) }
