// Package web is everything on the HTTP port: probes, metrics, creator lists,
// WebSocket, the admin API and the console, and the guards in front of them.
package web

import (
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/auth"
	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/logging"
	"github.com/mapweave/mapweave/sdk/js"
	"github.com/mapweave/mapweave/server"
	"github.com/mapweave/mapweave/server/internal/console"
	"github.com/mapweave/mapweave/server/internal/transport/ws"
	"github.com/mapweave/mapweave/store"
)

// storeWait is how long the public routes wait for the store.
const storeWait = 2 * time.Second

// spareConnections lets players reconnect to, or hear a refusal from, a full server.
const spareConnections = 64

// Options is what the routes serve.
type Options struct {
	Config     config.Config
	Server     *server.Server
	Store      store.Store
	Metrics    http.Handler
	AdminToken string
	Log        *slog.Logger

	Verifier      *auth.Verifier
	MaxWebSockets int
	// Spare is told of each request with the admin credential, whose connection must not be closed to make room.
	Spare func(*http.Request)
}

type site struct {
	Options
	limitedLog *slog.Logger
	importing  *semaphore.Weighted
}

// New returns the handler of the HTTP port.
func New(o Options) http.Handler {
	s := &site{Options: o, limitedLog: logging.Limited(o.Log), importing: semaphore.NewWeighted(importsAtOnce)}
	mux := http.NewServeMux()
	handle := func(pattern string, names reach, handler http.Handler) {
		mux.Handle(pattern, s.guard(names, handler))
	}

	handle("GET /healthz", anyName, http.HandlerFunc(sayOK))
	handle("GET /readyz", anyName, http.HandlerFunc(s.ready))

	listNames, metrics := serviceNames, o.Metrics
	if o.Config.NeedsTokens() {
		listNames, metrics = anyName, s.adminOnly(metrics)
	}
	handle("GET /metrics", listNames, metrics)
	handle("POST /ticket", anyName, crossOrigin(s.ticket))
	handle("OPTIONS /ticket", anyName, crossOrigin(s.ticket))
	handle("GET /creator_list_all", serviceNames, s.adminOnly(http.HandlerFunc(s.allCreatorLists)))
	handle("GET /creator_list", listNames, s.withCreators(creatorList))
	handle("GET /exist_creator_list", listNames, s.withCreators(creatorListExists))

	handle("GET /ws", ownNames, &ws.Handler{
		Attach:         func(stream server.Stream) ws.Receiver { return o.Server.Attach(stream) },
		MaxConnections: min(o.Config.MaxPlayers+spareConnections, o.MaxWebSockets),
		Silence:        ws.Silence,
	})
	for pattern, call := range s.adminRoutes() {
		handle(pattern, ownNames, s.asAdmin(call))
	}
	for pattern, route := range s.storeRoutes() {
		handle(pattern, ownNames, s.adminOnly(route))
	}
	handle("GET /openapi.json", ownNames, http.FileServerFS(openAPI))
	handle("GET /sdk/", ownNames, http.StripPrefix("/sdk", http.FileServerFS(js.Files())))
	handle("GET /", ownNames, console.Handler())
	return withSafeHeaders(mux)
}

// NewMetrics returns the handler of the port that serves nothing else.
func NewMetrics(o Options) http.Handler {
	s := &site{Options: o, limitedLog: logging.Limited(o.Log)}
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", s.guard(serviceNames, o.Metrics))
	return withSafeHeaders(mux)
}

func sayOK(w http.ResponseWriter, _ *http.Request) {
	_, _ = io.WriteString(w, "ok\n")
}

func (s *site) ready(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), storeWait)
	defer cancel()
	if err := s.Server.Ready(ctx); err != nil {
		s.limitedLog.Warn("not ready", "reason", err)
		http.Error(w, "not ready; the server's log says why", http.StatusServiceUnavailable)
		return
	}
	sayOK(w, r)
}

func writeJSON(w http.ResponseWriter, status int, document any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(document) // fails only if the client has gone
}

func writeProblem(w http.ResponseWriter, status int, code, message string) {
	writeJSON(w, status, admin.Problem{Code: code, Message: message})
}
