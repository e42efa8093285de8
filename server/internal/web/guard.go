package web

import (
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// reach says by which host names a route may be called. In DNS rebinding, a site points
// its own name at this server, so the Host header is all that gives it away.
type reach uint8

const (
	ownNames     reach = iota // IP addresses, localhost and AllowedHosts
	serviceNames              // also names that nobody can register in the public DNS
	anyName                   // the route tells nothing, or needs a token that such a site lacks
)

var privateSuffixes = []string{".internal", ".local", ".svc", ".home.arpa"}

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

func withSafeHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

// guard refuses what another site may have sent through a visitor's browser.
func (s *site) guard(names reach, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var code, reason string
		switch origin := r.Header.Get("Origin"); {
		case !s.answersTo(r, names):
			code, reason = "host", fmt.Sprintf("the host name in %.100q is not in AllowedHosts", r.Host)
		case origin != "" && !s.admits(origin, r.Host):
			code, reason = "origin", fmt.Sprintf("the origin %.100q is not in AllowedOrigins", origin)
		default:
			next.ServeHTTP(w, r)
			return
		}
		s.limitedLog.Warn("refused an HTTP request", "from", r.RemoteAddr, "reason", reason)
		writeProblem(w, http.StatusForbidden, code, reason)
	})
}

func (s *site) answersTo(r *http.Request, names reach) bool {
	// Under TLS the browser has checked the name against our certificate.
	if names == anyName || r.TLS != nil {
		return true
	}
	name := hostName(r.Host)
	if _, err := netip.ParseAddr(name); err == nil || name == "localhost" {
		return true
	}
	if slices.ContainsFunc(s.Config.AllowedHosts, func(allowed string) bool { return hostName(allowed) == name }) {
		return true
	}
	return names == serviceNames && isServiceName(name)
}

func isServiceName(name string) bool {
	return !strings.Contains(name, ".") ||
		slices.ContainsFunc(privateSuffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}

func hostName(hostPort string) string {
	return strings.ToLower(strings.TrimSuffix((&url.URL{Host: hostPort}).Hostname(), "."))
}

func (s *site) admits(origin, host string) bool {
	isOrigin := func(allowed string) bool { return strings.EqualFold(strings.TrimSuffix(allowed, "/"), origin) }
	// Both schemes, because a proxy in front may have ended the TLS.
	return isOrigin("http://"+host) || isOrigin("https://"+host) || slices.ContainsFunc(s.Config.AllowedOrigins, isOrigin)
}
