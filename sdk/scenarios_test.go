package sdk_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/mapweave/mapweave/internal/testenv"
)

func TestScenarios(t *testing.T) {
	files, _ := filepath.Glob("scenarios/*.txt")
	if len(files) == 0 {
		t.Fatal("there are no scenarios")
	}
	for _, k := range kinds(t) {
		for _, file := range files {
			name := k.name + "-" + strings.TrimSuffix(filepath.Base(file), ".txt")
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				script, err := os.ReadFile(file)
				check(t, err)
				s := &stage{t: t, kind: k, server: testenv.StartServer(t, nil), runners: map[string]*runner{}, links: map[string]*link{}}
				for i, line := range strings.Split(string(script), "\n") {
					if problem := s.play(strings.TrimSpace(line)); problem != "" {
						t.Fatalf("%s:%d: %s\ngot: %s", file, i+1, line, problem)
					}
				}
			})
		}
	}
}

type stage struct {
	t       *testing.T
	kind    kind
	server  *testenv.Server
	runners map[string]*runner
	links   map[string]*link
}

// play returns what went wrong, or "".
func (s *stage) play(line string) (problem string) {
	who, rest, _ := strings.Cut(line, " ")
	switch {
	case line == "" || line[0] == '#':
	case line == "server kill":
		s.server.Kill()
	case line == "server start":
		s.server.Start()
	case line == "server forget":
		s.server.Config["DataDir"] = s.t.TempDir()
	case s.links[who] != nil && slices.Contains([]string{"hold", "deafen", "cut", "mend"}, rest):
		s.links[who].set(rest)
	case strings.HasSuffix(who, ":"):
		return s.tell(strings.TrimSuffix(who, ":"), rest)
	default:
		return "a line that the driver does not know"
	}
	return ""
}

func (s *stage) tell(user, line string) (problem string) {
	if s.runners[user] == nil {
		s.links[user] = startLink(s.t, s.server, s.kind.webSocket)
		s.runners[user] = s.kind.join(s.t, s.links[user].address, mapID, user)
	}
	question, want, waits := strings.Cut(line, " ~ ")
	if !waits {
		var asks bool
		if question, want, asks = strings.Cut(line, " = "); !asks {
			want = "ok"
		}
	}
	for deadline := time.Now().Add(testenv.Patience); ; time.Sleep(10 * time.Millisecond) {
		got := s.runners[user].ask(question)
		if matches(got, want) {
			return ""
		} else if !waits || time.Now().After(deadline) {
			return got
		}
	}
}

// matches compares numbers to a thousandth, and takes "ID" for any new id.
func matches(got, want string) bool {
	split := func(text string) []string { return strings.Fields(strings.ReplaceAll(text, "/", " ")) }
	return slices.EqualFunc(split(got), split(want), func(got, want string) bool {
		a, errA := strconv.ParseFloat(got, 64)
		b, errB := strconv.ParseFloat(want, 64)
		return got == want || errA == nil && (errB == nil && math.Abs(a-b) < 0.001 || want == "ID" && a >= 1e9 && a <= math.MaxInt32)
	})
}
