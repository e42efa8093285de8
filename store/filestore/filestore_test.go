package filestore

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mapweave/mapweave/store"
	"github.com/mapweave/mapweave/store/storetest"
)

func opener(dir string) func() (store.Store, error) {
	return func() (store.Store, error) { return Open(dir) }
}

func TestContract(t *testing.T) {
	storetest.Run(t, func(t *testing.T) func() (store.Store, error) {
		return opener(t.TempDir())
	})
}

func BenchmarkStore(b *testing.B) {
	s, err := Open(b.TempDir())
	if err != nil {
		b.Fatal(err)
	}
	defer s.Close()
	storetest.Benchmark(b, s)
}

func wantRefusal(t *testing.T, dir, cause string) {
	t.Helper()
	if _, err := Open(dir); err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "\n") {
		t.Fatalf("got %v, want one line with %q", err, cause)
	}
}

func TestFolderIsPrivateAndForOneProcess(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "data")
	storetest.NewSubject(t, opener(dir))
	wantRefusal(t, dir, "in use by another process")
	for _, path := range []string{dir, filepath.Join(dir, storeName), filepath.Join(dir, oldName)} {
		if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s: %v, %v", path, info, err)
		}
	}
}

func TestVolatileRunsInABubble(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := storetest.NewSubject(t, func() (store.Store, error) { return OpenVolatile(t.TempDir()) })
		_, err := s.Store.Heartbeat(t.Context(), "a")
		s.Must(err)
		s.Claim("7", "a")
		time.Sleep(store.LeaseTTL - time.Millisecond)
		s.Equal("the owner just in time", s.Claim("7", "b"), "a")
		time.Sleep(time.Millisecond)
		s.Equal("the owner after that", s.Claim("7", "b"), "b")
	})
}
