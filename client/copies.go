package client

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/mapweave/mapweave/geometry"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// New ids are far above those that people type, and within the int32 that is all some clients read.
const firstID, idSpan = 1_000_000_000, math.MaxInt32 - 1_000_000_000 + 1

// idMaker counts up from a random start. Two clients then clash only if their runs overlap,
// which is far rarer than two random ids being equal.
type idMaker struct{ last uint64 }

func (m *idMaker) next(p *Predicted) string {
	if m.last == 0 {
		m.last = rand.Uint64N(idSpan)
	}
	for {
		m.last++
		if id := strconv.FormatUint(firstID+m.last%idSpan, 10); p.get(id) == nil {
			return id
		}
	}
}

// NewID returns an id that no object has, and that another client is very unlikely to pick.
func (c *Client) NewID() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.ids.next(&Predicted{durable: c.session.Scene()}) // what is unconfirmed has had its ids from here
}

// Duplicate copies these objects, or without any the selection, with their subtrees, and selects the copies.
func (c *Client) Duplicate(ctx context.Context, offset Vector, ids ...string) error {
	if c.options.NoScene {
		return errNeedsScene
	}
	b := Batch{Label: "Duplicate"}
	var roots []string
	c.Predicted(func(p *Predicted) {
		if len(ids) == 0 {
			ids = p.Selection(p.user)
		}
		copyOf := map[string]string{}
		for _, root := range p.topmost(slices.Compact(slices.Sorted(slices.Values(ids)))) {
			for _, id := range p.subtree(root) {
				o := *p.get(id)
				copyOf[id] = c.ids.next(p)
				if id == root {
					shifted := geometry.Dragged(p.worlds.Of(&o), &protocol.Drag{Translation: offset})
					o.Transform, _ = geometry.Moved(p.worlds.Parent(o.Parent), o.Transform, shifted)
					roots = append(roots, copyOf[id])
				} else {
					o.Parent = copyOf[o.Parent]
				}
				o.ID = copyOf[id]
				change, _ := scene.Diff(nil, &o)
				b.Changes = append(b.Changes, change)
			}
		}
	})
	if len(roots) == 0 {
		return nil
	}
	if err := c.Apply(ctx, &b); err != nil {
		return err
	}
	return c.SetSelection(ctx, roots...)
}
