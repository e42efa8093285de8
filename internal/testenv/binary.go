package testenv

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
)

// Binary returns the path of mapweave, built once per test process, with the
// race detector if the test has it.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := buildOnce()
	must(t, err)
	return path
}

var buildOnce = sync.OnceValues(func() (string, error) {
	module, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}").Output()
	if err != nil {
		return "", fmt.Errorf("go list: %w", err)
	}
	root := strings.TrimSpace(string(module))
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	// go test removes the test binary's folder when it is done.
	path := filepath.Join(filepath.Dir(self), "mapweave")
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	dependOnSources(root)
	return path, Build(root, path)
})

// Build builds the mapweave of a source tree as Binary does.
func Build(root, path string, flags ...string) error {
	build := exec.Command("go", slices.Concat([]string{"build", "-buildvcs=false", fmt.Sprintf("-race=%t", hasRaceDetector()), "-o", path}, flags, []string{"."})...)
	build.Dir = root
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, output)
	}
	return nil
}

func hasRaceDetector() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// dependOnSources lists the module's folders. go test notes that, and so does
// not reuse a cached result once the server's source has changed.
func dependOnSources(root string) {
	_ = filepath.WalkDir(root, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && entry.Name() == ".git" {
			return fs.SkipDir
		}
		return nil
	})
}
