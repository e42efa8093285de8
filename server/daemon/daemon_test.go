package daemon_test

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/testenv"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// run runs a command with the server's settings.
func run(t *testing.T, s *testenv.Server, args ...string) (string, error) {
	cmd := exec.Command(testenv.Binary(t), args...)
	cmd.Dir, cmd.Env = s.Dir, s.Env
	output, err := cmd.CombinedOutput()
	return strings.TrimSpace(string(output)), err
}

func TestLifeUnderSystemd(t *testing.T) {
	t.Parallel()
	dir := must(os.MkdirTemp("", "")) // t.TempDir can be too long for a socket's name
	defer os.RemoveAll(dir)
	systemd := must(net.ListenPacket("unixgram", filepath.Join(dir, "notify")))
	defer systemd.Close()
	expect := func(want string) {
		state := make([]byte, 64)
		_ = systemd.SetReadDeadline(time.Now().Add(testenv.Patience))
		if n, _, err := systemd.ReadFrom(state); err != nil || string(state[:n]) != want {
			t.Fatalf("got %q, %v; want %s", state[:n], err, want)
		}
	}

	s := testenv.NewServer(t, testenv.Config{"LogFormat": "json"})
	s.Env = append(s.Env, "NOTIFY_SOCKET="+systemd.LocalAddr().String())
	s.Launch()
	expect("READY=1")
	if output, err := run(t, s, "health"); err != nil {
		t.Fatal(output)
	}
	testenv.DialText(t, s.Addr(), "ann").Join("7")
	if code := s.Stop(); code != 0 {
		t.Fatalf("SIGTERM gave exit code %d", code)
	}
	expect("STOPPING=1")
	if _, err := run(t, s, "health"); err == nil {
		t.Error("a stopped server is healthy")
	}

	log := s.Log()
	credential := strings.TrimSpace(string(must(os.ReadFile(filepath.Join(s.Dir, "data", admin.CredentialFile)))))
	if strings.Contains(log, credential) || !strings.Contains(log, s.URL()) || !strings.Contains(log, "set Host to 0.0.0.0") {
		t.Error("the log must have the link and the loopback notice, and not the credential")
	}
	for line := range strings.Lines(log) {
		if !json.Valid([]byte(line)) {
			t.Errorf("not JSON: %s", line)
		}
	}
}

func TestStartErrorsAreOneLine(t *testing.T) {
	t.Parallel()
	first := testenv.StartServer(t, nil)
	nobody := fmt.Sprintf("mongodb://ann:hunter2@127.0.0.1:%d/?serverSelectionTimeoutMS=200", testenv.FreePort(t))
	for cause, config := range map[string]testenv.Config{
		"GameServerPort": {"GameServerPort": first.Config["GameServerPort"]},
		"HTTPPort":       {"HTTPPort": first.Config["HTTPPort"]},
		"in use":         {"DataDir": filepath.Join(first.Dir, "data")},
		"MongoDB":        {"MongoURL": nobody},
		"TLSCert":        {"TLSCert": "none.pem", "TLSKey": "none.pem"},
		"Colour":         {"Colour": "red"},
	} {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			s := testenv.NewServer(t, config)
			s.Launch()
			code, log := s.Wait(), s.Log()
			if code != 1 || strings.Count(log, "\n") != 1 || !strings.Contains(log, cause) || strings.Contains(log, "hunter2") {
				t.Errorf("exit code %d", code)
			}
			if _, err := os.Stat(filepath.Join(s.Dir, "data")); err == nil {
				t.Error("a failed start made the data folder")
			}
		})
	}
}

func TestAliveButNotReadyWhileStarting(t *testing.T) {
	t.Parallel()
	silent := must(net.Listen("tcp", "127.0.0.1:0"))
	defer silent.Close()
	s := testenv.NewServer(t, testenv.Config{"MongoURL": "mongodb://" + silent.Addr().String()})
	s.Launch()
	testenv.Eventually(t, "/healthz succeeds", func() bool {
		status, _ := s.Get("/healthz")
		return status == http.StatusOK
	})
	if status, _ := s.Get("/readyz"); status != http.StatusServiceUnavailable {
		t.Errorf("/readyz gave %d", status)
	}
	if code := s.Stop(); code != 0 {
		t.Errorf("SIGTERM gave exit code %d", code)
	}
}

func TestTLSAndMintedToken(t *testing.T) {
	t.Parallel()
	both, trusting := testenv.Certificate(t)
	s := testenv.NewServer(t, testenv.Config{"TLSCert": both, "TokenSecret": strings.Repeat("s", 32)})
	s.Env = append(s.Env, "MAPWEAVE_TLSKEY="+both) // only the unit has it
	s.Launch()
	s.Env = s.Env[:len(s.Env)-1]
	testenv.Eventually(t, "mapweave health succeeds", func() bool {
		_, err := run(t, s, "health")
		return err == nil
	})
	response, err := trusting.Get(strings.Replace(s.URL(), "http", "https", 1) + "/readyz")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK || s.Ready() {
		t.Errorf("HTTPS gave %s, or plain HTTP worked", response.Status)
	}

	if output, err := run(t, s, "maps"); err != nil {
		t.Error(output)
	}
	token := must(run(t, s, "token", "ann", "--map", "7"))
	ann := testenv.DialText(t, s.Addr(), "ann")
	for mapID, status := range map[string]string{"7": ";s", "8": ";f"} {
		sent := ann.Send("PlayerJoin", "Ann", mapID, "", token)
		if answer := ann.Await(strings.TrimSuffix(sent, token)); !strings.HasSuffix(answer, status) {
			t.Errorf("a token for map 7 got %s", answer)
		}
	}
}

func TestMongoURLDoesNotHideMapsInDataDir(t *testing.T) {
	t.Parallel()
	s := testenv.StartServer(t, nil)
	testenv.DialText(t, s.Addr(), "ann").Join("7")
	s.Stop()
	url := testenv.MongoURL(t)
	s.Config["MongoURL"], s.Config["MongoDatabase"] = url, testenv.MongoDatabase(t, url)
	if s.Launch(); s.Wait() != 1 || !strings.Contains(s.Log(), "mapweave recover FILE") {
		t.Fatal("the server started, or did not name the way out")
	}
	s.Config["DataDir"] = "other"
	s.Start()
}
