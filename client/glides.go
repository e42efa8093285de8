package client

import (
	"time"

	"github.com/mapweave/mapweave/geometry"
	"github.com/mapweave/mapweave/protocol"
)

// glides smooths the others' avatars and drags. It costs nothing until the first Animate.
type glides struct {
	now     time.Time
	avatars map[string]*Glide
	drags   map[string]*dragGlide
}

type dragGlide struct {
	Glide
	number uint32
}

// Animate sets the moment for which Predicted shows avatars and the others' drags. Call it before
// drawing each frame; if it is never called, they jump to each new value.
func (c *Client) Animate(now time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	g := &c.session.glides
	if g.now = now; g.avatars == nil {
		g.avatars, g.drags = map[string]*Glide{}, map[string]*dragGlide{}
	}
}

func (g *glides) take(now time.Time, command protocol.Command) {
	if g.avatars == nil {
		return
	}
	switch c := command.(type) {
	case *protocol.PlayerJoin, *protocol.PlayerLeave:
		delete(g.avatars, c.Head().User)
		delete(g.drags, c.Head().User)
	case *protocol.PlayerMove:
		if g.avatars[c.User] == nil {
			g.avatars[c.User] = &Glide{}
		}
		g.avatars[c.User].Add(now, c.Time, Transform{Position: c.Position, Rotation: c.Rotation})
	case *protocol.Drag:
		motion := Transform{c.Translation, c.Rotation, geometry.Identity.Scale}
		if c.HasScale {
			motion.Scale = c.Scale
		}
		if open := g.drags[c.User]; open == nil || open.number != c.Number {
			g.drags[c.User] = &dragGlide{number: c.Number}
			g.drags[c.User].Add(now, c.Time, Transform(geometry.Identity))
		}
		g.drags[c.User].Add(now, c.Time, motion)
	}
}

func (g *glides) avatar(user string, newest Avatar) Avatar {
	if glide := g.avatars[user]; glide != nil {
		at := glide.At(g.now)
		newest.Position, newest.Rotation = at.Position, at.Rotation
	}
	return newest
}

func (g *glides) drag(newest *protocol.Drag) *protocol.Drag {
	glide := g.drags[newest.User]
	// A frame that came with a scene has passed the glide by.
	if glide == nil || glide.number != newest.Number || glide.sampled != newest.Time {
		return newest
	}
	return frameOf(newest.Number, newest.Pivot, glide.At(g.now))
}
