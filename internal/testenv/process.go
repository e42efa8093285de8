package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// Process is a child that a test can stop, pause and start again.
type Process struct {
	Path string   // of the program
	Dir  string   // its working directory
	Env  []string // added to the test's own, which is cleared of MAPWEAVE_ variables

	t      testing.TB
	args   []string
	cmd    *exec.Cmd
	exited chan struct{}
}

func newProcess(t testing.TB, path string, args ...string) *Process {
	p := &Process{Dir: t.TempDir(), t: t, Path: path, args: args}
	t.Cleanup(func() {
		p.Kill()
		if t.Failed() {
			lines := strings.Split(p.Log(), "\n")
			t.Logf("the last output of %s:\n%s", filepath.Base(path), strings.Join(lines[max(0, len(lines)-25):], "\n"))
		}
	})
	return p
}

func (p *Process) launch() {
	p.t.Helper()
	if p.Running() {
		p.t.Fatalf("%s is running already", p.Path)
	}
	output, err := os.OpenFile(p.logPath(), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	must(p.t, err)
	defer func() { _ = output.Close() }()

	cmd := exec.Command(p.Path, p.args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = p.Dir, output, output, dieWithParent()
	cmd.Env = p.environment()
	must(p.t, cmd.Start())
	exited := make(chan struct{})
	p.cmd, p.exited = cmd, exited
	go func() {
		_ = cmd.Wait() // Wait reads the status
		close(exited)
	}()
}

func (p *Process) environment() (variables []string) {
	for _, variable := range os.Environ() {
		if !strings.HasPrefix(variable, "MAPWEAVE_") {
			variables = append(variables, variable)
		}
	}
	return append(variables, p.Env...)
}

// await waits for a condition that cannot come true once the process has exited.
func (p *Process) await(what string, condition func() bool) {
	p.t.Helper()
	Eventually(p.t, what, func() bool {
		if !p.Running() {
			p.t.Fatalf("%s ended (%v) before %s", filepath.Base(p.Path), p.cmd.ProcessState, what)
		}
		return condition()
	})
}

// startAndAwait launches the process and waits for it to print the text.
func (p *Process) startAndAwait(text string) {
	p.t.Helper()
	before := len(p.Log())
	p.launch()
	p.await("it prints "+text, func() bool { return strings.Contains(p.Log()[before:], text) })
}

// Running reports whether the process has started and not yet exited.
func (p *Process) Running() bool {
	select {
	case <-p.exited:
		return false
	default:
		return p.cmd != nil
	}
}

// PID returns the id of the latest process.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Signal sends a signal and does not wait.
func (p *Process) Signal(signal os.Signal) {
	p.t.Helper()
	must(p.t, p.cmd.Process.Signal(signal))
}

// Wait returns the exit code once the process has ended: -1 if a signal ended it.
func (p *Process) Wait() int {
	p.t.Helper()
	select {
	case <-p.exited:
	case <-time.After(Patience):
		p.t.Fatalf("%s did not exit", p.Path)
	}
	return p.cmd.ProcessState.ExitCode()
}

// Stop sends SIGTERM and returns the exit code.
func (p *Process) Stop() int {
	p.t.Helper()
	p.Signal(syscall.SIGTERM)
	return p.Wait()
}

// Kill sends SIGKILL, if the process is running, and waits for its end.
func (p *Process) Kill() {
	if p.Running() {
		_ = p.cmd.Process.Kill() // it may just have exited
		<-p.exited
	}
}

// Log returns all that the process has printed, over all its starts.
func (p *Process) Log() string {
	output, _ := os.ReadFile(p.logPath()) // there is none before the first start
	return string(output)
}

func (p *Process) logPath() string { return filepath.Join(p.Dir, "output.log") }
