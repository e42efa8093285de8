package client

import (
	"time"

	"github.com/mapweave/mapweave/protocol"
)

// transfer is a scene on its way. It counts only once it is whole.
type transfer struct {
	begin  *protocol.SceneBegin
	frames []protocol.Packet
}

// applyScene takes a whole scene, and reports it as the commands that it amounts to.
func (b *binaryWire) applyScene(now time.Time, t *transfer) {
	by := func(user string, time int64) protocol.Header {
		return protocol.Header{User: user, Time: time, Serial: t.begin.Seq}
	}
	server := by(protocol.ServerUser, now.UnixMilli())
	if t.begin.Wiped {
		b.apply(&protocol.MapInit{Header: server})
	}
	avatars := b.mirror.staleAvatars
	b.mirror.doubt(t.begin.Reset)
	b.mirror.staleAvatars = nil
	for _, frame := range t.frames {
		switch f := frame.(type) {
		case *protocol.SceneObjects:
			for _, id := range f.Deleted {
				b.apply(&protocol.AssetDelete{Header: server, Object: id})
			}
			var stamp int64
			for _, o := range f.Objects {
				if stamp += o.Time; int(o.User) < len(f.Users) && int(o.Model) < len(f.Models) {
					b.place(by(f.Users[o.User], stamp), o.Object, f.Models[o.Model], Transform{o.Position, o.Rotation, scaleOr(o.HasScale, o.Scale)})
				}
			}
		case *protocol.Select:
			for _, id := range f.Objects {
				b.apply(&protocol.AssetSelect{Header: f.Header, Object: id})
			}
		}
	}
	for _, missed := range b.mirror.sweep(server.Time) {
		b.apply(missed)
	}
	b.mirror.staleAvatars = avatars
}

// applyBatch reports a batch as the commands that it amounts to.
func (b *binaryWire) applyBatch(batch *protocol.Batch) {
	for _, c := range batch.Changes {
		to := b.mirror.Objects[c.Object].Transform
		if c.Kind == protocol.ChangeCreate || to == (Transform{}) {
			to = Transform{Scale: scaleOr(false, Vector{})}
		}
		for part, given := range map[*Vector]struct {
			has   bool
			value Vector
		}{&to.Position: {c.HasPosition, c.Position}, &to.Rotation: {c.HasRotation, c.Rotation}, &to.Scale: {c.HasScale, c.Scale}} {
			if given.has {
				*part = given.value
			}
		}
		if c.Kind == protocol.ChangeDelete {
			b.apply(&protocol.AssetDelete{Header: batch.Header, Object: c.Object})
		} else if c.Object != "" {
			b.place(batch.Header, c.Object, c.Model, to)
		}
	}
}

func (b *binaryWire) place(head protocol.Header, id string, model protocol.Model, at Transform) {
	if model.Asset == "" {
		b.apply(&protocol.AssetMove{Header: head, Object: id, Position: at.Position, Rotation: at.Rotation, Scale: at.Scale})
		return
	}
	b.apply(&protocol.AssetCreate{
		Header: head, Object: id, Asset: model.Asset, Type: model.Type, MeshCollider: model.MeshCollider, Rigidbody: model.Rigidbody,
		Position: at.Position, Rotation: at.Rotation, Scale: at.Scale,
	})
}

func scaleOr(given bool, scale Vector) Vector {
	if !given {
		return Vector{X: 1, Y: 1, Z: 1}
	}
	return scale
}
