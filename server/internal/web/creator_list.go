package web

import (
	"context"
	"errors"
	"net/http"
	"slices"

	"github.com/mapweave/mapweave/internal/auth"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server"
	"github.com/mapweave/mapweave/store"
)

// envelope is the answer that Unity clients and the map server expect. Code is 1 if the store was asked, even for a missing map.
type envelope struct {
	Code    int `json:"code"`
	Message any `json:"message"`
}

type shownList struct {
	MapID    any      `json:"map_id"`
	Admin    string   `json:"admin_id"`
	Creators []string `json:"creator_list"`
}

func showList(mapID string, list store.Creators) shownList {
	return shownList{store.MapIDValue(mapID), list.Admin, orEmpty(list.Users)}
}

type listAnswer func(mapID string, list store.Creators, found bool) (status int, body envelope)

func creatorList(mapID string, list store.Creators, found bool) (int, envelope) {
	if !found {
		return http.StatusNotFound, envelope{Code: 1, Message: "this map has no creator list"}
	}
	return http.StatusOK, envelope{Code: 1, Message: showList(mapID, list)}
}

func creatorListExists(_ string, _ store.Creators, found bool) (int, envelope) {
	if !found {
		return http.StatusNotFound, envelope{Code: 1, Message: "false"}
	}
	return http.StatusOK, envelope{Code: 1, Message: "true"}
}

func (s *site) withCreators(answer listAnswer) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		mapID := r.URL.Query().Get("map_id")
		if err := protocol.CheckID(mapID); err != nil {
			writeJSON(w, http.StatusBadRequest, envelope{Message: "map_id: " + err.Error()})
			return
		}
		claims, status, err := s.verify(w, r, mapID)
		if err != nil {
			writeJSON(w, status, envelope{Message: err.Error()})
			return
		}
		list, found, err := s.readCreators(r.Context(), mapID)
		if found && s.Config.NeedsTokens() && !isInsider(claims, list) {
			var info server.MapInfo
			if info, err = s.Server.Map(r.Context(), mapID); info.Private {
				writeJSON(w, http.StatusForbidden, envelope{Message: "the map is private"})
				return
			} else if errors.Is(err, server.ErrNoMap) {
				err = nil
			}
		}
		if err != nil {
			s.limitedLog.Warn("cannot read a creator list", "map", mapID, "reason", err)
			writeJSON(w, http.StatusServiceUnavailable, envelope{Message: "the store does not answer"})
			return
		}
		status, body := answer(mapID, list, found)
		writeJSON(w, status, body)
	}
}

// isInsider reports whether the caller may know who builds on a map even if it is private.
func isInsider(claims auth.Claims, list store.Creators) bool {
	return claims.User == list.Admin || slices.Contains(list.Users, claims.User) || claims.Map != "" && claims.Role != ""
}

func (s *site) readCreators(ctx context.Context, mapID string) (list store.Creators, found bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, storeWait)
	defer cancel()
	lists, err := s.Store.Creators(ctx, []string{mapID})
	list, found = lists[mapID]
	return list, found, err
}

// orEmpty keeps null out of the JSON.
func orEmpty(list []string) []string {
	return append([]string{}, list...)
}
