package mapmodel

import (
	"fmt"
	"maps"
	"slices"

	"github.com/mapweave/mapweave/geometry"
	"github.com/mapweave/mapweave/lock"
	"github.com/mapweave/mapweave/protocol"
)

// Map is one map whose players are all creators, and that has no saved map.
type Map struct {
	scene   Scene
	deleted map[string]bool
	holders map[string]string
	drags   map[string]*protocol.Drag

	user string   // who asks
	idle []string // whose locks may be taken
}

// NewMap returns an empty map.
func NewMap() *Map {
	return &Map{scene: Scene{"": {}}, deleted: map[string]bool{}, holders: map[string]string{}, drags: map[string]*protocol.Drag{}}
}

func (m *Map) clone() *Map {
	c := *m
	c.scene, c.deleted, c.holders = maps.Clone(m.scene), maps.Clone(m.deleted), maps.Clone(m.holders)
	c.drags = maps.Clone(m.drags)
	return &c
}

// Do reports whether the request is accepted, if the model knows. It does not know undo, redo and
// the ids of duplicates: after those, Adopt must say what came of them.
func (m *Map) Do(user string, command protocol.Command, idle []string) (accepted, known bool) {
	switch command.(type) {
	case *protocol.Undo, *protocol.Redo, *protocol.Duplicate:
		return false, false
	}
	next := m.clone()
	next.user, next.idle = user, idle
	if accepted = next.do(command); accepted {
		*m = *next
	}
	return accepted, true
}

// Adopt goes on from the product's state.
func (m *Map) Adopt(objects Scene, locks []lock.Lock, drags []*protocol.Drag) {
	for id := range m.scene {
		m.deleted[id] = true
	}
	m.scene, m.holders, m.drags = objects, map[string]string{}, map[string]*protocol.Drag{}
	for _, held := range locks {
		m.holders[held.Object] = held.User
	}
	for _, frame := range drags {
		m.drags[frame.User] = frame
	}
}

// Shown returns the scene with the open drags applied.
func (m *Map) Shown() Scene {
	c := m.clone()
	for user := range m.drags {
		c.drop(user)
	}
	return c.scene
}

// CompareLocks names a difference between the locks, or two players' locks of which one is inside the other.
func (m *Map) CompareLocks(locks []lock.Lock) error {
	got := map[string]string{}
	for _, held := range locks {
		got[held.Object] = held.User
		if i := slices.IndexFunc(locks, func(l lock.Lock) bool { return l.User != held.User && m.scene.within(l.Object, held.Object) }); i >= 0 {
			return fmt.Errorf("%v is inside %v", locks[i], held)
		}
	}
	if !maps.Equal(got, m.holders) {
		return fmt.Errorf("the locks are %v, not %v", got, m.holders)
	}
	return nil
}

func (m *Map) do(command protocol.Command) bool {
	frame, drags := command.(*protocol.Drag)
	if drop, ok := command.(*protocol.Drop); ok && drop.Cancel || drags && m.drags[m.user] != nil && m.drags[m.user].Number == frame.Number {
		delete(m.drags, m.user)
	}
	m.drop(m.user)
	switch c := command.(type) {
	case *protocol.Drag:
		m.drags[m.user] = c
		return slices.Contains(slices.Collect(maps.Values(m.holders)), m.user)
	case *protocol.Batch:
		return m.batch(c.Changes)
	case *protocol.AssetCreate:
		m.drop(m.holders[c.Object])
		existed := m.live(c.Object)
		m.scene[c.Object] = created(c)
		return !existed
	case *protocol.AssetMove:
		whole := protocol.Change{Object: c.Object, World: true, HasPosition: true, HasRotation: true, Position: c.Position, Rotation: c.Rotation, Scale: c.Scale}
		return m.holders[c.Object] == m.user && m.change(whole)
	case *protocol.AssetDelete:
		defer m.remove(c.Object)
		return m.holders[c.Object] == m.user
	case *protocol.AssetSelect:
		return (m.live(c.Object) || !m.deleted[c.Object]) && m.take([]string{c.Object}, false)
	case *protocol.Select:
		return !slices.ContainsFunc(c.Objects, func(id string) bool { return !m.live(id) }) && m.take(c.Objects, c.Add)
	case *protocol.AssetDeselect:
		defer m.release(m.user, c.Object)
		return m.holders[c.Object] == m.user
	case *protocol.Deselect:
		m.release(m.user, c.Objects...)
	case *protocol.PlayerLeave:
		m.release(m.user)
	}
	return true
}

func (m *Map) live(id string) bool {
	_, live := m.scene[id]
	return live
}

func (m *Map) drop(user string) {
	frame := m.drags[user]
	if frame == nil {
		return
	}
	delete(m.drags, user)
	motion := geometry.Transform{Position: frame.Translation, Rotation: frame.Rotation, Scale: geometry.Identity.Scale}
	if frame.HasScale {
		motion.Scale = frame.Scale
	}
	about := shift(frame.Pivot).times(MatrixOf(motion)).times(shift(frame.Pivot).inverse())
	for id := range m.scene {
		carried := false
		for other, holder := range m.holders {
			carried = carried || holder == user && m.scene.within(m.scene[id].Parent, other)
		}
		if m.holders[id] == user && !carried {
			m.scene.setWorld(id, about.times(m.scene.World(id)))
		}
	}
}

// release frees the objects or, without any, all of the user's.
func (m *Map) release(user string, objects ...string) {
	m.drop(user)
	maps.DeleteFunc(m.holders, func(id, holder string) bool {
		return holder == user && (len(objects) == 0 || slices.Contains(objects, id))
	})
}

func (m *Map) free(id string, subtree bool) bool {
	for other, holder := range m.holders {
		if holder != m.user && (m.scene.within(id, other) || subtree && m.scene.within(other, id)) {
			if !slices.Contains(m.idle, holder) {
				return false
			}
			m.release(holder)
		}
	}
	return true
}

func (m *Map) take(objects []string, add bool) bool {
	if !add {
		m.release(m.user)
	}
	for _, id := range objects {
		if !m.free(id, true) {
			return false
		}
		m.holders[id] = m.user
	}
	return true
}
