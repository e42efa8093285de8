package web

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"strings"
)

// adminOnly refuses a request that lacks the admin credential.
func (s *site) adminOnly(next http.Handler) http.HandlerFunc {
	// Comparing digests hides the credential's length too.
	want := sha256.Sum256([]byte(s.AdminToken))
	return func(w http.ResponseWriter, r *http.Request) {
		token := bearerToken(r)
		if got := sha256.Sum256([]byte(token)); token == "" || subtle.ConstantTimeCompare(got[:], want[:]) != 1 {
			s.limitedLog.Warn("refused an admin request", "from", r.RemoteAddr, "route", r.Pattern)
			w.Header().Set("WWW-Authenticate", "Bearer")
			writeProblem(w, http.StatusUnauthorized, "credential", "the admin credential is missing or wrong")
			return
		}
		s.Spare(r)
		next.ServeHTTP(w, r)
	}
}

func bearerToken(r *http.Request) string {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}
