package server

import (
	"time"

	"github.com/mapweave/mapweave/internal/mapserver"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// saveQuery is one question to the map server. Joiners share one that is under way: an earlier answer only replays more.
type saveQuery struct {
	answered bool
	at       time.Time // zero if the map server could not say
}

func (r *room) askSaveTime() *saveQuery {
	s := r.server
	if s.cfg.MapServerURL == "" {
		return nil
	}
	if r.saveQuery == nil || r.saveQuery.answered {
		query := &saveQuery{}
		r.saveQuery = query
		s.tasks.Go(func() {
			at, err := mapserver.SaveTime(s.life, s.cfg.MapServerURL, r.id)
			if err != nil {
				s.log.Info("no save time, so the whole log is replayed", "map", r.id, "cause", err)
				at = time.Time{}
			}
			r.post(func() { query.answered, query.at = true, at })
		})
	}
	return r.saveQuery
}

// baseline is what a player has before its replay.
func (r *room) baseline(s *session) scene.Baseline {
	switch {
	case !s.isText() && s.binary.connect.Since != 0:
		return resumedFrom(s, s.binary.connect.Since)
	case s.save != nil && !s.save.at.IsZero():
		from := scene.Since(scene.Mark{At: s.save.at.Add(-r.server.cfg.SaveOverlap).UnixMilli()})
		from.Clear.At = s.save.at.UnixMilli()
		return from
	case r.server.cfg.MapServerURL == "" && r.view.MadeHere:
		joined := scene.Mark{Seq: s.joinSeq}
		return scene.Baseline{Deletes: joined, Clear: joined, Upserts: !s.isText()}
	}
	return scene.Baseline{Upserts: !s.isText()}
}

// resumedFrom is the baseline of a player who has the scene up to a log position.
func resumedFrom(s *session, seq uint64) scene.Baseline {
	from := scene.Since(scene.Mark{Seq: seq})
	if !s.isText() {
		// Its cursor may be from the middle of a replay, which had not reached some older objects.
		from.Creates, from.Upserts = scene.Mark{}, true
	}
	return from
}

// replay answers a MapReady.
func (r *room) replay(s *session, ready protocol.Command) {
	if s.askedReady = false; s.answeringReady {
		return
	}
	s.ready, s.answeringReady = true, true
	objects := r.view.Scene.Replay(scene.Baseline{})
	ready.Head().Serial = r.view.Seq
	begun := false
	r.enqueueFeed(s, &feed{
		replay: true, next: thenThese(objects, append(r.lockMessages(), ready)),
		ready: func() bool {
			if !begun && (s.save == nil || s.save.answered) {
				begun, objects.Baseline = true, r.baseline(s)
			}
			return begun
		},
		done: func() {
			s.answeringReady = false
			r.planRepair(s)
		},
	})
}

// catchUpPlayer sends the changes since a log position, compacted and paced.
func (r *room) catchUpPlayer(s *session, since uint64, withLocks bool) {
	var locks []protocol.Command
	if withLocks {
		locks = r.lockMessages()
	}
	r.enqueueFeed(s, &feed{replay: true, catchUp: &since, next: thenThese(r.view.Scene.Replay(resumedFrom(s, since)), locks)})
}

func (r *room) lockMessages() (selects []protocol.Command) {
	for _, held := range r.view.Locks.All() {
		selects = append(selects, &protocol.AssetSelect{Header: protocol.Header{User: held.User, Time: held.Touched}, Object: held.Object})
	}
	return selects
}

func thenThese(objects *scene.Replay, rest []protocol.Command) packets {
	return func() protocol.Packet {
		if next := objects.Next(); next != nil {
			return next
		}
		if len(rest) == 0 {
			return nil
		}
		next := rest[0]
		rest = rest[1:]
		return next
	}
}
