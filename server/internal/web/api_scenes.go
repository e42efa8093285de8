package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/scene"
	"github.com/mapweave/mapweave/server"
)

const (
	defaultPage = 50
	maxPage     = 1000
)

var errSceneTooLarge = fmt.Errorf("a scene file may be at most %d MiB", admin.MaxSceneBytes>>20)

type sceneFile struct {
	head    admin.SceneHead
	objects []*scene.Object
}

func (s *site) history(r *request) (any, error) {
	mapID, before, limit := r.mapID(), r.number("before", 0), r.number("limit", defaultPage)
	if limit < 1 || limit > maxPage {
		r.check("limit", fmt.Errorf("must be from 1 to %d", maxPage))
	}
	if r.err != nil {
		return nil, r.err
	}
	page, err := s.Server.History(r.Context(), mapID, before, int(limit))
	changes := convert(page.Entries, func(e journal.Entry) admin.Change { return admin.Change(e) })
	// The journal lists drags by their start, but a change shows the time of its end.
	slices.SortFunc(changes, func(a, b admin.Change) int { return cmp.Compare(b.Seq, a.Seq) })
	return admin.History{Changes: changes, Next: page.Next, First: page.First, Last: page.Last}, err
}

func (s *site) restore(r *request) (any, error) {
	mapID, moment := r.mapID(), r.moment()
	if moment == journal.Now {
		r.check("seq or at", errors.New("one must name the moment to restore"))
	}
	if r.err != nil {
		return nil, r.err
	}
	return report(s.Server.Restore(r.Context(), mapID, moment))
}

func (s *site) exportScene(r *request) (any, error) {
	mapID, moment := r.mapID(), r.moment()
	if r.err != nil {
		return nil, r.err
	}
	then, err := s.Server.SceneAt(r.Context(), mapID, moment)
	return sceneFile{admin.SceneHead{Map: mapID, Seq: then.Seq, At: then.At}, then.Objects}, err
}

func (s *site) importScene(r *request) (any, error) {
	mapID := r.mapID()
	if r.err != nil {
		return nil, r.err
	}
	if r.ContentLength > admin.MaxSceneBytes {
		return nil, errSceneTooLarge
	}
	select {
	case s.importing <- struct{}{}:
		defer func() { <-s.importing }()
	case <-r.Context().Done():
		return nil, r.Context().Err()
	}
	objects, err := admin.ReadScene(r.Body, s.Config.MaxObjects)
	if errors.As(err, new(*http.MaxBytesError)) {
		return nil, errSceneTooLarge
	} else if err != nil {
		return nil, badInput{err}
	}
	return report(s.Server.Import(r.Context(), mapID, objects))
}

func report(r server.Report, err error) (any, error) {
	r.Lost = orEmpty(r.Lost)
	return admin.Report(r), err
}
