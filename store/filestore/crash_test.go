package filestore

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/mapweave/mapweave/internal/must"
	"github.com/mapweave/mapweave/store"
	"github.com/mapweave/mapweave/store/storetest"
)

func volatile(t *testing.T, dir string) *storetest.Subject {
	return storetest.NewSubject(t, func() (store.Store, error) { return OpenVolatile(dir) })
}

// killed returns the folder as a kill would leave it now.
func killed(s *storetest.Subject) string {
	opened := s.Store.(*Store)
	opened.db.checkpoints.done.Wait()
	dir := s.TempDir()
	s.Must(os.CopyFS(dir, os.DirFS(opened.folder.dir)))
	return dir
}

func journalPath(dir string, i int) string { return filepath.Join(dir, storeName, journalNames[i]) }

func witnessPath(dir string) string { return filepath.Join(dir, storeName, witnessName) }

func rewrite(s *storetest.Subject, path string, change func([]byte) []byte) {
	data, err := os.ReadFile(path)
	s.Must(err)
	s.Must(os.WriteFile(path, change(data), 0o600))
}

func TestAPowerCutLosesNoWriteThatOnlyTheJournalSynced(t *testing.T) {
	s := volatile(t, t.TempDir())
	run := storetest.NewRun("7", 1, 1, 10_000)
	s.Append(run)
	dir := killed(s)
	s.Must(os.RemoveAll(filepath.Join(dir, storeName, "maps")))
	s.Equal("records", volatile(t, dir).Records("7"), run.Records)
}

func TestACommitThatWasCutShortCountsWholeOrNotAtAll(t *testing.T) {
	s := volatile(t, t.TempDir())
	s.Append(storetest.NewRun("7", 1, 1, 2))
	before, earlier := s.Store.(*Store).db.journal.size, must.Get(os.ReadFile(witnessPath(killed(s))))
	s.Append(storetest.GrantRun("7", 1, 3, store.GrantClaim, "ann"), storetest.NewRun("8", 1, 1, 1))
	after := s.Store.(*Store).db.journal.size
	for size := before; size < after; size += 7 {
		for other, end := range map[int64]uint64{before: 2, after - 1: 2, after: 3} {
			dir := killed(s)
			s.Must(errors.Join(os.Truncate(journalPath(dir, 0), size), os.Truncate(journalPath(dir, 1), other), os.WriteFile(witnessPath(dir), earlier, 0o600)))
			reopened := volatile(t, dir)
			s.Equal("lists and maps", [2]int{len(reopened.Creators("7")), len(reopened.Maps())}, [2]int{int(end) - 2, int(end) - 1})
			next := storetest.NewRun("7", 1, end+1, end+1)
			next.Records[0].At++
			reopened.Append(next)
			s.Equal("records", reopened.Records("7"), append(storetest.NewRun("7", 1, 1, end).Records, next.Records...))
		}
	}
}

func TestTheJournalIsMendedUnlessBothCopiesLackTheSameCommit(t *testing.T) {
	s := volatile(t, t.TempDir())
	var ends [3]int64
	for i := range ends {
		s.Append(storetest.NewRun("7", 1, uint64(i+1), uint64(i+1)))
		ends[i] = s.Store.(*Store).db.journal.size
	}
	flipped := func(commits ...int) string {
		dir := killed(s)
		for i, commit := range commits {
			rewrite(s, journalPath(dir, i), func(data []byte) []byte { data[ends[commit]-1]++; return data })
		}
		return dir
	}
	mended := volatile(t, flipped(0, 1))
	s.Equal("records", len(mended.Records("7")), 3)
	s.Equal("mended", mended.Store.(*Store).Mended(), journalNames[:])
	wantRefusal(t, flipped(1, 1), "recover a backup")

	older := killed(s)
	s.Reopen()
	s.Append(storetest.NewRun("7", 1, 4, 4))
	dir := killed(s)
	s.Must(os.Rename(journalPath(older, 0), journalPath(dir, 0)))
	s.Equal("records with an older copy put back", len(volatile(t, dir).Records("7")), 4)
	dir = killed(s)
	s.Must(os.RemoveAll(filepath.Join(dir, storeName)))
	wantRefusal(t, dir, "without the folder")
}

func TestJournalsThatBothLackTheirEndAreRefusedUntilTheLossIsAccepted(t *testing.T) {
	for _, stops := range []bool{false, true} {
		s := volatile(t, t.TempDir())
		s.Append(storetest.NewRun("7", 1, 1, 2))
		older := killed(s)
		if s.Append(storetest.NewRun("7", 1, 3, 3)); stops {
			s.Reopen()
		}
		dir := killed(s)
		s.Must(errors.Join(os.Rename(journalPath(older, 0), journalPath(dir, 0)), os.Rename(journalPath(older, 1), journalPath(dir, 1))))
		for range 2 {
			wantRefusal(t, dir, "both lack the newest commits")
		}
		s.Must(os.Remove(witnessPath(dir)))
		s.Equal("records", volatile(t, dir).Records("7"), storetest.NewRun("7", 1, 1, 2).Records)
	}
}

func TestRefusesNewerFormat(t *testing.T) {
	s := volatile(t, t.TempDir())
	s.Must(s.Store.(*Store).db.journal.restart([]change{numbered(setFormat, "", store.Format+1)}))
	wantRefusal(t, killed(s), "use a newer Mapweave")
}

