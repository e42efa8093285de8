package e2e

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/internal/must"
	"github.com/mapweave/mapweave/internal/testenv"
)

func TestTheDocumentedProgramRunsFromAnotherModule(t *testing.T) {
	t.Parallel()
	root, dir := must.Get(filepath.Abs("..")), t.TempDir()
	source := string(must.Get(os.ReadFile(filepath.Join(root, "examples", "protected-zone", "main.go"))))
	if !strings.Contains(string(must.Get(os.ReadFile(filepath.Join(root, "docs", "library.md")))), source) {
		t.Error("docs/library.md does not show the example as it is")
	}
	const module = "github.com/mapweave/mapweave"
	for name, text := range map[string]string{
		"main.go": source,
		"go.mod":  strings.Replace(string(must.Get(os.ReadFile(filepath.Join(root, "go.mod")))), module, "example.com/game", 1) + "require " + module + " v0.0.0\nreplace " + module + " => " + root + "\n",
		"go.sum":  string(must.Get(os.ReadFile(filepath.Join(root, "go.sum")))),
	} {
		noError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	build := exec.CommandContext(t.Context(), "go", "build", "-buildvcs=false", "-o", "game", ".")
	build.Dir = dir
	if printed, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, printed)
	}

	game := testenv.NewServer(t, nil)
	game.Path = filepath.Join(dir, "game")
	game.Start()
	ann := must.Get(client.Dial(t.Context(), client.Options{Addresses: []string{game.Addr()}, User: "ann", Map: "7"}))
	defer ann.Close()
	for id, x := range map[string]float32{"inside": 3, "outside": 30} {
		noError(t, ann.Create(t.Context(), id, client.Object{Asset: "crate", Type: "prop", Transform: client.Transform{Position: client.Vector{X: x}}}))
	}
	if refusal, _ := errors.AsType[*client.Refusal](ann.Wait(t.Context())); refusal == nil || refusal.Reason != "inside would be in the protected zone" {
		t.Errorf("the refusal is %v", refusal)
	}
	if scene, _ := game.Command("", "export", "7"); !strings.Contains(scene, "outside") || strings.Contains(scene, "inside") {
		t.Errorf("the program's own export says %s", scene)
	}
}
