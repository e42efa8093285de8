// Package testenv gives tests real things to talk to: mongod, nats-server, the
// mapweave binary and a text client. All are on loopback and end with the test.
package testenv

import (
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"testing"
	"time"
)

// Patience is how long a test waits for something that should happen. It is
// generous because only a failing test waits that long.
const Patience = 60 * time.Second

// Need returns the path of a program on PATH, or else calls Lack.
func Need(t testing.TB, tool string) string {
	t.Helper()
	path, err := exec.LookPath(tool)
	if err != nil {
		Lack(t, tool+" is not on PATH")
	}
	return path
}

// Lack skips a test that this machine cannot run, or fails it when CI is set.
func Lack(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("%s, and under CI nothing may be skipped", reason)
	}
	t.Skipf("skipped: %s", reason)
}

// Eventually waits until the condition holds.
func Eventually(t testing.TB, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !condition(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

var portsGiven sync.Map

// FreePort returns a loopback port that is free for both TCP and UDP. It lies
// below the ephemeral range, so no outgoing connection takes it during a restart.
func FreePort(t testing.TB) int {
	t.Helper()
	for range 100 {
		port := 10000 + rand.IntN(22000)
		if _, given := portsGiven.LoadOrStore(port, true); !given && isFree(loopback(port)) {
			return port
		}
	}
	t.Fatal("found no free port")
	return 0
}

func isFree(addr string) bool {
	tcp, err := net.Listen("tcp", addr)
	if err != nil {
		return false
	}
	defer func() { _ = tcp.Close() }()
	udp, err := net.ListenPacket("udp", addr)
	return err == nil && udp.Close() == nil
}

func loopback(port int) string { return "127.0.0.1:" + strconv.Itoa(port) }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
