package testenv

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Config holds keys of config.json.
type Config = map[string]any

// Server is a mapweave process. Unless configured otherwise it has free ports
// and keeps its data in Dir/data.
type Server struct {
	*Process
	Config Config // written at each launch
}

// NewServer prepares a server without starting it. The test fails if the
// server reports a data race or panics.
func NewServer(t testing.TB, config Config) *Server {
	t.Helper()
	s := &Server{Process: newProcess(t, Binary(t)), Config: Config{"GameServerPort": FreePort(t), "HTTPPort": FreePort(t)}}
	s.Env = []string{"GORACE=atexit_sleep_ms=0"}
	maps.Copy(s.Config, config)
	t.Cleanup(func() {
		log := s.Log()
		for _, sign := range []string{"WARNING: DATA RACE", "panic: ", "\nfatal error: "} {
			if at := strings.Index(log, sign); at >= 0 {
				t.Errorf("the server printed:\n%.6000s", log[at:])
			}
		}
	})
	return s
}

// Command runs mapweave with the server's settings, and returns all that it printed.
func (s *Server) Command(stdin string, args ...string) (output string, state *os.ProcessState) {
	s.t.Helper()
	s.writeConfig()
	cmd := exec.CommandContext(s.t.Context(), s.Path, args...)
	cmd.Dir, cmd.Env, cmd.Stdin = s.Dir, s.environment(), strings.NewReader(stdin)
	printed, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		s.t.Fatal(err)
	}
	return string(printed), cmd.ProcessState
}

// Begin is Command without the waiting.
func (s *Server) Begin(args ...string) *Process {
	s.t.Helper()
	s.writeConfig()
	p := newProcess(s.t, s.Path, append(args, "--config", filepath.Join(s.Dir, "config.json"))...)
	p.Env = s.Env
	p.launch()
	return p
}

// StartServer returns a server that is ready.
func StartServer(t testing.TB, config Config) *Server {
	t.Helper()
	s := NewServer(t, config)
	s.Start()
	return s
}

// Launch starts the process and does not wait.
func (s *Server) Launch() {
	s.t.Helper()
	s.writeConfig()
	s.launch()
}

func (s *Server) writeConfig() {
	s.t.Helper()
	config, err := json.Marshal(s.Config)
	must(s.t, err)
	must(s.t, os.WriteFile(filepath.Join(s.Dir, "config.json"), config, 0o600))
}

// Start starts the process, or starts it again, and waits until it is ready.
func (s *Server) Start() {
	s.t.Helper()
	s.Launch()
	s.await("/readyz succeeds", s.Ready)
}

// Addr is the server's UDP address.
func (s *Server) Addr() string { return fmt.Sprint("127.0.0.1:", s.Config["GameServerPort"]) }

// URL is the server's HTTP address, without a path.
func (s *Server) URL() string { return fmt.Sprint("http://127.0.0.1:", s.Config["HTTPPort"]) }

// Ready reports whether /readyz succeeds now.
func (s *Server) Ready() bool {
	status, _ := s.Get("/readyz")
	return status == http.StatusOK
}

var httpClient = http.Client{Timeout: 10 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}}

// Get returns the status and body of a path, or else 0 and the error.
func (s *Server) Get(path string) (status int, body string) {
	response, err := httpClient.Get(s.URL() + path)
	if err != nil {
		return 0, err.Error()
	}
	defer func() { _ = response.Body.Close() }()
	content, err := io.ReadAll(response.Body)
	if err != nil {
		return 0, err.Error()
	}
	return response.StatusCode, string(content)
}
