package testenv

// Pause skips the test.
func (p *Process) Pause() { Lack(p.t, "Windows has no signal that pauses a process") }

// Resume is never reached.
func (p *Process) Resume() {}
