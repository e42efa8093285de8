package mapmodel

import (
	"maps"
	"slices"

	"github.com/mapweave/mapweave/geometry"
	"github.com/mapweave/mapweave/protocol"
)

func (m *Map) batch(changes []protocol.Change) bool {
	for _, c := range changes {
		if !m.free(c.Object, c.Kind != protocol.ChangeUpdate || c.HasParent || c.HasPosition) || !m.free(c.Parent, false) {
			return false
		}
	}
	before, holders, deleted := maps.Clone(m.scene), maps.Clone(m.holders), maps.Clone(m.deleted)
	if slices.ContainsFunc(changes, func(c protocol.Change) bool { return !m.change(c) }) {
		return false
	}
	// Only the result counts: what was deleted and made again is still held, and what came and went never was.
	m.holders, m.deleted = holders, deleted
	for id := range before {
		if !m.live(id) {
			m.remove(id)
		}
	}
	return true
}

// change takes either no transform, a position or a whole one.
func (m *Map) change(c protocol.Change) bool {
	id := c.Object
	if m.live(id) == (c.Kind == protocol.ChangeCreate) || !m.live(c.Parent) || m.scene.within(c.Parent, id) {
		return false
	}
	switch c.Kind {
	case protocol.ChangeDelete:
		m.remove(id)
		return true
	case protocol.ChangeCreate:
		m.scene[id] = NewObject(c.Model, "", geometry.Identity, nil)
	}
	world, o := m.scene.World(id), m.scene[id].with(c.Properties)
	if c.HasParent {
		o.Parent = c.Parent
	}
	if m.scene[id] = o; c.HasParent && (c.Kind == protocol.ChangeUpdate || c.World) {
		m.scene.setWorld(id, world)
	}
	if !c.HasPosition {
		return true
	}
	if o = m.scene[id]; !c.World {
		world = o.Local
	}
	if world = world.at(c.Position); c.HasRotation {
		world = MatrixOf(geometry.Transform{Position: c.Position, Rotation: c.Rotation, Scale: c.Scale})
	}
	o.Local = world
	if m.scene[id] = o; c.World {
		m.scene.setWorld(id, world)
	}
	return true
}

func (m *Map) remove(id string) {
	for child, o := range m.scene {
		if o.Parent == id {
			m.remove(child)
		}
	}
	m.deleted[id] = true
	delete(m.scene, id)
	delete(m.holders, id)
}
