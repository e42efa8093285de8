package web

import (
	"context"
	"errors"
	"net/http"

	"github.com/mapweave/mapweave/internal/backup"
	"github.com/mapweave/mapweave/internal/inspect"
	"github.com/mapweave/mapweave/store"
)

// storeRoutes are the admin routes that read the whole store, and so have no time limit.
func (s *site) storeRoutes() map[string]http.HandlerFunc {
	return map[string]http.HandlerFunc{
		"GET /api/backup":  s.backup,
		"GET /api/verify":  s.inspecting(inspect.Verify),
		"POST /api/repair": s.inspecting(inspect.Repair),
	}
}

func (s *site) backup(w http.ResponseWriter, r *http.Request) {
	s.Log.Info("admin request", "from", r.RemoteAddr, "route", r.Pattern)
	w.Header().Set("Content-Type", "application/octet-stream")
	if err := backup.Write(r.Context(), s.Store, w); err != nil {
		s.Log.Warn("a backup failed", "cause", err)
		_ = http.NewResponseController(w).Flush()
		panic(http.ErrAbortHandler) // so that a plain HTTP client sees a failure too
	}
}

func (s *site) inspecting(run func(context.Context, store.Store, string) (inspect.Report, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.Log.Info("admin request", "from", r.RemoteAddr, "route", r.Pattern, "query", r.URL.Query().Encode())
		params := &request{Request: r, query: r.URL.Query(), read: map[string]bool{}}
		mapID, _ := params.text("map")
		if err := params.finish(); err != nil {
			writeProblem(w, http.StatusBadRequest, "input", err.Error())
			return
		}
		report, err := run(r.Context(), s.Store, mapID)
		switch {
		case errors.Is(err, inspect.ErrNoMap):
			writeProblem(w, http.StatusNotFound, "no_map", err.Error())
		case err != nil:
			writeProblem(w, http.StatusServiceUnavailable, "store", err.Error())
		default:
			writeJSON(w, http.StatusOK, report)
		}
	}
}
