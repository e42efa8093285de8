package room

import (
	"slices"
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/protocol"
)

const (
	// linger is how long an empty room stays open, for a player who comes straight back.
	linger = 5 * time.Second
	// stopFlushWait is how long a stopping room waits for anything but its own commits.
	stopFlushWait = 400 * time.Millisecond
	// stopHookWait is how long it first waits for hooks.
	stopHookWait = 3 * time.Second
	stopCheck    = 10 * time.Millisecond
)

// lifespan decides when a room closes, and lets go of its players then.
type lifespan struct {
	room            *Room
	refusal         *commands.Refusal // set once the room takes nothing more
	stopBy, hooksBy time.Time
	usedAt          time.Time
}

// stop makes the room finish what it has.
func (l *lifespan) stop() {
	r := l.room
	for _, audience := range r.Roster.audiences {
		audience.Stop()
	}
	for _, m := range r.Roster.seated {
		m.submitHeld()
	}
	r.driver.Retire()
	l.refusal, l.stopBy, l.hooksBy = ErrStopping, r.Clock.Now.Add(stopFlushWait), r.Clock.Now.Add(stopHookWait)
}

// finished reports whether the room can close.
func (l *lifespan) finished() bool {
	r := l.room
	d, now := r.driver, r.Clock.Now
	if l.refusal != nil {
		if r.Clock.WakeAt(now.Add(stopCheck)); now.Before(l.hooksBy) && r.Roster.awaitsHooks() {
			l.stopBy = now.Add(stopFlushWait)
			return false
		}
		return !d.Committing() && (now.After(l.stopBy) || d.Waiting() == 0 && !slices.ContainsFunc(r.Roster.audiences, Audience.Unsent))
	}
	if d.Committing() || d.Waiting() > 0 || len(r.Roster.members) > 0 || r.Roster.awaitsHooks() || d.Owns() && (r.View().PlayerCount() > 0 || len(d.Listeners()) > 0) {
		l.usedAt = now
	}
	return now.Sub(l.usedAt) >= linger
}

// dismiss lets go of everyone who is in a room that has closed, or is waiting to get in.
func (l *lifespan) dismiss() error {
	r := l.room
	r.Clock.Now = time.Now()
	for _, m := range r.Roster.members {
		switch {
		case m.Avatar == nil:
			m.refuseJoin(m.asked, l.refusal)
		case l.refusal == ErrStopping:
			m.peer.Interrupt(l.refusal)
		case l.refusal == commands.ErrMapDeleted:
			m.Bar = l.refusal
			m.peer.End(&protocol.PlayerLeave{Header: r.Clock.Header(m.User)}, Barred)
		default:
			m.peer.End(&protocol.PlayerLeave{Header: r.Clock.Header(m.User)}, Failed)
		}
		m.Drop()
	}
	for _, l := range r.mailbox.swap(bundle{}).letters {
		if l.join {
			l.call()
		}
	}
	for _, audience := range r.Roster.audiences {
		audience.Flush(false)
	}
	return nil
}
