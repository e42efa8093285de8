package client

import (
	"maps"

	"github.com/mapweave/mapweave/protocol"
)

// Vector is a position, a rotation in degrees, or a scale.
type Vector = protocol.Vector

// Transform places an object.
type Transform struct{ Position, Rotation, Scale Vector }

// Object is a thing on the map. An empty Asset means that only the map server's saved map
// says what it is, and that it has moved since.
type Object struct {
	Asset, Type             string
	MeshCollider, Rigidbody bool
	Transform
}

// Avatar is another player.
type Avatar struct {
	Nickname           string
	Position, Rotation Vector
}

// Scene is the map as the server has told it.
type Scene struct {
	Objects map[string]Object // by id
	Avatars map[string]Avatar // by user
	Locks   map[string]string // the holder, by object
	Rights  protocol.Rights   // the text protocol does not tell them
}

// Clone returns a copy that later changes leave alone.
func (s *Scene) Clone() Scene {
	return Scene{maps.Clone(s.Objects), maps.Clone(s.Avatars), maps.Clone(s.Locks), s.Rights}
}

// mirror folds the server's commands into a Scene.
type mirror struct {
	Scene
	versions map[string]uint64 // of every object since the last MapInit, deleted ones included
	held     map[string]string // the object, by holder
	cleared  bool              // a MapInit has been seen, so the saved map is gone

	// What was known before a rejoin, and has not been named since.
	staleObjects map[string]Object
	staleAvatars map[string]Avatar
	staleLocks   map[string]string
}

func newMirror() mirror {
	return mirror{
		Scene:    Scene{Objects: map[string]Object{}, Avatars: map[string]Avatar{}, Locks: map[string]string{}},
		versions: map[string]uint64{},
		held:     map[string]string{},
	}
}

// apply reports whether the command changed anything. One that is not about the scene always counts.
func (m *mirror) apply(command protocol.Command) (changed bool) {
	switch c := command.(type) {
	case *protocol.PlayerJoin:
		delete(m.staleAvatars, c.User)
		avatar := m.Avatars[c.User]
		avatar.Nickname = c.Nickname
		return put(m.Avatars, c.User, avatar)
	case *protocol.PlayerMove:
		return put(m.Avatars, c.User, Avatar{m.Avatars[c.User].Nickname, c.Position, c.Rotation})
	case *protocol.PlayerLeave:
		m.release(c.User)
		return remove(m.Avatars, c.User)
	case *protocol.AssetCreate:
		return m.place(c.Object, c.Serial, Object{c.Asset, c.Type, c.MeshCollider, c.Rigidbody, Transform{c.Position, c.Rotation, c.Scale}})
	case *protocol.AssetMove:
		object := m.Objects[c.Object]
		object.Transform = Transform{c.Position, c.Rotation, c.Scale}
		return m.place(c.Object, c.Serial, object)
	case *protocol.AssetDelete:
		_, known := m.versions[c.Object]
		m.versions[c.Object] = c.Serial
		m.release(m.Locks[c.Object])
		return remove(m.Objects, c.Object) || !known // the saved map may hold an unknown one
	case *protocol.AssetSelect:
		return m.lock(c.Object, c.User)
	case *protocol.AssetDeselect:
		return m.Locks[c.Object] == c.User && m.release(c.User)
	case *protocol.MapInit:
		changed = !m.cleared || len(m.Objects)+len(m.Locks) > 0
		clear(m.Objects)
		clear(m.versions)
		clear(m.Locks)
		clear(m.held)
		m.cleared = true
		return changed
	}
	return true
}

func (m *mirror) place(id string, version uint64, object Object) bool {
	delete(m.staleObjects, id)
	m.versions[id] = version
	return put(m.Objects, id, object)
}

func (m *mirror) lock(object, user string) bool {
	delete(m.staleLocks, object)
	if m.Locks[object] == user {
		return false
	}
	m.release(user)
	m.release(m.Locks[object])
	m.Locks[object], m.held[user] = user, object
	return true
}

func (m *mirror) release(user string) bool {
	delete(m.Locks, m.held[user])
	return remove(m.held, user)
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
	for user := range m.staleAvatars {
		missed = append(missed, &protocol.PlayerLeave{Header: by(user)})
	}
	for object := range m.staleObjects {
		missed = append(missed, &protocol.AssetDelete{Header: by(protocol.ServerUser), Object: object})
	}
	m.staleObjects, m.staleAvatars, m.staleLocks = nil, nil, nil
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
