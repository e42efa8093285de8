package text

import (
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
	"github.com/mapweave/mapweave/server/internal/peer"
)

// loading brings one client's scene up to the server's.
type loading struct {
	peer *Peer
	save *saveTime // nil without a map server

	asked     bool // its MapReady awaits the owner's answer
	answering bool // the replay is in its queue
	loaded    bool // it has been sent a whole replay
	sentAny   bool // it has been sent some object's numbers
}

// baseline is what the client has before its replay.
func (l *loading) baseline() scene.Baseline {
	switch settings := &l.peer.audience.config; {
	case l.save != nil && !l.save.at.IsZero():
		from := scene.Since(scene.Mark{At: l.save.at.Add(-settings.SaveOverlap).UnixMilli()})
		from.Clear.At = l.save.at.UnixMilli()
		return from
	case !l.hasSavedMap():
		joined := scene.Mark{Seq: l.peer.member.JoinSeq}
		return scene.Baseline{Deletes: joined, Clear: joined}
	}
	return scene.Baseline{}
}

func (l *loading) hasSavedMap() bool {
	return l.peer.audience.config.MapServerURL != "" || !l.peer.view().MadeHere
}

// whenSaveTimeIsKnown returns a Feed's Ready, which calls begin once.
func (l *loading) whenSaveTimeIsKnown(begin func()) func() bool {
	begun := false
	return func() bool {
		if !begun && (l.save == nil || l.save.answered) {
			begun = true
			begin()
		}
		return begun
	}
}

// replay answers a MapReady.
func (l *loading) replay(ready protocol.Command) {
	if l.asked = false; l.answering {
		return
	}
	l.answering = true
	p := l.peer
	objects, until := p.view().Scene.Replay(scene.Baseline{}), p.view().Seq
	p.enqueueFeed(&peer.Feed{
		Scene: true, Next: peer.Chain(packetsOf(objects), p.locks.towards(p.view(), true), peer.List(ready)),
		Ready: l.whenSaveTimeIsKnown(func() { objects.Baseline = l.baseline() }),
		Done: func() {
			l.answering, l.loaded = false, true
			p.repairs.afterReplay(until)
		},
	})
}

// catchUp sends the changes to the scene and the locks since a log position, compacted and paced.
func (l *loading) catchUp(since uint64) {
	p := l.peer
	since = p.queue.Absorb(since)
	objects := p.view().Scene.Replay(scene.Since(scene.Mark{Seq: since}))
	p.enqueueFeed(&peer.Feed{Scene: true, CatchUp: true, Since: &since, Next: peer.Chain(packetsOf(objects), p.locks.towards(p.view(), false))})
}

// catchUpIfChanged spares a client that has missed nothing the wait behind an empty feed.
func (l *loading) catchUpIfChanged(since uint64) {
	if l.peer.view().Scene.Replay(scene.Since(scene.Mark{Seq: since})).Next() != nil {
		l.catchUp(since)
	}
}

func packetsOf(objects *scene.Replay) peer.Packets {
	return func() protocol.Packet { return objects.Next() }
}

// resend is for a client that has turned out to write commas. It has read 1.5 as 15, or has thrown on it and lost the object.
func (l *loading) resend() {
	p := l.peer
	objects, until := p.view().Scene.Replay(scene.Baseline{}), p.view().Seq
	p.enqueueFeed(&peer.Feed{
		Scene: true,
		Ready: l.whenSaveTimeIsKnown(func() {
			objects.Baseline = l.baseline()
			objects.Baseline.Deletes, objects.Baseline.Clear = scene.Never, scene.Never
		}),
		Next: packetsOf(objects),
		Done: func() { p.repairs.afterMisreading(until) },
	})
}

// progress returns what the client is still owed, since it would not ask again after a crash.
func (l *loading) progress() progress {
	switch p := l.peer; {
	// What waited behind a replay is part of it.
	case l.asked || l.answering || p.notes.Progress == owedReplay && p.queue.Len() > 0:
		return owedReplay
	case p.repairs.owesJoin():
		return owedRepair
	case l.loaded && p.isUnity():
		return hasMap
	}
	return owedNothing
}
