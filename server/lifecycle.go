package server

import (
	"context"
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/cluster"
)

const (
	// linger is how long an empty room stays open, for a player who comes straight back.
	linger = 5 * time.Second
	// stopFlushWait is how long a stopping room waits for anything but its own commits.
	stopFlushWait = 400 * time.Millisecond
)

// run is the room's whole life.
func (r *room) run(here bool) {
	defer close(r.closed)
	for {
		unlisten, err := r.open(here)
		if r.fault = err; err == nil {
			r.serve()
		}
		unlisten()
		stopping := !r.stopBy.IsZero() || r.server.life.Err() != nil
		if r.fault == nil && !stopping {
			r.unload()
		}
		// Mail that came during the unloading opens the room again.
		if r.server.directory.removeRoom(r, r.fault != nil || stopping) {
			r.dismiss(stopping)
			return
		}
	}
}

func (r *room) open(here bool) (unlisten func(), err error) {
	s := r.server
	r.roomState = roomState{judge: commands.NewJudge(&s.rules), sessions: map[uint64]*session{}}
	r.edge, r.avatars, r.tag = secretID(), map[string]*avatar{}, uint32(secretID()>>32)
	r.lastMoves = map[string]*notice{}
	unlisten = func() {}
	if s.bus != nil {
		// Listening starts before loading, so that no event falls between the two.
		stop, err := s.bus.Listen(cluster.Map(r.id), r.hearFromBus)
		if err != nil {
			return unlisten, err
		}
		unlisten = stop
	}
	ctx, cancel := s.whileStoreAnswers()
	defer cancel()
	won := s.elect(ctx, r.id, here)
	switch {
	case won.err != nil:
		return unlisten, won.err
	case won.owner != nil:
		r.view = won.owner.Head.Clone()
	case s.bus == nil:
		return unlisten, &elsewhereError{won.node}
	default:
		loaded, err := s.opener.Follow(ctx, r.id)
		if err != nil {
			return unlisten, err
		}
		r.view = loaded.State
	}
	latest := r.view
	r.rewind(ctx)
	r.now = time.Now()
	r.usedAt, r.listChangedAt = r.now, r.now
	r.elected(won)
	r.resume(latest, r.heldUpByReplays(ctx))
	return unlisten, nil
}

// finished reports whether the room can close.
func (r *room) finished() bool {
	committed := !r.electing && (r.owner == nil || r.owner.Idle())
	if !r.stopBy.IsZero() {
		r.wakeAt(r.now.Add(10 * time.Millisecond))
		return committed && (r.now.After(r.stopBy) || len(r.unanswered) == 0 && !r.hasUnsent())
	}
	if !committed || len(r.sessions) > 0 || len(r.unanswered) > 0 || r.owner != nil && (r.view.PlayerCount() > 0 || len(r.listeners) > 0) {
		r.usedAt = r.now
	}
	return r.now.Sub(r.usedAt) >= linger
}

// beginStop makes the room finish what it has.
func (r *room) beginStop() {
	for _, s := range r.seated {
		r.putOffReplay(s)
		r.confirm(s)
		r.submitHeldMove(s)
	}
	r.noteHeard()
	r.stopBy = r.now.Add(stopFlushWait)
}

func (r *room) hasUnsent() bool {
	for _, s := range r.busy {
		if len(s.queue) > 0 {
			return true
		}
	}
	return false
}

// unload gives up an empty map.
func (r *room) unload() {
	if r.owner == nil {
		return
	}
	r.load.owned.Store(false)
	ctx, cancel := r.server.whileStoreAnswers()
	defer cancel()
	if encode := r.owner.Snapshot(snapshotAtUnload); encode != nil {
		r.server.saveSnapshot(ctx, r.id, encode)
	}
	r.server.release(ctx, r.id)
}

// dismiss lets go of everyone who is in a room that has closed, or is waiting to get in.
func (r *room) dismiss(stopping bool) {
	why := errStopping
	if !stopping && r.fault != nil {
		why = errMapFailed
		r.server.log.Error("cannot serve the map", "map", r.id, "cause", r.fault)
	}
	r.now = time.Now()
	for _, s := range r.sessions {
		switch {
		case s.avatar == nil:
			r.refuseJoin(s, s.join, why)
		case !s.isText():
			r.close(s, &protocol.Close{Retry: true, Reason: why.Reason})
		case !stopping:
			r.sendNow(s, &protocol.PlayerLeave{Header: r.header(s.user)})
		}
		r.server.directory.forget(s)
	}
	for _, l := range r.mailbox.swap(bundle{}).letters {
		if l.join != nil {
			r.refuseJoin(l.join.session, l.join.command, why)
			r.server.directory.forget(l.join.session)
		}
	}
	r.flushBatch()
}

func (r *room) header(user string) protocol.Header {
	return protocol.Header{User: user, Time: r.now.UnixMilli()}
}

// whileStoreAnswers returns a context that ends when the store is away. Loading a large map has no deadline of its own.
func (s *Server) whileStoreAnswers() (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(s.life)
	s.tasks.Go(func() {
		for sleep(ctx, 200*time.Millisecond) {
			if err := s.health.Trouble(time.Now()); err != nil {
				cancel(err)
			}
		}
	})
	return ctx, func() { cancel(nil) }
}
