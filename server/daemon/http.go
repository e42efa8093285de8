package daemon

import (
	"context"
	"crypto/tls"
	"fmt"
	"log"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/logging"
)

const (
	requestWait = 10 * time.Second // for a whole request, but for a body that a route reads
	stallWait   = time.Minute      // in a body or an answer; a WebSocket is exempt
	idleWait    = 2 * time.Minute
	closeWait   = 250 * time.Millisecond
	maxHeader   = 32 << 10
)

// httpPort answers from the moment it is bound, but only /healthz succeeds until it is opened.
type httpPort struct {
	port        int
	failed      chan error
	server      *http.Server
	connections connections
	routes      atomic.Pointer[http.Handler]
}

// loadCertificate returns nil for plain HTTP.
func loadCertificate(cfg config.Config) (*tls.Config, error) {
	if cfg.TLSCert == "" {
		return nil, nil
	}
	certificate, err := tls.LoadX509KeyPair(cfg.TLSCert, cfg.TLSKey)
	if err != nil {
		return nil, fmt.Errorf("cannot use TLSCert and TLSKey: %w", err)
	}
	return &tls.Config{Certificates: []tls.Certificate{certificate}}, nil
}

func serveHTTP(listener net.Listener, secure *tls.Config, maxConnections int, logger *slog.Logger) *httpPort {
	p := &httpPort{failed: make(chan error, 1), connections: connections{limit: maxConnections}}
	p.port = listener.Addr().(*net.TCPAddr).Port
	if secure != nil {
		listener = tls.NewListener(listener, secure)
	}
	p.server = &http.Server{
		Handler:        whileProgressing(stallWait, p),
		ReadTimeout:    requestWait,
		WriteTimeout:   stallWait,
		IdleTimeout:    idleWait,
		MaxHeaderBytes: maxHeader,
		ErrorLog:       log.New(httpErrorLog{logging.Limited(logger)}, "", 0),
	}
	p.connections.watch(p.server)
	go func() { p.failed <- fmt.Errorf("the HTTP port failed: %w", p.server.Serve(listener)) }()
	return p
}

func (p *httpPort) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch routes := p.routes.Load(); {
	case routes != nil:
		(*routes).ServeHTTP(w, r)
	case r.URL.Path == "/healthz":
		fmt.Fprintln(w, "ok")
	default:
		http.Error(w, "the server is starting or stopping", http.StatusServiceUnavailable)
	}
}

func (p *httpPort) open(routes http.Handler) { p.routes.Store(&routes) }
func (p *httpPort) refuse()                  { p.routes.Store(nil) }

func (p *httpPort) close() {
	ctx, cancel := context.WithTimeout(context.Background(), closeWait)
	defer cancel()
	if p.server.Shutdown(ctx) != nil {
		_ = p.server.Close() // whoever is still connected has had time to read its answer
	}
	select {
	case <-p.failed: // Serve has returned, and so has closed the listener even if it had only just begun
	case <-ctx.Done():
	}
}

// httpErrorLog gives net/http's complaints, which any visitor can cause, one rate-limited message.
type httpErrorLog struct{ log *slog.Logger }

func (l httpErrorLog) Write(line []byte) (int, error) {
	l.log.Warn("HTTP connection failed", "reason", strings.TrimSpace(string(line)))
	return len(line), nil
}
