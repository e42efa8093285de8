package backup

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/mapweave/mapweave/internal/historytest"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/must"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/store"
	"github.com/mapweave/mapweave/store/filestore"
)

func emptyStore(t testing.TB) store.Store {
	s := must.Get(filestore.OpenVolatile(t.TempDir()))
	t.Cleanup(func() { must.Do(s.Close()) })
	return s
}

func filledStore(t testing.TB) store.Store {
	ctx, s := t.Context(), emptyStore(t)
	for _, id := range []string{"7", "pruned", "deleted"} {
		must.Do(historytest.Write(ctx, s, historytest.Shape{Map: id, Edits: 100, Objects: 3, SnapshotEvery: 30}))
		must.Do(s.PutDocument(ctx, id, "name", []byte(id)))
	}
	must.Get(s.Prune(ctx, "pruned", 90, 30))
	must.Do(errors.Join(s.DeleteMap(ctx, "deleted"), s.PutDocument(ctx, "", "ban/eve", nil), s.SetCreators(ctx, "only a list", store.Creators{})))
	return s
}

func take(t testing.TB, from store.Store) []byte {
	var file bytes.Buffer
	must.Do(Write(t.Context(), from, &file))
	return file.Bytes()
}

func copyOf(t *testing.T, from store.Store) (store.Store, Contents) {
	file, to := take(t, from), emptyStore(t)
	contents := must.Get(Check(bytes.NewReader(file)))
	must.Do(Recover(t.Context(), bytes.NewReader(file), contents, to))
	return to, contents
}

func wantSame(t *testing.T, got, want store.Store) {
	t.Helper()
	for _, id := range append(must.Get(got.Maps(t.Context())), append(must.Get(want.Maps(t.Context())), "")...) {
		if a, b := must.Get(historytest.Digest(t.Context(), got, id, math.MaxUint64)), must.Get(historytest.Digest(t.Context(), want, id, math.MaxUint64)); a != b {
			t.Errorf("map %q:\n got %s\nwant %s", id, a, b)
		}
	}
}

func TestARecoveredStoreEqualsItsSource(t *testing.T) {
	from := filledStore(t)
	to, contents := copyOf(t, from)
	wantSame(t, to, from)
	if contents.Maps != 3 || contents.Records != 110 || contents.Snapshots != 5 || len(contents.LeftOut) > 0 {
		t.Errorf("the backup holds %+v", contents)
	}

	must.Do(errorOf(from.Append(t.Context(), []store.Run{{Map: "deleted", Records: []store.Record{state.Marker(102, 1, 1).Record()}}})))
	to, _ = copyOf(t, from)
	if anew := must.Get(journal.Load(t.Context(), to, "deleted", journal.Now)); anew.Seq != 102 || anew.Scene.Live() != 0 {
		t.Errorf("a map that was deleted and begun anew is at %d with %d objects", anew.Seq, anew.Scene.Live())
	}
}

func errorOf[T any](_ T, err error) error { return err }

// meddling runs a function in the middle of the first scan of map 7, and passes its error on.
type meddling struct {
	store.Store
	meddle func() error
}

func (m *meddling) Scan(ctx context.Context, mapID string, after, until uint64, visit func(store.Record) error) error {
	return m.Store.Scan(ctx, mapID, after, until, func(record store.Record) error {
		if meddle := m.meddle; mapID == "7" && record.Seq == 40 && meddle != nil {
			m.meddle = nil
			if err := meddle(); err != nil {
				return err
			}
		}
		return visit(record)
	})
}

func TestAMapMayBePrunedOrDeletedDuringTheBackup(t *testing.T) {
	for _, meddle := range []func(store.Store) error{
		func(s store.Store) error { return errorOf(s.Prune(t.Context(), "7", 90)) },
		func(s store.Store) error { return s.DeleteMap(t.Context(), "7") },
	} {
		from := filledStore(t)
		to, contents := copyOf(t, &meddling{from, func() error { return meddle(from) }})
		if wantSame(t, to, from); len(contents.LeftOut) > 0 {
			t.Errorf("left out: %q", contents.LeftOut)
		}
	}
}

func TestDamageIsNamedAndTheRestIsKept(t *testing.T) {
	damage := &store.Damage{Map: "7", Part: store.PartRecord, Seq: 40, Cause: store.BadChecksum}
	to, contents := copyOf(t, &meddling{filledStore(t), func() error { return damage }})
	if len(contents.LeftOut) != 1 || contents.LeftOut[0] != damage.Error() {
		t.Errorf("left out: %q", contents.LeftOut)
	}
	if got := must.Get(to.Extent(t.Context(), "7")); got != (store.Extent{Start: 60, End: 100}) {
		t.Errorf("the damaged map was recovered as %+v", got)
	}
}

func TestAFailingStoreGivesNoBackup(t *testing.T) {
	var file bytes.Buffer
	err := Write(t.Context(), &meddling{filledStore(t), func() error { return errors.New("away") }}, &file)
	if _, refusal := Check(&file); err == nil || refusal == nil || !strings.Contains(refusal.Error(), "away") {
		t.Errorf("writing gave %v, and reading %v", err, refusal)
	}
}

func TestACutOrDamagedFileIsRefused(t *testing.T) {
	whole := take(t, filledStore(t))
	unpacked := func(file []byte) []byte {
		data, _ := must.Get(zstd.NewReader(nil)).DecodeAll(file[len(heading):], nil)
		return data
	}
	random := rand.New(rand.NewPCG(1, 0))
	for i := range 300 {
		at := []int{i, len(whole) - 1 - i/3, random.IntN(len(whole))}[i%3]
		flipped := bytes.Clone(whole)
		flipped[at] ^= 1 << random.IntN(8)
		if _, err := Check(bytes.NewReader(whole[:at])); !errors.Is(err, ErrBadFile) {
			t.Fatalf("a cut at %d gives %v", at, err)
		}
		if _, err := Check(bytes.NewReader(flipped)); err == nil && !bytes.Equal(unpacked(flipped), unpacked(whole)) {
			t.Fatalf("a flip at %d goes unnoticed", at)
		}
	}
	if _, err := Check(io.MultiReader(bytes.NewReader(whole), bytes.NewReader(whole))); !errors.Is(err, ErrBadFile) {
		t.Errorf("two backups in one file give %v", err)
	}
}

func FuzzEntries(f *testing.F) {
	f.Add([]byte("M\x00\x00\x017\x00A\x00\x00\x01a\x00R\x01\x02\x00\x01xE\x00\x00\x00\x00"))
	packer := must.Get(zstd.NewWriter(nil, zstd.WithWindowSize(windowBytes)))
	f.Fuzz(func(t *testing.T, entries []byte) {
		file := packer.EncodeAll(entries, []byte(heading))
		contents, err := Check(bytes.NewReader(file))
		if err != nil {
			return
		}
		to := emptyStore(t)
		if Recover(t.Context(), bytes.NewReader(file), contents, to) == nil && len(must.Get(to.Maps(t.Context()))) > contents.Maps {
			t.Errorf("more maps were recovered than %+v", contents)
		}
	})
}
