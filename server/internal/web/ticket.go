package web

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/mapweave/mapweave/internal/auth"
	"github.com/mapweave/mapweave/protocol"
)

// keysWait allows for the pause between two fetches of a provider's keys, and for one fetch.
const keysWait = 8 * time.Second

// ticket trades any good token for a short one of our own, which fits in a datagram and can seal UDP.
func (s *site) ticket(w http.ResponseWriter, r *http.Request) {
	if s.Verifier == nil {
		writeProblem(w, http.StatusNotFound, "no_tokens", "this server takes no tokens")
		return
	}
	mapID := r.URL.Query().Get("map")
	claims, status, err := s.verify(w, r, mapID)
	if err != nil {
		writeProblem(w, status, auth.Code(err), err.Error())
		return
	}
	claims.Map = cmp.Or(mapID, claims.Map)
	if err := cmp.Or(protocol.CheckID(claims.User), protocol.CheckID(cmp.Or(claims.Map, "any"))); err != nil {
		writeProblem(w, http.StatusBadRequest, "input", "the user or the map: "+err.Error())
		return
	}
	ticket, err := s.Verifier.Mint(claims)
	if err != nil {
		writeProblem(w, http.StatusInternalServerError, "ticket", err.Error())
		return
	}
	writeJSON(w, http.StatusOK, map[string]string{"ticket": ticket})
}

// operatorTicket lets the holder of the admin credential join a map over WebSocket, under any user id.
func (s *site) operatorTicket(r *request) (any, error) {
	mapID, user := r.mapID(), r.user()
	if err := r.finish(); err != nil {
		return nil, err
	}
	ticket, err := auth.NewOperators(s.AdminToken).Mint(user, mapID, time.Now())
	return map[string]string{"ticket": ticket}, err
}

// verify checks a player's bearer token. With an error, it returns the status to answer with.
func (s *site) verify(w http.ResponseWriter, r *http.Request, mapID string) (auth.Claims, int, error) {
	ctx, cancel := context.WithTimeout(r.Context(), keysWait)
	defer cancel()
	claims, err := s.Verifier.VerifyWait(ctx, bearerToken(r), "", mapID, time.Now())
	if errors.Is(err, auth.ErrKeysPending) {
		w.Header().Set("Retry-After", "2")
		return claims, http.StatusServiceUnavailable, err
	}
	if err != nil {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	return claims, http.StatusUnauthorized, err
}

// crossOrigin lets pages in AllowedOrigins call a route with a token. The guard has refused all others.
func crossOrigin(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if origin := r.Header.Get("Origin"); origin != "" {
			w.Header().Set("Access-Control-Allow-Origin", origin)
			w.Header().Set("Access-Control-Allow-Headers", "Authorization")
		}
		if r.Method != http.MethodOptions {
			next(w, r)
		}
	}
}
