package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/mapweave/mapweave/internal/testenv"
)

// TestTranscripts plays each file of testdata/transcripts against fresh servers. Its lines are:
//
//	config {JSON}   settings, before anything else; "{mapserver}" is a stand-in map server
//	a > TEXT        socket a sends; \n, \r and \0 are escapes; {token USER MAP SECONDS} is a JWT
//	a b < TEXT      the next datagram at a and at b; * stands for one field
//	save [SECONDS]  the map server reports a save made now, or so far ahead
//	sleep SECONDS
//	restart [kill]  SIGTERM or SIGKILL for every server, then a start on the same store
//
// A datagram that no line expects is a failure. In a cluster, each socket talks to another node.
func TestTranscripts(t *testing.T) {
	paths, _ := filepath.Glob("testdata/transcripts/*.txt")
	if len(paths) == 0 {
		t.Fatal("there are no transcripts")
	}
	playAll := func(t *testing.T, nodes int, storage func(*testing.T) testenv.Config) {
		for _, path := range paths {
			t.Run(filepath.Base(path), func(t *testing.T) {
				t.Parallel()
				playTranscript(t, path, nodes, storage(t))
			})
		}
	}
	t.Run("embedded", func(t *testing.T) {
		playAll(t, 1, func(t *testing.T) testenv.Config { return embedded(t.TempDir()) })
	})
	t.Run("mongo", func(t *testing.T) {
		url := testenv.MongoURL(t)
		playAll(t, 1, func(t *testing.T) testenv.Config { return inMongo(t, url) })
	})
	t.Run("cluster", func(t *testing.T) {
		url := testenv.MongoURL(t)
		playAll(t, 3, func(t *testing.T) testenv.Config {
			settings := inMongo(t, url)
			settings["NatsURL"] = testenv.StartNats(t).URL
			return settings
		})
	})
}

var (
	expectLine  = regexp.MustCompile(`^([a-z ]+) < (.*)$`)
	tokenMark   = regexp.MustCompile(`\{token (\S+) (\S+) (-?\d+)\}`)
	timePadding = regexp.MustCompile(`^((?:Player|Asset)Move\$[^;]*;)0+(\d)`)
	escapes     = strings.NewReplacer(`\n`, "\n", `\r`, "\r", `\0`, "\x00")
)

// performance is one transcript being played.
type performance struct {
	t        *testing.T
	settings testenv.Config
	nodes    []deployment
	sockets  map[string]*testenv.TextClient
	savedAt  atomic.Pointer[time.Time]
	// A server that was killed says again what it cannot be sure to have sent.
	mayRepeat map[string][]string
}

func playTranscript(t *testing.T, path string, nodes int, storage testenv.Config) {
	content, err := os.ReadFile(path)
	noError(t, err)
	p := &performance{t: t, settings: maps.Clone(storage), sockets: map[string]*testenv.TextClient{}, mayRepeat: map[string][]string{}}
	for i, line := range strings.Split(string(content), "\n") {
		if line = strings.TrimSuffix(line, "\r"); line == "" || line[0] == '#' {
			continue
		}
		if settings, ok := strings.CutPrefix(line, "config "); ok {
			noError(t, json.Unmarshal([]byte(strings.ReplaceAll(settings, "{mapserver}", p.startMapServer())), &p.settings))
			continue
		}
		for len(p.nodes) < nodes {
			p.nodes = append(p.nodes, deploy(t, p.settings))
		}
		p.play(fmt.Sprintf("%s:%d", path, i+1), line)
	}
	// Any earlier stray datagram has taken the place of an expected one.
	time.Sleep(50 * time.Millisecond)
	for name, socket := range p.sockets {
		if extra := socket.Drain(); len(extra) > 0 {
			t.Errorf("at the end, %s also got %q", name, extra)
		}
	}
}

func (p *performance) play(where, line string) {
	if expected := expectLine.FindStringSubmatch(line); expected != nil {
		for name := range strings.FieldsSeq(expected[1]) {
			p.expect(where, name, expected[2])
		}
		return
	}
	if name, text, ok := strings.Cut(line, " > "); ok {
		p.socket(name).SendRaw(escapes.Replace(tokenMark.ReplaceAllStringFunc(text, p.mint)))
		return
	}
	switch verb, argument, _ := strings.Cut(line, " "); verb {
	case "save":
		// The log's times are whole milliseconds, and none may equal the save's.
		time.Sleep(2 * time.Millisecond)
		p.savedAt.Store(new(time.Now().Add(p.seconds(argument))))
		time.Sleep(2 * time.Millisecond)
	case "sleep":
		time.Sleep(p.seconds(argument))
	case "restart":
		p.restart(argument == "kill")
	default:
		p.t.Fatalf("%s: cannot read %q", where, line)
	}
}

func (p *performance) expect(where, name, want string) {
	pattern := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(want), `\*`, "[^;]*") + "$")
	for {
		got, _ := p.socket(name).Next(testenv.Patience)
		if got = unpadded(got); pattern.MatchString(got) {
			return
		}
		if !slices.ContainsFunc(p.mayRepeat[name], func(old string) bool { return unpadded(old) == got }) {
			p.t.Fatalf("%s: %s got %q, not %q", where, name, got, want)
		}
	}
}

func unpadded(datagram string) string { return timePadding.ReplaceAllString(datagram, "$1$2") }

func (p *performance) socket(name string) *testenv.TextClient {
	if p.sockets[name] == nil {
		p.sockets[name] = p.nodes[len(p.sockets)%len(p.nodes)].dial(name)
	}
	return p.sockets[name]
}

func (p *performance) restart(kill bool) {
	for _, node := range p.nodes {
		if kill {
			node.Kill()
		} else {
			node.stopCleanly()
		}
	}
	if kill {
		for name, socket := range p.sockets {
			p.mayRepeat[name] = socket.Received()
		}
	}
	for _, node := range p.nodes {
		node.Start()
	}
}

func (p *performance) seconds(text string) time.Duration {
	if text == "" {
		return 0
	}
	seconds, err := strconv.ParseFloat(text, 64)
	noError(p.t, err)
	return time.Duration(seconds * float64(time.Second))
}

func (p *performance) mint(mark string) string {
	parts := tokenMark.FindStringSubmatch(mark)
	claims := jwt.MapClaims{"sub": parts[1], "map": parts[2], "exp": time.Now().Add(p.seconds(parts[3])).Unix()}
	token, err := jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString([]byte(p.settings["TokenSecret"].(string)))
	noError(p.t, err)
	return token
}

// startMapServer returns the URL of one that knows no map until the first save.
func (p *performance) startMapServer() string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if at := p.savedAt.Load(); at != nil && r.URL.Path == "/map_time" {
			fmt.Fprintf(w, `{"code":1,"message":%q}`, at.UTC().Format("2006-01-02T15:04:05.0000000Z"))
			return
		}
		http.Error(w, `{"code":0}`, http.StatusNotFound)
	}))
	p.t.Cleanup(server.Close)
	return server.URL
}
