package boltstore

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/mapweave/mapweave/store"
	"github.com/mapweave/mapweave/store/storetest"
)

func opener(dir string) func() (store.Store, error) {
	return func() (store.Store, error) { return Open(dir) }
}

func TestContract(t *testing.T) {
	storetest.Run(t, func(t *testing.T) func() (store.Store, error) {
		dir := t.TempDir()
		t.Cleanup(func() { checkFile(t, dir) })
		return opener(dir)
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

func changeFile(t *testing.T, dir string, change func(*bolt.Tx) error) {
	t.Helper()
	db, err := bolt.Open(filepath.Join(dir, FileName), 0o600, nil)
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(db.Update(change), db.Close()); err != nil {
		t.Fatal(err)
	}
}

// checkFile runs bolt's own check, and looks for snapshot data that nothing refers to.
func checkFile(t *testing.T, dir string) {
	changeFile(t, dir, func(tx *bolt.Tx) error {
		for err := range tx.Check() {
			t.Error(err)
		}
		strays := 0
		_ = tx.Bucket(blobsBucket).ForEachBucket(func([]byte) error { strays++; return nil })
		_ = tx.Bucket(snapshotsBucket).ForEachBucket(func(id []byte) error {
			return tx.Bucket(snapshotsBucket).Bucket(id).ForEach(func(_, _ []byte) error { strays--; return nil })
		})
		if strays != 0 {
			t.Errorf("%d more blobs than snapshots", strays)
		}
		return nil
	})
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
	for _, path := range []string{dir, filepath.Join(dir, FileName)} {
		if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s: %v, %v", path, info, err)
		}
	}
}

func TestRefusesNewerFormat(t *testing.T) {
	dir := t.TempDir()
	s := storetest.NewSubject(t, opener(dir))
	s.Must(s.Store.Close())
	changeFile(t, dir, func(tx *bolt.Tx) error { return tx.Bucket(metaBucket).Put(formatKey, []byte("2")) })
	wantRefusal(t, dir, "use a newer Mapweave")
}

func TestRefusesDamagedFile(t *testing.T) {
	source := t.TempDir()
	s := storetest.NewSubject(t, opener(source))
	s.Append(storetest.NewRun("7", 1, 1, 2000))
	whole, err := os.ReadFile(filepath.Join(source, FileName))
	s.Must(err)
	for _, content := range [][]byte{bytes.Repeat([]byte("text\n"), 9000), whole[:8*os.Getpagesize()]} {
		dir := t.TempDir()
		s.Must(os.WriteFile(filepath.Join(dir, FileName), content, 0o600))
		wantRefusal(t, dir, FileName)
	}
}

func TestDamagedRecordFailsOnlyItsMap(t *testing.T) {
	dir := t.TempDir()
	s := storetest.NewSubject(t, opener(dir))
	s.Append(storetest.NewRun("7", 1, 1, 3), storetest.NewRun("8", 1, 1, 3))
	s.Must(s.Store.Close())
	changeFile(t, dir, func(tx *bolt.Tx) error {
		return tx.Bucket(logBucket).Bucket([]byte("7")).Put(numberKey(2), []byte("x"))
	})
	s.Reopen()
	if err := s.Store.Scan(t.Context(), "7", 0, 3, func(store.Record) error { return nil }); !errors.Is(err, errBadRecord) {
		t.Errorf("Scan returned %v", err)
	}
	s.Equal("the other map's records", len(s.Records("8")), 3)
}

func TestOpenDropsHalfWrittenSnapshot(t *testing.T) {
	dir := t.TempDir()
	s := storetest.NewSubject(t, opener(dir))
	s.Must(s.Store.Close())
	changeFile(t, dir, func(tx *bolt.Tx) error {
		_, err := startBlob(tx)
		return err
	})
	s.Reopen()
	s.Must(s.Store.Close())
	checkFile(t, dir)
}

func TestRecoversWhenThereIsRoomAgain(t *testing.T) {
	dir := t.TempDir()
	s := storetest.NewSubject(t, opener(dir))
	db := s.Store.(*Store).db
	db.AllocSize, db.MaxSize = 64<<10, 3<<20
	if s.Store.SaveSnapshot(t.Context(), "7", store.Snapshot{Data: make([]byte, 4<<20)}) == nil || s.Newest("7") != nil {
		t.Fatal("a snapshot larger than the disk was saved")
	}
	var run store.Run
	var err error
	for seq := uint64(1); err == nil; seq += 500 {
		run = storetest.NewRun("7", 1, seq, seq+499)
		_, err = s.Store.Append(t.Context(), []store.Run{run})
	}
	if run.Records[0].Seq < 15_000 {
		t.Errorf("full after %d records: the failed snapshot kept its space", run.Records[0].Seq)
	}
	if s.Store.Ping(t.Context()) == nil {
		t.Error("Ping succeeds on a full disk")
	}

	db.MaxSize = 0
	s.Must(s.Store.Ping(t.Context()))
	s.Append(run)
	s.Equal("records", s.Records("7"), storetest.NewRun("7", 1, 1, run.Records[499].Seq).Records)
	s.Must(s.Store.Close())
	checkFile(t, dir)
}

func TestLongFreelistIsSavedOnlyOnClose(t *testing.T) {
	dir := t.TempDir()
	s := storetest.NewSubject(t, func() (store.Store, error) { return OpenVolatile(dir) })
	s.Must(s.Store.SaveSnapshot(t.Context(), "7", store.Snapshot{Seq: 1, Data: make([]byte, 2*maxSavedFreelist*os.Getpagesize())}))
	s.PruneTo("7", 2)
	s.Append(storetest.NewRun("7", 1, 3, 3))
	db := s.Store.(*Store).db
	s.Equal("skips the freelist", db.NoFreelistSync, true)
	s.Reopen()
	s.Equal("skipped it on closing", db.NoFreelistSync, false)
	s.Equal("records", len(s.Records("7")), 1)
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

func FuzzRecord(f *testing.F) {
	f.Add(appendRecord(nil, 1, &store.Record{At: 2, Text: "MapInit$ann;1", Meta: []byte{3}, Pinned: true}))
	f.Add([]byte{})
	f.Fuzz(func(t *testing.T, value []byte) {
		record, err := decodeRecord(1, value)
		if err == nil && !bytes.Equal(appendRecord(nil, writerOf(value), &record)[writerOffset:], value[writerOffset:]) {
			t.Errorf("%x decodes to %+v", value, record)
		}
	})
}
