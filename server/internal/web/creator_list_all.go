package web

import (
	"context"
	"net/http"
	"slices"
)

// listsAtOnce keeps each query far below MongoDB's largest command.
const listsAtOnce = 1000

func (s *site) allCreatorLists(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), adminWait)
	defer cancel()
	all, err := s.readAllCreators(ctx)
	if err != nil {
		s.limitedLog.Warn("cannot read the creator lists", "reason", err)
		writeJSON(w, http.StatusServiceUnavailable, envelope{Message: "the store does not answer"})
		return
	}
	writeJSON(w, http.StatusOK, envelope{Code: 1, Message: all})
}

func (s *site) readAllCreators(ctx context.Context) ([]shownList, error) {
	ids, err := s.Store.Maps(ctx)
	if err != nil {
		return nil, err
	}
	all := []shownList{}
	for some := range slices.Chunk(ids, listsAtOnce) {
		lists, err := s.Store.Creators(ctx, some)
		if err != nil {
			return nil, err
		}
		for _, mapID := range some {
			if list, ok := lists[mapID]; ok {
				all = append(all, showList(mapID, list))
			}
		}
	}
	return all, nil
}
