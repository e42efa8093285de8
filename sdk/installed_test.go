package sdk_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/internal/testenv"
)

func write(t *testing.T, path, content string) {
	t.Helper()
	check(t, os.WriteFile(path, []byte(content), 0o600))
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	check(t, err)
	return string(content)
}

// codeIn returns the first block of that language in a Markdown file.
func codeIn(t *testing.T, path, language string) string {
	_, rest, _ := strings.Cut(read(t, path), "```"+language+"\n")
	code, _, _ := strings.Cut(rest, "```")
	return code
}

// installJS returns a project outside the checkout that has installed the npm archive.
func installJS(t *testing.T) (dir string) {
	tools, err := filepath.Abs("../.ci/node_modules/.bin")
	check(t, err)
	if _, err := os.Stat(tools); err != nil {
		testenv.Lack(t, "tsc is missing: run npm ci in .ci")
	}
	t.Setenv("PATH", tools+string(os.PathListSeparator)+os.Getenv("PATH"))
	dir, npm := t.TempDir(), testenv.Need(t, "npm")
	write(t, filepath.Join(dir, "package.json"), `{"type": "module"}`)
	output(t, "js", npm, "pack", "--offline", "--pack-destination", dir)
	archives, _ := filepath.Glob(filepath.Join(dir, "*.tgz"))
	output(t, dir, append([]string{npm, "install", "--offline", "--no-audit"}, archives...)...)
	return dir
}

func TestInstalledPackagesJoinAndEdit(t *testing.T) {
	edits := func(t *testing.T, command ...string) {
		ann := kind{command: command}.join(t, testenv.StartServer(t, nil).Addr(), mapID, "ann")
		ann.ask("apply create a 1/2/3")
		testenv.Eventually(t, "the edit is durable", func() bool { return ann.ask("durable count") == "1" })
	}
	t.Run("npm", func(t *testing.T) {
		dir, server := installJS(t), testenv.StartServer(t, nil)
		write(t, filepath.Join(dir, "main.js"), strings.Replace(codeIn(t, "js/README.md", "js"), "http://localhost:8060", server.URL(), 1))
		if got := output(t, dir, append(node(t), "main.js")...); got != "amber" {
			t.Errorf("the README's code prints %q", got)
		}
		write(t, filepath.Join(dir, "typed.ts"), read(t, filepath.Join(dir, "main.js"))+"// @ts-expect-error\nclient.scene.world(7);\n")
		output(t, dir, "tsc", "--noEmit", "--strict", "--module", "nodenext", "--target", "es2023", "typed.ts")
	})
	t.Run("Go", func(t *testing.T) {
		const module = "github.com/mapweave/mapweave"
		root, err := filepath.Abs("..")
		check(t, err)
		dir := t.TempDir()
		write(t, filepath.Join(dir, "go.mod"), strings.Replace(read(t, "../go.mod"), module, "example.com/game", 1)+"\nrequire "+module+" v0.0.0\nreplace "+module+" => "+root+"\n")
		write(t, filepath.Join(dir, "go.sum"), read(t, "../go.sum"))
		write(t, filepath.Join(dir, "main.go"), read(t, "testdata/runner/main.go"))
		output(t, dir, "go", "build", "-o", "game", ".")
		edits(t, filepath.Join(dir, "game"))
	})
	t.Run("Unity", func(t *testing.T) {
		dir := t.TempDir()
		// The Package Manager takes an archive in npm's format.
		archive := output(t, "unity", testenv.Need(t, "npm"), "pack", "--offline", "--silent", "--pack-destination", dir)
		output(t, dir, "tar", "-xzf", archive)
		write(t, filepath.Join(dir, "Runner.cs"), read(t, "testdata/Runner.cs"))
		output(t, dir, testenv.Need(t, "mcs"), "Runner.cs", "-recurse:package/Runtime/*.cs")
		edits(t, testenv.Need(t, "mono"), filepath.Join(dir, "Runner.exe"))
	})
}
