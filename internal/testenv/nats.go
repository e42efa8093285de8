package testenv

import (
	"strconv"
	"testing"
)

// Nats is a nats-server of the test's own.
type Nats struct {
	*Process
	Addr string
	URL  string
}

// StartNats starts a nats-server, with any further arguments.
func StartNats(t testing.TB, args ...string) *Nats {
	t.Helper()
	port := FreePort(t)
	args = append([]string{"--addr", "127.0.0.1", "--port", strconv.Itoa(port)}, args...)
	n := &Nats{Process: newProcess(t, Need(t, "nats-server"), args...), Addr: loopback(port), URL: "nats://" + loopback(port)}
	n.Start()
	return n
}

// Start starts it again on its port, and waits until it listens.
func (n *Nats) Start() {
	n.t.Helper()
	n.startAndAwait("Server is ready")
}
