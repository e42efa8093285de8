package console_test

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/internal/must"
	"github.com/mapweave/mapweave/internal/testenv"
)

// site is the built binary, which the tests prepare and question with its own commands.
type site struct {
	*testenv.Server
	t testing.TB
}

func startSite(t testing.TB, config testenv.Config) site {
	return site{testenv.StartServer(t, config), t}
}

const house, tree = "house -6 0 0", "tree 6 3 0"

// startStreet serves map 7, which ann owns, with a house and a tree.
func startStreet(t testing.TB, config testenv.Config) site {
	s := startSite(t, config)
	s.furnish(`{"id":"1","asset":"house","type":"Object","position":[-6,0,0],"scale":[4,3,3]}`,
		`{"id":"2","asset":"tree","type":"Object","position":[6,0,3],"scale":[2,4,2]}`)
	return s
}

func (s site) furnish(objects ...string) {
	s.t.Helper()
	s.feed(`{"version":2,"objects":[`+strings.Join(objects, ",")+"]}", "import", "7", "-", "--owner", "ann")
}

func (s site) feed(stdin string, args ...string) string {
	s.t.Helper()
	output, state := s.Command(stdin, args...)
	if !state.Success() {
		s.t.Fatalf("mapweave %s: %s", args, output)
	}
	return output
}

func (s site) run(args ...string) string {
	s.t.Helper()
	return s.feed("", args...)
}

// says checks that a command prints each of the texts.
func (s site) says(command string, texts ...string) {
	s.t.Helper()
	output := s.run(strings.Fields(command)...)
	for _, text := range texts {
		if !strings.Contains(output, text) {
			s.t.Errorf("mapweave %s does not say %s:\n%s", command, text, output)
		}
	}
}

// assets lists what the server has stored on map 7, in order of id.
func (s site) assets() (assets []string) {
	var file struct{ Objects []struct{ Asset string } }
	must.Do(json.Unmarshal([]byte(s.run("export", "7")), &file))
	for _, object := range file.Objects {
		if object.Asset != "" {
			assets = append(assets, object.Asset)
		}
	}
	return assets
}

func (s site) batch(body string) {
	s.t.Helper()
	request := must.Get(http.NewRequestWithContext(s.t.Context(), http.MethodPost, s.URL()+"/api/batch?map=7", strings.NewReader(body)))
	request.Header.Set("Authorization", "Bearer "+s.credential())
	answer, err := http.DefaultClient.Do(request)
	must.Do(err)
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusOK {
		s.t.Fatalf("the batch got %s", answer.Status)
	}
}

func (s site) credential() string { return credentialIn(filepath.Join(s.Dir, "data", "admin-token")) }

func credentialIn(path string) string { return strings.TrimSpace(string(must.Get(os.ReadFile(path)))) }

// startDemo runs mapweave demo, and returns the link that it would print to a terminal.
func startDemo(t testing.TB) (demo *testenv.Process, link string) {
	server := testenv.NewServer(t, nil)
	server.Env = append(server.Env, "TMPDIR="+server.Dir) // a killed demo cannot remove its data
	demo = server.Begin("demo")
	var found []string
	testenv.Eventually(t, "the demo prints its link", func() bool {
		found = regexp.MustCompile(`(?s)(http://\S+).*credential is in ([^\n]+)\n`).FindStringSubmatch(demo.Log())
		return found != nil
	})
	return demo, found[1] + "&admin=" + credentialIn(found[2])
}
