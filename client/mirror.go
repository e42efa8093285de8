package client

import (
	"maps"

	"github.com/mapweave/mapweave/lock"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// mirror folds the server's commands into a Scene.
type mirror struct {
	Scene
	loaded  bool // a whole scene has come
	cleared bool // a MapInit has been seen, so the saved map is gone
	// derived is the Asset messages that the last commands amount to. The session takes them.
	derived []protocol.Command

	// What was known before a rejoin, and has not been named since.
	staleObjects map[string]Object
	staleAvatars map[string]Avatar
	staleLocks   map[string]string
}

func newMirror() mirror { return mirror{Scene: newScene()} }

// apply reports whether the command changed anything. One that is not about the scene always counts.
func (m *mirror) apply(command protocol.Command) (changed bool) {
	by := *command.Head()
	by.Text = ""
	switch c := command.(type) {
	case *protocol.PlayerJoin:
		delete(m.staleAvatars, c.User)
		avatar := m.Avatars[c.User]
		avatar.Nickname = c.Nickname
		return put(m.Avatars, c.User, avatar)
	case *protocol.PlayerMove:
		return put(m.Avatars, c.User, Avatar{m.Avatars[c.User].Nickname, c.Position, c.Rotation})
	case *protocol.PlayerState:
		if m.States[c.User] = m.States[c.User].With(c.Values); m.States[c.User] == nil {
			delete(m.States, c.User)
		}
	case *protocol.PlayerLeave:
		m.hold(by, m.Selection(c.User), false)
		delete(m.drags, c.User)
		delete(m.States, c.User)
		return remove(m.Avatars, c.User)
	case *protocol.AssetCreate, *protocol.AssetMove, *protocol.AssetDelete:
		change, _ := scene.ChangeOf(c)
		return m.edit(by, []protocol.Change{change}, nil, change.Object)
	case *protocol.Batch:
		var dropped []string
		if c.Drop && remove(m.drags, c.User) {
			dropped = m.Selection(c.User)
		}
		m.edit(by, c.Changes, dropped, "")
	case *protocol.Drag:
		m.drags[c.User] = c
		m.show(m.Selection(c.User), nil, by, "")
	case *protocol.AssetSelect:
		return len(m.hold(by, []string{c.Object}, true)) > 0
	case *protocol.AssetDeselect:
		return len(m.hold(by, []string{c.Object}, false)) > 0
	case *protocol.Select:
		m.deriveLocks(by, m.hold(by, c.Objects, true), true)
	case *protocol.Deselect:
		m.deriveLocks(by, m.hold(by, c.Objects, false), false)
	case *protocol.MapInit:
		return m.wipe()
	}
	return true
}

func (m *mirror) wipe() (changed bool) {
	changed = !m.cleared || len(m.Objects)+len(m.Locks)+len(m.Properties("")) > 0
	clear(m.Objects)
	clear(m.Locks)
	clear(m.drags)
	m.tree, m.selections, m.cleared = scene.New(), lock.NewTable(), true
	return changed
}

// hold takes or releases locks for the user, and returns those that were otherwise before.
func (m *mirror) hold(by protocol.Header, objects []string, taken bool) (changed []string) {
	for _, id := range objects {
		if taken {
			delete(m.staleLocks, id)
		}
		if (m.Locks[id] == by.User) == taken {
			continue
		}
		if changed = append(changed, id); taken {
			m.Locks[id] = by.User
			m.selections.Take(lock.Lock{Object: id, User: by.User}, nil)
		} else {
			m.unlock(id)
		}
	}
	if m.drags[by.User] != nil { // a frame has overtaken this, or an outage holds up the drop
		m.show(changed, nil, by, "")
	}
	return changed
}

func (m *mirror) unlock(id string) {
	m.selections.Release(m.Locks[id], id)
	delete(m.Locks, id)
}

func (m *mirror) deriveLocks(by protocol.Header, objects []string, taken bool) {
	for _, id := range objects {
		if taken {
			m.derived = append(m.derived, &protocol.AssetSelect{Header: by, Object: id})
		} else {
			m.derived = append(m.derived, &protocol.AssetDeselect{Header: by, Object: id})
		}
	}
}

// doubt marks the avatars and locks as stale, and the objects too if the server will name them all again.
func (m *mirror) doubt(objects bool) {
	m.staleAvatars, m.staleLocks = maps.Clone(m.Avatars), maps.Clone(m.Locks)
	if objects {
		m.staleObjects = maps.Clone(m.Objects)
	}
}

// sweep returns the commands that the client must have missed, given what is still stale.
func (m *mirror) sweep(time int64) (missed []protocol.Command) {
	by := func(user string) protocol.Header { return protocol.Header{User: user, Time: time} }
	for object, user := range m.staleLocks {
		missed = append(missed, &protocol.AssetDeselect{Header: by(user), Object: object})
	}
	for object := range m.staleObjects {
		missed = append(missed, &protocol.AssetDelete{Header: by(protocol.ServerUser), Object: object})
	}
	m.staleObjects, m.staleLocks = nil, nil
	return missed
}

// sweepAvatars returns the leaves that the client must have missed.
func (m *mirror) sweepAvatars(time int64) (missed []protocol.Command) {
	for user := range m.staleAvatars {
		missed = append(missed, &protocol.PlayerLeave{Header: protocol.Header{User: user, Time: time}})
	}
	m.staleAvatars = nil
	return missed
}

func put[V comparable](m map[string]V, key string, value V) (changed bool) {
	old, had := m[key]
	m[key] = value
	return !had || old != value
}

func remove[V any](m map[string]V, key string) (changed bool) {
	_, had := m[key]
	delete(m, key)
	return had
}
