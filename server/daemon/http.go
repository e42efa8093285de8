package daemon

import (
	"context"
	"crypto/tls"
	"fmt"
	"log"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"sync/atomic"
	"time"

	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/logging"
)

const (
	headerWait   = 10 * time.Second
	idleWait     = 2 * time.Minute
	transferWait = 15 * time.Minute // a large import or export; a WebSocket is exempt
	closeWait    = 250 * time.Millisecond
	maxHeader    = 32 << 10
)

// httpPort answers from the moment it is bound, but only /healthz succeeds until it is opened.
type httpPort struct {
	port   int
	failed chan error
	server *http.Server
	routes atomic.Pointer[http.Handler]
}

func listenHTTP(addr netip.AddrPort, cfg config.Config, logger *slog.Logger) (*httpPort, error) {
	var secure *tls.Config
	if cfg.TLSCert != "" {
		certificate, err := tls.LoadX509KeyPair(cfg.TLSCert, cfg.TLSKey)
		if err != nil {
			return nil, fmt.Errorf("cannot use TLSCert and TLSKey: %w", err)
		}
		secure = &tls.Config{Certificates: []tls.Certificate{certificate}}
	}
	listener, err := net.Listen("tcp", addr.String())
	if err != nil {
		return nil, fmt.Errorf("cannot use HTTPPort: %w", err)
	}
	p := &httpPort{port: listener.Addr().(*net.TCPAddr).Port, failed: make(chan error, 1)}
	if secure != nil {
		listener = tls.NewListener(listener, secure)
	}
	p.server = &http.Server{
		Handler:           p,
		ReadHeaderTimeout: headerWait,
		ReadTimeout:       transferWait,
		WriteTimeout:      transferWait,
		IdleTimeout:       idleWait,
		MaxHeaderBytes:    maxHeader,
		ErrorLog:          log.New(httpErrorLog{logging.Limited(logger)}, "", 0),
	}
	go func() { p.failed <- fmt.Errorf("the HTTP port failed: %w", p.server.Serve(listener)) }()
	return p, nil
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
