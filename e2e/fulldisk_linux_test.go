package e2e

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

func TestFullDisk(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if err := unix.Mount("tmpfs", dir, "tmpfs", 0, "size=8m"); err != nil {
		t.Logf("cannot mount a small disk (%v), so a limit on the size of files fails the writes", err)
		d := deploy(t, embedded(dir))
		limit := func(bytes uint64) func() {
			return func() {
				noError(t, unix.Prlimit(d.PID(), unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil))
			}
		}
		rideOut(d, limit(0), limit(unix.RLIM_INFINITY))
		return
	}
	t.Cleanup(func() { noError(t, unix.Unmount(dir, unix.MNT_DETACH)) })

	ballast := filepath.Join(dir, "ballast")
	rideOut(deploy(t, embedded(dir)), func() {
		if err := os.WriteFile(ballast, make([]byte, 8<<20), 0o600); !errors.Is(err, unix.ENOSPC) {
			t.Fatalf("filling the disk: %v", err)
		}
	}, func() { noError(t, os.Remove(ballast)) })
}
