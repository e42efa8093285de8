// Package webtest runs a whole server inside a test, on loopback, and calls its HTTP port.
package webtest

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/hook"
	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/server/daemon"
)

// Site is a running server.
type Site struct {
	Config config.Config // with the ports that it got
	UDP    string
	URL    string
	Token  string // the admin credential
	Client *http.Client

	t    testing.TB
	log  *os.File // and not the test's output, because a rate-limited logger may write after the test
	stop func()
}

// Start serves the default settings, as changed by adjust, until the test ends.
func Start(t testing.TB, adjust ...func(*config.Config)) *Site {
	t.Helper()
	s := &Site{Config: config.Default(), Client: &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}, t: t}
	s.Config.GameServerPort, s.Config.HTTPPort, s.Config.DataDir = 0, 0, t.TempDir()
	for _, change := range adjust {
		change(&s.Config)
	}
	var err error
	if s.log, err = os.Create(filepath.Join(t.TempDir(), "log")); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = s.log.Close()
		if log, err := os.ReadFile(s.log.Name()); err == nil && t.Failed() {
			t.Logf("the server's log:\n%s", log)
		}
	})
	s.start()
	t.Cleanup(func() { s.stop() })
	return s
}

// Restart stops the server, calls meanwhile, and starts it again with the same ports and data.
func (s *Site) Restart(meanwhile func()) {
	s.stop()
	meanwhile()
	s.start()
}

func (s *Site) start() {
	ctx, cancel := context.WithCancel(context.Background())
	ready, ended := make(chan struct{}), make(chan struct{})
	var failure error
	go func() {
		defer close(ended)
		failure = daemon.Run(ctx, s.Config, hook.Hooks{}, s.log, func(udp, web netip.AddrPort) {
			s.Config.GameServerPort, s.Config.HTTPPort = int(udp.Port()), int(web.Port())
			s.UDP, s.URL = udp.String(), s.Config.LocalURL()
			close(ready)
		})
	}()
	s.stop = func() {
		cancel()
		if <-ended; failure != nil {
			s.t.Errorf("the server ended with: %v", failure)
		}
	}
	select {
	case <-ready:
	case <-ended:
		s.t.Fatalf("the server did not start: %v", failure)
	}
	var err error
	if s.Token, err = admin.Credential(s.Config, false); err != nil {
		s.t.Fatal(err)
	}
}

// Answer is a response, read whole.
type Answer struct {
	Status int
	Header http.Header
	Body   string
}

// Do sends a request such as "GET /healthz", with headers such as "Host: example.com".
func (s *Site) Do(line, body string, headers ...string) Answer {
	s.t.Helper()
	method, path, _ := strings.Cut(line, " ")
	request, err := http.NewRequest(method, s.URL+path, strings.NewReader(body))
	if err != nil {
		s.t.Fatal(err)
	}
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		request.Header.Set(name, value)
	}
	request.Host = request.Header.Get("Host")
	response, err := s.Client.Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		s.t.Fatal(err)
	}
	return Answer{response.StatusCode, response.Header, string(text)}
}

// Admin is Do with the admin credential.
func (s *Site) Admin(line, body string) Answer {
	s.t.Helper()
	return s.Do(line, body, "Authorization: Bearer "+s.Token)
}

// Get decodes the answer to an admin request that must succeed.
func Get[T any](s *Site, line, body string) (document T) {
	s.t.Helper()
	answer := s.Admin(line, body)
	if err := json.Unmarshal([]byte(answer.Body), &document); err != nil || answer.Status != http.StatusOK {
		s.t.Fatalf("%s: status %d, %v: %.300s", line, answer.Status, err, answer.Body)
	}
	return document
}

// Objects returns a map's exported objects, without the line that names the map and the moment.
func (s *Site) Objects(mapID string) string {
	s.t.Helper()
	return string(Get[struct{ Objects json.RawMessage }](s, "GET /api/scene?map="+mapID, "").Objects)
}
