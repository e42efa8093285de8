package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/mapweave/mapweave/geometry"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// Batch gathers changes for Client.Apply. They apply in order, all or none, as one undo step, and need no selection.
// The zero value is ready. In its methods, a Scale that is left zero means one.
type Batch struct {
	Label   string
	Changes []protocol.Change

	err error
}

// Create places an object without a parent.
func (b *Batch) Create(id string, o Object) *Batch { return b.CreateIn(id, "", o) }

// CreateIn places an object whose transform is relative to the parent.
func (b *Batch) CreateIn(id, parent string, o Object) *Batch {
	return b.add(placed(protocol.Change{Kind: protocol.ChangeCreate, Object: id, Model: o.model(), HasParent: parent != "", Parent: parent}, o.Transform))
}

// Move gives an object a new transform in the world.
func (b *Batch) Move(id string, to Transform) *Batch {
	return b.add(placed(protocol.Change{Object: id, World: true}, to))
}

// MoveLocal gives an object a new transform within its parent.
func (b *Batch) MoveLocal(id string, to Transform) *Batch {
	return b.add(placed(protocol.Change{Object: id}, to))
}

// SetParent keeps the object's place in the world. An empty parent means none.
func (b *Batch) SetParent(id, parent string) *Batch {
	return b.add(protocol.Change{Object: id, HasParent: true, Parent: parent})
}

// Set stores a value as JSON under a key of the object, or for the empty id, of the map.
func (b *Batch) Set(id, key string, value any) *Batch {
	property, err := propertyOf(key, value)
	b.err = cmp.Or(b.err, err)
	return b.add(protocol.Change{Object: id, Properties: []protocol.Property{property}})
}

// Unset removes a key.
func (b *Batch) Unset(id, key string) *Batch {
	return b.add(protocol.Change{Object: id, Properties: []protocol.Property{{Key: key}}})
}

// Delete deletes an object and its subtree.
func (b *Batch) Delete(id string) *Batch {
	return b.add(protocol.Change{Kind: protocol.ChangeDelete, Object: id})
}

// add joins properties to the change before them, so that an object with its keys counts as one change.
func (b *Batch) add(change protocol.Change) *Batch {
	if n := len(b.Changes); n > 0 && len(change.Properties) > 0 {
		if last := &b.Changes[n-1]; last.Object == change.Object && last.Kind != protocol.ChangeDelete {
			last.Properties = append(last.Properties, change.Properties...)
			return b
		}
	}
	b.Changes = append(b.Changes, change)
	return b
}

func placed(change protocol.Change, at Transform) protocol.Change {
	at.Scale = orOne(at.Scale)
	scene.SetTransform(&change, scene.Transform(at))
	return change
}

func orOne(scale Vector) Vector { return cmp.Or(scale, geometry.Identity.Scale) }

func propertyOf(key string, value any) (protocol.Property, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return protocol.Property{}, fmt.Errorf("the value of %q: %w", key, err)
	}
	return protocol.Property{Key: key, Value: strings.TrimSpace(text.String())}, nil
}

// Apply sends the batch.
func (c *Client) Apply(ctx context.Context, b *Batch) error {
	if b.err != nil {
		return b.err
	}
	return c.Send(ctx, &protocol.Batch{Label: b.Label, Changes: slices.Clone(b.Changes)})
}

// BeginGesture makes one undo step, and one line of history, of this user's edits until EndGesture.
func (c *Client) BeginGesture(ctx context.Context, label string) error {
	return c.Send(ctx, &protocol.GestureBegin{Label: label})
}

// EndGesture ends that step.
func (c *Client) EndGesture(ctx context.Context) error { return c.Send(ctx, &protocol.GestureEnd{}) }
