package web

import (
	"errors"
	"fmt"
	"time"

	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/revert"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server"
)

const maxLeftNamed = 1000

// banScope wants everywhere said, so that a forgotten map bans nobody from the server.
func (r *request) banScope() string {
	if !r.flag("everywhere") {
		return r.mapID()
	}
	if _, given := r.text("map"); given {
		r.check("everywhere", errors.New("cannot go with map"))
	}
	return server.Everywhere
}

func (s *site) bans(r *request) (any, error) {
	scope := r.banScope()
	if r.err != nil {
		return nil, r.err
	}
	bans, err := s.Server.Bans(r.Context(), scope)
	return convert(bans, func(b server.Ban) admin.Ban { return admin.Ban(b) }), err
}

func (s *site) ban(r *request) (any, error) {
	scope, ban := r.banScope(), server.Ban{User: r.user()}
	ban.Reason, _ = r.text("reason")
	if length, limited := r.duration("for"); limited && length == 0 {
		r.check("for", errors.New("must be more than 0; leave it out for a ban without an end"))
	} else if limited {
		ban.Until = time.Now().Add(length).UnixMilli()
	}
	return r.then(func() error { return s.Server.Ban(r.Context(), scope, ban) }, s.bans)
}

func (s *site) unban(r *request) (any, error) {
	scope, user := r.banScope(), r.user()
	return r.then(func() error { return s.Server.Unban(r.Context(), scope, user) }, s.bans)
}

func (s *site) revertParameters(r *request) (mapID, user string, since journal.Moment) {
	mapID = r.mapID()
	// The server's own changes can be taken back too, a revert among them.
	if user, _ = r.text("user"); user != protocol.ServerUser {
		user = r.user()
	}
	if since = s.moment(r, mapID); since == journal.Now {
		since = server.Beginning
	}
	return mapID, user, since
}

func (s *site) previewRevert(r *request) (any, error) {
	mapID, user, since := s.revertParameters(r)
	if err := r.finish(); err != nil {
		return nil, err
	}
	after, err := s.Server.Reverted(r.Context(), mapID, user, since)
	return fileOf(mapID, after), err
}

func (s *site) revert(r *request) (any, error) {
	mapID, user, since := s.revertParameters(r)
	run, dryRun := s.Server.Revert, r.flag("dryRun")
	if err := r.finish(); err != nil {
		return nil, err
	}
	if dryRun {
		run = s.Server.TryRevert
	}
	done, err := run(r.Context(), mapID, user, since)
	answer := report(done.Report, dryRun)
	answer.LeftCount = len(done.Left)
	answer.Left = convert(done.Left[:min(len(done.Left), maxLeftNamed)], func(left revert.Left) admin.Left {
		return admin.Left{Object: left.Object, Asset: left.Asset, Reason: string(left.Reason), LastBy: left.LastBy}
	})
	if done.Seq != done.Before {
		answer.Notes = append(answer.Notes, fmt.Sprintf("To reverse it and keep later work, revert with --user %s --seq %d", protocol.ServerUser, done.Before))
	}
	if done.Pruned {
		answer.Notes = append(answer.Notes, "The oldest part of the history is no longer kept, so changes made then stay.")
	}
	return answer, err
}
