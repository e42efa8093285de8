package admin

import (
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/mapweave/mapweave/internal/config"
)

func TestCredentialIsMadeOnceAndKeptPrivate(t *testing.T) {
	cfg := config.Config{DataDir: filepath.Join(t.TempDir(), "new")}
	if _, err := Credential(cfg, false); err == nil || !strings.Contains(err.Error(), "MAPWEAVE_ADMINTOKEN") {
		t.Fatalf("before the first start: %v", err)
	}
	made, err := Credential(cfg, true)
	if again, _ := Credential(cfg, true); err != nil || len(made) < 26 || again != made {
		t.Fatalf("made %q, then found %q: %v", made, again, err)
	}
	info, err := os.Stat(filepath.Join(cfg.DataDir, CredentialFile))
	if err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Fatal(info, err)
	}
	cfg.AdminToken = "the-configured-one"
	if got, _ := Credential(cfg, true); got != cfg.AdminToken {
		t.Fatalf("got %q", got)
	}
}

func TestCredentialFileAsEdited(t *testing.T) {
	cfg := config.Config{DataDir: t.TempDir()}
	for content, want := range map[string]string{"\uFEFFtyped-in-notepad\r\n": "typed-in-notepad", "\n": ""} {
		if err := os.WriteFile(filepath.Join(cfg.DataDir, CredentialFile), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := Credential(cfg, true); got != want || (err != nil) != (want == "") {
			t.Errorf("%q gave %q, %v", content, got, err)
		}
	}
}

func TestFailedWriteLeavesTheOldFile(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "scene.json")
	if err := WriteFile(path, strings.NewReader("old"), 0o644); err != nil {
		t.Fatal(err)
	}
	err := WriteFile(path, io.MultiReader(strings.NewReader("new"), iotest.ErrReader(io.ErrUnexpectedEOF)), 0o644)
	kept, _ := os.ReadFile(path)
	if files, _ := os.ReadDir(dir); err == nil || string(kept) != "old" || len(files) != 1 {
		t.Fatalf("%v left %q among %v", err, kept, files)
	}
}
