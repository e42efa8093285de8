package client

import (
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// edit applies resolved changes whole, and shows those objects and the others that are named.
// It reports whether the object that the command itself names has changed; that one gets no derived message.
func (m *mirror) edit(by protocol.Header, changes []protocol.Change, others []string, named string) (changed bool) {
	ids, unknown := make([]string, 0, len(changes)+len(others)), map[string]bool{}
	for i := range changes {
		change, before := &changes[i], m.tree.Get(changes[i].Object)
		if before == nil && change.Kind == protocol.ChangeDelete {
			unknown[change.Object] = true
		}
		if !before.Live() {
			before = nil // a text client hears of a saved map's object only by its move
		}
		m.store(scene.After(before, change, &scene.Stamp{User: by.User, Time: by.Time, Seq: by.Serial}))
		if change.Kind != protocol.ChangeUpdate || scene.Places(change) {
			ids = append(ids, change.Object)
		}
	}
	return m.show(append(ids, others...), unknown, by, named)
}

func (m *mirror) store(o *scene.Object) {
	m.tree.Put(o)
	if delete(m.staleObjects, o.ID); o.Deleted {
		m.unlock(o.ID)
	}
}

// show brings Objects up to date for these ids and their descendants, and derives the messages that say so.
// The deletion of an id that was unknown counts, as the saved map may hold it.
func (m *mirror) show(ids []string, unknown map[string]bool, by protocol.Header, named string) (namedChanged bool) {
	picture := m.picture()
	for _, id := range m.tree.WithDescendants(ids) {
		edit := scene.Edit{After: picture.Flat(id)}
		if edit.After == nil {
			continue
		}
		old, had := m.Objects[id]
		changed := had || unknown[id]
		if edit.After.Deleted {
			delete(m.Objects, id)
		} else {
			now := objectOf(edit.After)
			m.Objects[id], changed = now, !had || now != old
		}
		if id == named {
			// Only a frame that has overtaken the command puts the object elsewhere than it says.
			namedChanged, changed = changed, picture.Get(id) != m.tree.Get(id)
			old, had = objectOf(edit.After), true
		}
		if changed {
			if had {
				edit.Before = &scene.Object{Model: old.model()}
			}
			m.derived = append(m.derived, edit.Messages(authorOf(edit, by))...)
		}
	}
	return namedChanged
}

// authorOf names a new object's creator, who in a scene's frames is not whoever sends them.
func authorOf(edit scene.Edit, by protocol.Header) protocol.Header {
	if created := edit.After.Created; edit.Before == nil && edit.After.Live() && created.User != "" {
		by.User, by.Time = created.User, created.Time
	}
	return by
}

// hasNewer reports whether the command is a frame of a motion that has come further already.
func (m *mirror) hasNewer(command protocol.Command) bool {
	switch c := command.(type) {
	case *protocol.AssetMove:
		o := m.tree.Get(c.Object)
		return o != nil && c.Serial <= o.LastPlaced().Seq
	case *protocol.Drag:
		return m.drags[c.User] != nil && c.Serial <= m.drags[c.User].Serial
	}
	return false
}

// canTakeEarly reports whether the command is a frame that makes sense before the events that it may have overtaken.
func (m *mirror) canTakeEarly(command protocol.Command) bool {
	switch c := command.(type) {
	case *protocol.AssetMove:
		o := m.tree.Get(c.Object)
		return o.Live() && o.Parent == "" && !m.hasNewer(c)
	case *protocol.Drag:
		open := m.drags[c.User]
		return open == nil || open.Number == c.Number && !m.hasNewer(c)
	}
	return false
}
