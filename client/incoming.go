package client

import (
	"errors"
	"maps"
	"slices"

	"github.com/mapweave/mapweave/geometry"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

var errTables = errors.New("an object of the scene points beyond its frame's tables")

// incomingScene gathers the frames from a SceneBegin on, since nobody may see a part of them.
type incomingScene struct {
	begin   *protocol.SceneBegin
	objects []*scene.Object
	locks   map[string]protocol.Header
	drags   map[string]*protocol.Drag
	err     error
}

func newIncomingScene(begin *protocol.SceneBegin) *incomingScene {
	return &incomingScene{begin: begin, locks: map[string]protocol.Header{}, drags: map[string]*protocol.Drag{}}
}

// take reports whether the packet is part of the scene.
func (in *incomingScene) take(packet protocol.Packet) bool {
	switch p := packet.(type) {
	case *protocol.SceneObjects:
		in.unpack(p)
	case *protocol.Select:
		for _, id := range p.Objects {
			in.locks[id] = p.Header
		}
	case *protocol.Drag:
		in.drags[p.User] = p
	default:
		return false
	}
	return true
}

func (in *incomingScene) unpack(frame *protocol.SceneObjects) {
	by := scene.Stamp{Seq: in.begin.Seq}
	for i := range frame.Objects {
		o := &frame.Objects[i]
		if int(o.User) >= len(frame.Users) || int(o.Model) >= len(frame.Models) {
			in.err = errTables
			return
		}
		if by.User, by.Time = frame.Users[o.User], by.Time+o.Time; !o.HasScale {
			o.Scale = geometry.Identity.Scale
		}
		at := scene.Transform{Position: o.Position, Rotation: o.Rotation, Scale: o.Scale}
		in.objects = append(in.objects, &scene.Object{
			ID: o.Object, Model: frame.Models[o.Model], Transform: at, Parent: o.Parent, Properties: scene.Properties(nil).With(o.Properties), Created: new(by),
		})
	}
	for _, id := range frame.Deleted {
		in.objects = append(in.objects, in.gone(id))
	}
}

func (in *incomingScene) gone(id string) *scene.Object {
	return &scene.Object{ID: id, Deleted: true, Removed: &scene.Stamp{Seq: in.begin.Seq}}
}

// applyTo changes the mirror all at once. To one that had a scene before, it returns the differences as a batch.
func (in *incomingScene) applyTo(m *mirror, by protocol.Header) *protocol.Batch {
	again := m.loaded
	m.loaded = true
	if in.begin.Wiped && m.wipe() {
		m.derived = append(m.derived, &protocol.MapInit{Header: by})
	}
	objects := append(in.objects, &scene.Object{Properties: scene.Properties(nil).With(in.begin.Properties)})
	if in.begin.Reset && len(m.Objects) > 0 {
		objects = append(objects, in.unnamed(m)...)
	}
	// Whatever was or is dragged may be seen elsewhere now.
	var ids []string
	for user := range m.drags {
		ids = append(ids, m.Selection(user)...)
	}
	clear(m.drags)
	differences, unknown := &protocol.Batch{Header: by}, map[string]bool{}
	var named []string
	for _, o := range objects {
		before := m.tree.Get(o.ID)
		if before == nil && o.Deleted {
			unknown[o.ID] = true
		}
		if again {
			if change, differs := scene.Diff(before, o); differs {
				differences.Changes = append(differences.Changes, change)
			}
		}
		if m.store(o); o.ID != "" {
			named = append(named, o.ID)
		}
	}
	lockMessages := in.replaceLocks(m, by)
	for user, frame := range in.drags {
		m.drags[user], ids = frame, append(ids, m.Selection(user)...)
	}
	m.show(append(named, ids...), unknown, by, "")
	m.derived = append(m.derived, lockMessages...)
	return differences
}

// unnamed returns the deletions of the mirror's objects that the scene does not have, children first.
func (in *incomingScene) unnamed(m *mirror) (gone []*scene.Object) {
	named := make(map[string]bool, len(in.objects))
	for _, o := range in.objects {
		named[o.ID] = true
	}
	for _, o := range slices.Backward(m.tree.Tree()) {
		if !named[o.ID] {
			gone = append(gone, in.gone(o.ID))
		}
	}
	return gone
}

func (in *incomingScene) replaceLocks(m *mirror, by protocol.Header) (messages []protocol.Command) {
	for _, held := range m.selections.All() {
		if by.User = held.User; in.locks[held.Object].User != held.User {
			m.unlock(held.Object)
			messages = append(messages, &protocol.AssetDeselect{Header: by, Object: held.Object})
		}
	}
	for _, id := range slices.Sorted(maps.Keys(in.locks)) {
		if len(m.hold(in.locks[id], []string{id}, true)) > 0 {
			messages = append(messages, &protocol.AssetSelect{Header: in.locks[id], Object: id})
		}
	}
	return messages
}