func TestTheJournalStaysSmallWhileMapsAreWritten(t *testing.T) {
	s := volatile(t, t.TempDir())
	const commits = 3 * journalBytes >> 17
	s.Must(storetest.Together(4, func(writer int) error {
		for seq := uint64(1); seq <= commits/4; seq++ {
			run := storetest.NewRun(string(rune('a'+writer)), 1, seq, seq)
			run.Records[0].Data = bytes.Repeat([]byte{byte(seq)}, 1<<17)
			if _, err := s.Store.Append(t.Context(), []store.Run{run}); err != nil {
				return err
			}
		}
		return nil
	}))
	s.Equal("records", volatile(t, killed(s)).Records("c"), s.Records("c"))
	s.Reopen()
	if info, err := os.Stat(journalPath(s.Store.(*Store).folder.dir, 0)); err != nil || info.Size() > 8<<10 || s.Store.(*Store).db.journal.number < 5 {
		t.Errorf("the journal after a stop: %v, %v", info, err)
	}
}

func TestDeletedAndPrunedBytesLeaveTheDisk(t *testing.T) {
	s := volatile(t, t.TempDir())
	secret := []byte("what nobody should find")
	deleted, pruned := storetest.NewRun("7", 1, 1, 10), storetest.NewRun("8", 1, 1, 10_000)
	deleted.Records[3].Data, pruned.Records[3].Data = secret, secret
	s.Append(deleted, pruned)
	s.Must(s.Store.SaveSnapshot(t.Context(), "7", store.Snapshot{Seq: 5, Data: secret}))
	s.Must(s.Store.PutDocument(t.Context(), "7", "key", secret))
	s.Must(s.Store.PutDocument(t.Context(), "7", "large", bytes.Repeat(secret, 100)))
	s.PruneTo("8", 9_999)
	s.Must(s.Store.DeleteMap(t.Context(), "7"))
	folder := os.DirFS(killed(s))
	s.Must(fs.WalkDir(folder, ".", func(name string, _ fs.DirEntry, err error) error {
		if data, _ := fs.ReadFile(folder, name); bytes.Contains(data, secret) {
			t.Errorf("%s still has it", name)
		}
		return err
	}))
}

func TestAMapWhoseFileCannotBeWrittenFailsAlone(t *testing.T) {
	s := volatile(t, t.TempDir())
	s.Append(storetest.NewRun("7", 1, 1, 1), storetest.NewRun("8", 1, 1, 1))
	db := s.Store.(*Store).db
	path := db.files.path(db.catalogue.of("7").segments[0].file)
	s.Must(errors.Join(os.Remove(path), os.Mkdir(path, 0o700)))
	if _, err := s.Store.Append(t.Context(), []store.Run{storetest.NewRun("7", 1, 2, 2)}); err == nil {
		t.Fatal("Append succeeded")
	}
	s.Must(s.Store.Ping(t.Context()))
	s.Reopen()
	s.Append(storetest.NewRun("8", 1, 2, 2))
	s.Must(os.Remove(path))
	s.Reopen()
	s.Equal("the record that the journal kept meanwhile", s.Records("7"), storetest.NewRun("7", 1, 1, 1).Records)
}

func TestFillLeavesNothingHalfDone(t *testing.T) {
	dir, broken := t.TempDir(), errors.New("broken")
	s := volatile(t, dir)
	first, _ := s.Store.ID(t.Context())
	s.Must(s.Store.Close())
	var interrupted string
	for _, outcome := range []error{broken, nil, store.ErrNotEmpty} {
		err := Fill(dir, func(to store.Store) error {
			filling := &storetest.Subject{T: t, Store: to}
			filling.Append(storetest.NewRun("7", 1, 1, 3))
			interrupted = killed(filling)
			return outcome
		})
		if filled, _ := Filled(dir); !errors.Is(err, outcome) || filled != !errors.Is(outcome, broken) {
			t.Errorf("for %v: %v, and filled is %v", outcome, err, filled)
		}
	}
	s.Equal("maps after a kill", volatile(t, interrupted).Maps(), nil)
	s.Reopen()
	second, _ := s.Store.ID(t.Context())
	s.Equal("records, and whether the id is new", []any{len(s.Records("7")), first != second}, []any{3, true})
}

func FuzzFrames(f *testing.F) {
	body := encodeChanges([]change{numbered(setFormat, "7", 1, 2), {kind: setDocument, key: "key", data: []byte("value")}})
	f.Add(body, uint16(3))
	f.Fuzz(func(t *testing.T, data []byte, noise uint16) {
		if changes, err := decodeChanges(nil, data); err == nil {
			again, _ := decodeChanges(nil, encodeChanges(changes))
			if !bytes.Equal(encodeChanges(again), encodeChanges(changes)) {
				t.Errorf("%x decodes to %v, and that to %v", data, changes, again)
			}
		}
		const salt = 0x0123456789abcdef
		file := append(journalOwner.appendHead(clone(data[:min(int(noise), len(data))]), 5, salt, data), data...)
		var last frame
		for last = range journalOwner.frames(file, func(f frame) bool { return f.stamp == salt }) {
		}
		if last.number != 5 || !bytes.Equal(last.body, data) {
			t.Errorf("the frame after %d bytes of noise reads as %v", noise, last)
		}
	})
}
