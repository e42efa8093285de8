package commands

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/scene"
)

// A script's line is a command that must be accepted, or "command => what is heard".
// The other lines are: wait (a minute), away, back, mark, restore and import (of the mark).
func TestScripts(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txt")
	if len(paths) == 0 {
		t.Fatal("no scripts")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			script, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			play(t, string(script))
		})
	}
}

func play(t *testing.T, script string) {
	table := newTable()
	var marked []*scene.Object
	for number, line := range strings.Split(script, "\n") {
		line, want, expects := strings.Cut(line, " =>")
		var decision Decision
		switch {
		case line == "" || line[0] == '#':
		case line == "wait":
			table.moment.Now += 60_000
		case line == "away", line == "back":
			table.moment.StoreAway = line == "away"
		case line == "mark":
			marked = table.state.Scene.Objects()
		case line == "restore":
			decision = table.decide(Request{Replacement: &Replacement{Objects: marked, Cause: state.ByRestore}})
		case line == "import":
			decision = table.decide(Request{Replacement: &Replacement{Objects: marked, Cause: state.ByImport}})
		default:
			decision = table.ask(line)
		}
		if got := shorten(decision); expects && got != strings.TrimSpace(want) || !expects && decision.Refusal != nil {
			t.Fatalf("line %d: %s => %s", number+1, line, got)
		}
	}
}
