package web

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/history"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server"
)

const (
	defaultPage = 50
	maxPage     = 1000
)

// moment reads seq, at, ago and moment. Without any it is now.
func (s *site) moment(r *request, mapID string) journal.Moment {
	moment := journal.AtSeq(r.number("seq", journal.Now.Seq))
	if at, given := r.timeOrAgo("at"); given {
		moment.At = at
	}
	name, named := r.text("moment")
	if named && moment != journal.Now {
		r.check("moment", errors.New("cannot go with seq, at or ago"))
	}
	if named && r.err == nil {
		moment, r.err = s.Server.Moment(r.Context(), mapID, name)
	}
	return moment
}

func (r *request) filter() (f history.Filter) {
	f.User, _ = r.text("user")
	f.Object, _ = r.text("object")
	f.Since, _ = r.timeOrAgo("since")
	f.Until, _ = r.time("until")
	if f.Object != "" {
		r.check("object", protocol.CheckID(f.Object))
	}
	if f.Action, _ = r.text("action"); f.Action != "" && !slices.Contains(history.Actions, f.Action) {
		r.check("action", errors.New("must be one of "+strings.Join(history.Actions, ", ")))
	}
	return f
}

func (s *site) history(r *request) (any, error) {
	mapID, filter, before, limit := r.mapID(), r.filter(), r.number("before", 0), r.number("limit", defaultPage)
	if limit < 1 || limit > maxPage {
		r.check("limit", fmt.Errorf("must be from 1 to %d", maxPage))
	}
	if r.err != nil {
		return nil, r.err
	}
	page, err := s.Server.SearchHistory(r.Context(), mapID, filter, before, int(limit))
	changes := convert(page.Lines, func(line history.Line) admin.Change { return admin.Change(line) })
	return admin.History{Changes: changes, Next: page.Next, First: page.First, Last: page.Last}, err
}

func (s *site) moments(r *request) (any, error) {
	mapID := r.mapID()
	if r.err != nil {
		return nil, r.err
	}
	moments, err := s.Server.Moments(r.Context(), mapID)
	return convert(moments, func(m server.NamedMoment) admin.Moment { return admin.Moment(m) }), err
}

func (s *site) nameMoment(r *request) (any, error) {
	mapID := r.mapID()
	moment := s.moment(r, mapID)
	name, _ := r.text("name")
	return r.then(func() error { return s.Server.NameMoment(r.Context(), mapID, name, moment) }, s.moments)
}

func (s *site) forgetMoment(r *request) (any, error) {
	mapID := r.mapID()
	name, _ := r.text("name")
	return r.then(func() error { return s.Server.ForgetMoment(r.Context(), mapID, name) }, s.moments)
}
