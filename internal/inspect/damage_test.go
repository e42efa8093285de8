package inspect_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"hash/crc32"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/mapweave/mapweave/internal/historytest"
	"github.com/mapweave/mapweave/internal/inspect"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/must"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/store"
	"github.com/mapweave/mapweave/store/filestore"
)

var (
	trials = flag.Int("damage.trials", 60, "how many damaged folders to try")
	seed   = flag.Uint64("damage.seed", 1, "the first one's seed")
)

// folder is the files of a data folder, by name.
type folder map[string][]byte

func readFolder(dir string) folder {
	files := folder{}
	must.Do(fs.WalkDir(os.DirFS(dir), ".", func(name string, file fs.DirEntry, err error) error {
		if err == nil && !file.IsDir() && name != "lock" {
			files[name] = must.Get(os.ReadFile(filepath.Join(dir, name)))
		}
		return err
	}))
	return files
}

func (f folder) write(dir string) {
	must.Do(os.RemoveAll(dir))
	for name, data := range f {
		must.Do(os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		must.Do(os.WriteFile(filepath.Join(dir, name), data, 0o600))
	}
}

// harmed returns the folder with one file damaged.
func (f folder) harmed(random *rand.Rand) (folder, string) {
	names := slices.Sorted(maps.Keys(f))
	name := names[random.IntN(len(names))]
	if random.IntN(4) == 0 {
		name = []string{"store/journal-a", "store/journal-b"}[random.IntN(2)]
	}
	f, data := maps.Clone(f), slices.Clone(f[name])
	at := random.IntN(len(data))
	if random.IntN(4) == 0 {
		at = len(data) - 1 - random.IntN(min(len(data), 64)) // the last commit
	}
	harm := []string{"flip", "flip", "flip", "flip", "cut", "cut", "zeroed page", "zeroed page", "removal", "other file"}[random.IntN(10)]
	switch f[name] = data; harm {
	case "flip":
		data[at] ^= 1 << random.IntN(8)
	case "cut":
		f[name] = data[:at]
	case "zeroed page":
		clear(data[at&^4095 : min(at&^4095+4096, len(data))])
	case "removal":
		delete(f, name)
	case "other file":
		if name != "mapweave.db" { // where a large file is rightly taken for a store of format 1
			f[name] = f[names[random.IntN(len(names))]]
		}
	}
	return f, fmt.Sprintf("%s at %d of %s", harm, at, name)
}

func fingerprint(s *state.State) uint32 { return crc32.ChecksumIEEE(s.Capture()().Data) }

// truth is a store as a stop leaves it and as a kill does, and what it holds.
type truth struct {
	folders [2]folder
	moments map[string][]uint32 // by position
	rest    string
}

var largeDocument = bytes.Repeat([]byte("large"), 1000)

// rest describes all but the histories.
func rest(t *testing.T, s store.Store) string {
	ids := must.Get(s.Maps(t.Context()))
	return fmt.Sprint(ids, must.Get(s.Creators(t.Context(), ids)), must.Get(s.Claimed(t.Context())), must.Get(s.ID(t.Context())),
		must.Get(s.Documents(t.Context(), "", "")), must.Get(s.Documents(t.Context(), "small", "")))
}

func newTruth(t *testing.T) truth {
	ctx, dir := t.Context(), t.TempDir()
	s, all := must.Get(filestore.OpenVolatile(dir)), truth{moments: map[string][]uint32{}}
	for _, shape := range []historytest.Shape{
		{Map: "pruned", Edits: 130, Objects: 5, SnapshotEvery: 30},
		{Map: "long", Edits: 3500, Objects: 5, SnapshotEvery: 1700},
		{Map: "small", Edits: 3, Objects: 2, SnapshotEvery: 1000},
		{Map: "recent", Edits: 50, Objects: 20, AssetBytes: 100, SnapshotEvery: 25},
	} {
		if shape.Map == "small" { // the others' files are then in no journal
			must.Do(s.Close())
			s = must.Get(filestore.OpenVolatile(dir))
		}
		all.moments[shape.Map] = []uint32{fingerprint(state.New())}
		shape.After = func(s *state.State) { all.moments[shape.Map] = append(all.moments[shape.Map], fingerprint(s)) }
		must.Do(historytest.Write(ctx, s, shape))
	}
	must.Get(s.Prune(ctx, "pruned", 90, 30))
	must.Get(s.Claim(ctx, "small", "node"))
	must.Get(s.ID(ctx))
	must.Do(errors.Join(s.PutDocument(ctx, "small", "name", []byte("village")), s.PutDocument(ctx, "", "ban/eve", []byte("for ever"))))
	must.Do(s.PutDocument(ctx, "long", "large", largeDocument))
	all.rest, all.folders[0] = rest(t, s), readFolder(dir)
	must.Do(s.Close())
	all.folders[1] = readFolder(dir)
	return all
}

func TestDamageIsNeverServedAndCostsAtMostItsMap(t *testing.T) {
	all, dir, outcomes := newTruth(t), filepath.Join(t.TempDir(), "data"), map[string]int{}
	for trial := range uint64(*trials) {
		random := rand.New(rand.NewPCG(*seed+trial, 0))
		files, harm := all.folders[random.IntN(2)].harmed(random)
		files.write(dir)
		outcome, err := all.try(t, dir, random)
		if err != nil {
			t.Fatalf("seed %d, %s: %v", *seed+trial, harm, err)
		}
		outcomes[outcome]++
	}
	if t.Log(outcomes); *trials >= 60 && len(outcomes) < 4 {
		t.Error("some kind of damage was never tried")
	}
}

// load fails unless the moment is right, or is refused as damaged or no longer kept.
func (all truth) load(t *testing.T, s store.Store, id string, at journal.Moment, want uint64) (refusal, err error) {
	loaded, err := journal.Load(t.Context(), s, id, at)
	if errors.Is(err, store.ErrDamaged) || errors.Is(err, journal.ErrPruned) && at != journal.Now {
		return err, nil
	}
	if err == nil && fingerprint(loaded.State) != all.moments[id][want] {
		err = fmt.Errorf("map %s is served wrong at %d", id, want)
	}
	return nil, err
}

func (all truth) try(t *testing.T, dir string, random *rand.Rand) (outcome string, err error) {
	s, err := filestore.OpenVolatile(dir)
	if err != nil {
		return "", err
	}
	defer s.Close()
	report := must.Get(inspect.Verify(t.Context(), s, ""))
	if got := rest(t, s); got != all.rest || len(report.Damaged) > 1 {
		return "", fmt.Errorf("the store has %s and the damage %+v", got, report.Damaged)
	}
	damaged := append(report.Damaged, inspect.Damaged{})[0]
	if value, err := s.Document(t.Context(), "long", "large"); !bytes.Equal(value, largeDocument) && (damaged.Map != "long" || !errors.Is(err, store.ErrDamaged)) {
		return "", fmt.Errorf("the large document is %.20q, %w", value, err)
	}
	for _, id := range slices.Sorted(maps.Keys(all.moments)) {
		end, start := uint64(len(all.moments[id])-1), must.Get(s.Extent(t.Context(), id)).Start
		past := start + random.Uint64N(end-start+1)
		nowRefused, nowErr := all.load(t, s, id, journal.Now, end)
		pastRefused, pastErr := all.load(t, s, id, journal.AtSeq(past), past)
		if id != damaged.Map {
			nowErr = errors.Join(nowErr, nowRefused, pastRefused)
		} else if (nowRefused != nil) != (damaged.LostNewest > 0) {
			nowErr = fmt.Errorf("loading gave %w, but verifying %+v", nowRefused, damaged)
		}
		if err := errors.Join(nowErr, pastErr); err != nil {
			return "", err
		}
	}
	switch {
	case damaged.Map == "":
		return "nothing lost, nothing to repair", nil
	case damaged.LostNewest > 0:
		outcome = "one map lost edits"
	case damaged.LostHistory > 0:
		outcome = "one map lost old history"
	default:
		outcome = "one map lost a snapshot or a document"
	}
	return outcome, all.repair(t, s, damaged)
}

func (all truth) repair(t *testing.T, s store.Store, damaged inspect.Damaged) error {
	ctx, id := t.Context(), damaged.Map
	repaired := must.Get(inspect.Repair(ctx, s, id)).Damaged[0]
	if kept := must.Get(os.ReadFile(filepath.Join(repaired.KeptIn, "map-id"))); string(kept) != id {
		return fmt.Errorf("%s is about map %q", repaired.KeptIn, kept)
	}
	start := must.Get(s.Extent(ctx, id)).Start
	nowRefused, nowErr := all.load(t, s, id, journal.Now, damaged.LastGood)
	firstRefused, firstErr := all.load(t, s, id, journal.AtSeq(start), start)
	marker := state.Marker(damaged.LastGood+1, 1, 1).Record()
	marker.Pinned = true
	fenced := must.Get(s.Append(ctx, []store.Run{{Map: id, Writer: 1, Records: []store.Record{marker}}}))
	if after := must.Get(inspect.Verify(ctx, s, id)); len(fenced)+len(after.Damaged) > 0 {
		return fmt.Errorf("after the repair: fenced %v, and %+v", fenced, after.Damaged)
	}
	return errors.Join(nowRefused, nowErr, firstRefused, firstErr)
}
