package text

import (
	"slices"
	"time"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
	"github.com/mapweave/mapweave/server/internal/peer"
)

// repairWaits is how long after a change it is repeated: early for a lost datagram, and late for a slow model.
var repairWaits = [...]time.Duration{400 * time.Millisecond, 2 * time.Second, 5 * time.Second}

// repairs repeats changes to the Unity client, which acknowledges nothing, and which
// loses the moves and deletes of a model that is still loading. They wait for everything else.
type repairs struct {
	peer   *Peer
	passes [len(repairWaits)]pass
	active bool
	queue  peer.Queue
}

// pass is one of the repeats. It takes each stretch of the log once, a fixed wait after the stretch has ended.
type pass struct {
	stretch
	dueAt   time.Time // zero while there is no stretch
	writing bool
}

// stretch is the objects whose last change is after one position, and not after another.
type stretch struct {
	after, until uint64
	join         bool // it starts at the client's baseline instead
	misread      bool // even objects that never moved may be in the wrong place
}

func (r *repairs) afterReplay(until uint64) { r.start(stretch{until: until, join: true}) }
func (r *repairs) afterMisreading(until uint64) {
	r.start(stretch{until: until, join: true, misread: true})
}

func (r *repairs) start(s stretch) {
	if r.active = r.peer.isUnity(); !r.active {
		return
	}
	for i := range r.passes {
		p := &r.passes[i]
		s.misread = s.misread || p.misread
		p.stretch, p.dueAt = s, r.peer.clock.Now.Add(repairWaits[i])
		r.peer.clock.SweepBy(p.dueAt)
	}
}

// follow starts with what changes after the position.
func (r *repairs) follow(after uint64) {
	r.active = r.peer.isUnity()
	for i := range r.passes {
		r.passes[i].stretch = stretch{until: after}
	}
}

func (r *repairs) owesJoin() bool {
	return slices.ContainsFunc(r.passes[:], func(p pass) bool { return p.join })
}

func (r *repairs) sweep() {
	clock, changed := r.peer.clock, r.peer.audience.sceneSeq
	for i := range r.passes {
		p := &r.passes[i]
		if !r.active || p.writing {
			continue
		}
		if p.dueAt.IsZero() && changed > p.until {
			p.stretch, p.dueAt = stretch{after: p.until, until: changed}, clock.Now.Add(repairWaits[i])
		}
		switch {
		case p.dueAt.IsZero():
		case clock.Now.Before(p.dueAt):
			clock.SweepBy(p.dueAt)
		default:
			p.dueAt, p.writing = time.Time{}, true
			r.queue.AddFeed(&peer.Feed{Scene: true, Next: r.repeat(p.stretch, i == 0, i == len(r.passes)-1), Done: func() {
				if p.writing = false; p.dueAt.IsZero() {
					p.stretch = stretch{until: p.until}
				}
				clock.SweepBy(clock.Now)
			}})
			r.peer.wake()
		}
	}
}

// repeat yields the stretch's messages. It is asked only while the client has been sent everything else.
func (r *repairs) repeat(s stretch, first, last bool) peer.Packets {
	p := r.peer
	from := scene.Since(scene.Mark{Seq: s.after})
	if s.join {
		from = p.loading.baseline()
	}
	from.Clear = scene.Never
	objects, removed := p.view().Scene.Replay(from), ""
	return func() protocol.Packet {
		for command := objects.Next(); command != nil; command = objects.Next() {
			id, _ := scene.Target(command)
			object := p.view().Scene.Get(id)
			if object == nil || max(object.LastChange().Seq, command.Head().Serial) > s.until {
				continue
			}
			switch m := command.(type) {
			case *protocol.AssetDelete:
				// The saved map may have held another model by this id, which was still loading the first time.
				if object.Deleted || s.join && last && p.loading.hasSavedMap() && !p.view().Locks.Holds(p.member.User, id) {
					removed = id
					return m
				}
			case *protocol.AssetCreate:
				if removed == id || first && !s.join {
					return m
				}
				// A client that still had the object has ignored the create, and with it the place.
				if object.Moved.Get().Seq == 0 && (object.Removed != nil || s.misread) {
					return &protocol.AssetMove{Header: p.clock.Header(protocol.ServerUser), Object: id, Position: m.Position, Rotation: m.Rotation, Scale: m.Scale}
				}
			case *protocol.AssetMove:
				// The client ignores its own, though a later one of those may have been lost on the way here.
				if m.User == p.member.User {
					return peer.FromServer(m)
				}
				return m
			}
		}
		return nil
	}
}
