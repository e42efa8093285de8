//go:build unix

package testenv

import "syscall"

// Pause freezes the process. Its sockets stay open and silent.
func (p *Process) Pause() { p.Signal(syscall.SIGSTOP) }

// Resume ends a Pause.
func (p *Process) Resume() { p.Signal(syscall.SIGCONT) }
