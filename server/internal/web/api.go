package web

import (
	"context"
	"embed"
	"errors"
	"net/http"
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server"
)

//go:embed openapi.json
var openAPI embed.FS

// adminWait ends a call that the store never answers.
const adminWait = 5 * time.Minute

// call is one admin route. It returns a JSON document, or a sceneFile.
type call func(r *request) (any, error)

func (s *site) adminRoutes() map[string]call {
	return map[string]call{
		"GET /api/load":        s.load,
		"GET /api/maps":        s.maps,
		"POST /api/maps":       s.createMap,
		"GET /api/map":         s.mapInfo,
		"PATCH /api/map":       s.changeMap,
		"DELETE /api/map":      s.deleteMap,
		"GET /api/players":     s.players,
		"DELETE /api/players":  s.kick,
		"POST /api/ticket":     s.operatorTicket,
		"GET /api/creators":    s.creators,
		"PUT /api/creators":    s.setCreator,
		"DELETE /api/creators": s.setCreator,
		"GET /api/roles":       s.roles,
		"PUT /api/roles":       s.setRole,
		"GET /api/bans":        s.bans,
		"PUT /api/bans":        s.ban,
		"DELETE /api/bans":     s.unban,
		"GET /api/history":     s.history,
		"GET /api/moments":     s.moments,
		"PUT /api/moments":     s.nameMoment,
		"DELETE /api/moments":  s.forgetMoment,
		"GET /api/revert":      s.previewRevert,
		"POST /api/revert":     s.revert,
		"POST /api/restore":    s.restore,
		"GET /api/scene":       s.exportScene,
		"PUT /api/scene":       s.importScene,
		"POST /api/batch":      s.applyBatch,
	}
}

func (s *site) asAdmin(route call) http.HandlerFunc {
	return s.adminOnly(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), adminWait)
		defer cancel()
		r = r.WithContext(ctx)
		r.Body = http.MaxBytesReader(w, r.Body, admin.MaxSceneBytes)

		params := &request{Request: r, query: r.URL.Query(), read: map[string]bool{}}
		document, err := route(params)
		if err != nil {
			status, code := classify(err)
			writeProblem(w, status, code, err.Error())
			return
		}
		if r.Method != http.MethodGet && r.Method != http.MethodHead {
			s.Log.Info("admin request", "from", r.RemoteAddr, "route", r.Pattern, "query", params.query.Encode())
		}
		if file, ok := document.(sceneFile); ok {
			if file.write(w) != nil {
				panic(http.ErrAbortHandler) // so that the client does not take a part for the whole
			}
			return
		}
		writeJSON(w, http.StatusOK, document)
	}))
}

func classify(err error) (status int, code string) {
	if refusal, ok := errors.AsType[*commands.Refusal](err); ok {
		return http.StatusConflict, refusal.Code
	}
	switch {
	case errors.Is(err, errSceneTooLarge), errors.Is(err, protocol.ErrTooLarge):
		return http.StatusRequestEntityTooLarge, "too_large"
	case errors.As(err, new(badInput)):
		return http.StatusBadRequest, "input"
	case errors.Is(err, server.ErrNoMap):
		return http.StatusNotFound, "no_map"
	case errors.Is(err, server.ErrNoPlayer):
		return http.StatusNotFound, "no_player"
	case errors.Is(err, server.ErrNoBan):
		return http.StatusNotFound, "no_ban"
	case errors.Is(err, server.ErrNoMoment):
		return http.StatusNotFound, "no_moment"
	case errors.Is(err, server.ErrPruned):
		return http.StatusGone, "pruned"
	}
	return http.StatusServiceUnavailable, "store"
}
