package client

import (
	"iter"
	"maps"
	"slices"

	"github.com/mapweave/mapweave/scene"
)

// Predicted is the scene to draw: the durable one with everyone's drags, and this user's unconfirmed
// edits and selection. It is laid over the live scene, so it costs only as much as those do.
type Predicted struct {
	durable *Scene
	glides  *glides
	user    string

	worlds  *scene.Worlds
	objects map[string]*scene.Object // that differ
	adopted map[string][]string      // by parent; some may have left again
	holders map[string]string        // that differ
}

// Predicted calls read with the predicted scene, which stands still meanwhile. It must not keep
// the scene or call the client. On the text protocol, nothing is predicted.
func (c *Client) Predicted(read func(*Predicted)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	read(c.session.predict())
}

// Object returns an object where it stands in the world.
func (p *Predicted) Object(id string) (o Object, found bool) {
	if stored := p.get(id); id != "" && stored.Live() {
		o = objectOf(stored)
		o.Transform = Transform(p.worlds.Of(stored))
		return o, true
	}
	return o, false
}

// Objects yields them all, in no order.
func (p *Predicted) Objects() iter.Seq2[string, Object] {
	return func(yield func(string, Object) bool) {
		visit := func(id string) bool {
			o, found := p.Object(id)
			return !found || yield(id, o)
		}
		for id := range p.durable.Objects {
			if !visit(id) {
				return
			}
		}
		for id := range p.objects {
			if _, visited := p.durable.Objects[id]; !visited && !visit(id) {
				return
			}
		}
	}
}

// Local returns an object's transform within its parent.
func (p *Predicted) Local(id string) Transform { return Transform(p.live(id).Transform) }

// Parent returns the id of an object's parent, or "".
func (p *Predicted) Parent(id string) string { return p.live(id).Parent }

// Properties returns an object's, or for the empty id the map's own.
func (p *Predicted) Properties(id string) Properties { return p.live(id).Properties }

// Children returns the ids of an object's children, sorted.
func (p *Predicted) Children(id string) []string {
	ids := slices.DeleteFunc(append(p.durable.Children(id), p.adopted[id]...), func(child string) bool { return p.Parent(child) != id })
	slices.Sort(ids)
	return slices.Compact(ids)
}

// Holder returns who has selected this very object, or "".
func (p *Predicted) Holder(id string) string {
	if holder, differs := p.holders[id]; differs {
		return holder
	}
	return p.durable.Locks[id]
}

// Selection returns the objects that the user holds, sorted.
func (p *Predicted) Selection(user string) []string {
	ids := slices.AppendSeq(p.durable.Selection(user), maps.Keys(p.holders))
	slices.Sort(ids)
	return slices.DeleteFunc(slices.Compact(ids), func(id string) bool { return p.Holder(id) != user })
}

// Avatar returns another player, as of the last Animate.
func (p *Predicted) Avatar(user string) (avatar Avatar, found bool) {
	avatar, found = p.durable.Avatars[user]
	return p.glides.avatar(user, avatar), found
}

func (p *Predicted) get(id string) *scene.Object {
	if o, differs := p.objects[id]; differs {
		return o
	}
	return p.durable.tree.Get(id)
}

var nothing scene.Object

func (p *Predicted) live(id string) *scene.Object {
	if o := p.get(id); o.Live() {
		return o
	}
	return &nothing
}

// topmost returns those of the sorted ids that name an object which is not inside another of them.
func (p *Predicted) topmost(ids []string) []string {
	listed := func(id string) bool {
		_, found := slices.BinarySearch(ids, id)
		return found
	}
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool {
		return id == "" || !p.get(id).Live() || slices.ContainsFunc(scene.Ancestors(p.get, id), listed)
	})
}

// subtree returns the object's id and those of its descendants, parents first.
func (p *Predicted) subtree(id string) []string {
	ids := []string{id}
	for i := 0; i < len(ids); i++ {
		ids = append(ids, p.Children(ids[i])...)
	}
	return ids
}
