package sdk_test

import (
	"bufio"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/internal/testenv"
)

// kind is one of the clients, as a program that speaks the words of scenarios/README.md.
type kind struct {
	name      string
	command   []string
	webSocket bool
}

func kinds(t *testing.T, mcsFlags ...string) []kind {
	built := filepath.Join(t.TempDir(), "runner")
	output(t, "", "go", "build", "-o", built, "./testdata/runner")
	return []kind{
		{"Go", []string{built}, false},
		{"CSharp", []string{testenv.Need(t, "mono"), compile(t, append(mcsFlags, "testdata/Runner.cs")...)}, false},
		{"JavaScript", append(node(t), "testdata/runner.mjs"), true},
	}
}

// node is the command for a Node that has a WebSocket.
func node(t *testing.T) []string {
	return []string{testenv.Need(t, "node"), "--no-warnings", "--experimental-websocket"}
}

// output runs a command in a folder, and fails the test if it fails.
func output(t *testing.T, dir string, command ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir = dir
	printed, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", strings.Join(command, " "), err, printed)
	}
	return strings.TrimSpace(string(printed))
}

type runner struct {
	t       *testing.T
	lines   io.Writer
	answers *bufio.Reader
	joined  string // how many milliseconds that took
}

func (k kind) join(t *testing.T, address, mapID, user string) *runner {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), k.command[0], slices.Concat(k.command[1:], []string{address, mapID, user})...)
	cmd.Stderr = t.Output()
	lines, err := cmd.StdinPipe()
	check(t, err)
	answers, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has ended it
	r := &runner{t: t, lines: lines, answers: bufio.NewReader(answers)}
	var ok bool
	if r.joined, ok = strings.CutPrefix(r.read(), "ok "); !ok {
		t.Fatalf("%s could not join: %s", user, r.joined)
	}
	return r
}

func (r *runner) read() string {
	r.t.Helper()
	answer, err := r.answers.ReadString('\n')
	check(r.t, err)
	return strings.TrimSpace(answer)
}

func (r *runner) ask(line string) string {
	r.t.Helper()
	_, err := fmt.Fprintln(r.lines, line)
	check(r.t, err)
	return r.read()
}
