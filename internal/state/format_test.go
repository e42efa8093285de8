package state

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"testing"

	"github.com/mapweave/mapweave/internal/must"
	"github.com/mapweave/mapweave/internal/state/undo"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/store"
)

// sample is a log and its snapshot as one format version stored them. Its file never changes.
type sample struct {
	Records  []store.Record
	Snapshot store.Snapshot
}

func readSample(t testing.TB) (s sample) {
	if err := json.Unmarshal(must.Get(os.ReadFile("testdata/format-2.json")), &s); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestFormatVersion2StillOpens(t *testing.T) {
	stored, folded := readSample(t), New()
	for _, record := range stored.Records {
		folded.Apply(must.Get(ReadEvent(record)))
	}
	s := must.Get(ReadSnapshot(stored.Snapshot))
	if !bytes.Equal(folded.Capture()().Data, s.Capture()().Data) {
		t.Error("the log and the snapshot disagree")
	}
	step, _ := s.Undo.Next("보라", undo.Back, nil)
	for what, holds := range map[string]bool{
		"the lamp":      s.Scene.Get("2").Parent == "1" && s.Scene.Get("2").Properties.Get("colour") == `"red;"`,
		"the drag":      s.Picture().Flat("2").Position == protocol.Vector{X: 13.5},
		"the map":       s.Scene.Properties().Get("sky") == "1" && s.MadeHere,
		"the seat":      s.Player("보라").Seat == Seat{Client: 7, Node: "n1", Protocol: "binary", Roams: true, Notes: "{}"},
		"the lock":      slices.Equal(s.Locks.HoldersBelow("1"), []string{"보라"}),
		"the gesture":   step.Label == "Light" && len(step.Forth) == 2,
		"the branch":    s.Continues(99, 5),
		"the typed one": RecordText(stored.Records[2].Data) == "AssetCreate$보라;03;chair;1;1.50/0/0;0/0/0;1/1/1;Object;true;True",
	} {
		if !holds {
			t.Errorf("%s is not as it was stored", what)
		}
	}
}

func TestCutAndNewerSnapshotsAreRefused(t *testing.T) {
	whole := readSample(t).Snapshot.Data
	for length := range whole {
		if _, err := ReadSnapshot(store.Snapshot{Data: whole[:length]}); err == nil {
			t.Fatalf("the first %d of %d bytes open", length, len(whole))
		}
	}
	end := new(storedEnd).AppendFrame(nil)
	for _, newer := range [][]byte{{formatVersion + 1}, append((&storedHead{Revision: revision + 1}).AppendFrame([]byte{formatVersion}), end...)} {
		if _, err := ReadSnapshot(store.Snapshot{Data: newer}); !errors.Is(err, ErrNewer) {
			t.Errorf("a newer snapshot gives %v", err)
		}
	}
	grown := slices.Concat(whole[:len(whole)-len(end)], []byte{3, 77, 1, 1}, end)
	if !bytes.Equal(must.Get(ReadSnapshot(store.Snapshot{Data: grown})).Capture()().Data, must.Get(ReadSnapshot(store.Snapshot{Data: whole})).Capture()().Data) {
		t.Error("an unknown frame makes a difference")
	}
}

func TestANewerRecordIsSkippedOnlyIfItSaysSo(t *testing.T) {
	unknown := &protocol.UnknownCommand{Frame: 1077}
	for _, stored := range []storedEvent{{Command: unknown}, {Command: &protocol.MapInit{}, Revision: revision + 1}} {
		if _, err := ReadEvent(store.Record{Data: stored.AppendFrame([]byte{formatVersion})}); !errors.Is(err, ErrNewer) {
			t.Errorf("%v gives %v", stored, err)
		}
		stored.Skippable, stored.Client, stored.Serial = true, 7, 5
		s := New()
		s.Apply(must.Get(ReadEvent(store.Record{Seq: 1, Data: stored.AppendFrame([]byte{formatVersion})})))
		if s.Serial(7) != 5 || s.Scene.Cleared().Seq != 0 {
			t.Errorf("%v is not passed over", stored)
		}
	}
}

func TestLoadingDoesNotValidate(t *testing.T) {
	e := &Event{Command: &protocol.AssetCreate{Object: "a;b\n"}}
	if got := must.Get(ReadEvent(e.Record())).Command.(*protocol.AssetCreate); got.Object != "a;b\n" {
		t.Errorf("it comes back as %v", got)
	}
}

func TestAPositionCountsOnlyOnItsBranch(t *testing.T) {
	s := New()
	s.Apply(Marker(1, 0, 11))
	s.Apply(&Event{Seq: 2, Command: &protocol.MapInit{}})
	s.Apply(Marker(5, 0, 22)) // after a group that a crash cut short
	s.Apply(&Event{Seq: 6, Command: &protocol.MapInit{}})
	for cursor, want := range map[[2]uint64]bool{{11, 2}: true, {11, 3}: false, {11, 6}: false, {22, 6}: true, {22, 7}: false, {33, 1}: false, {0, 0}: false} {
		if s.Continues(cursor[0], cursor[1]) != want {
			t.Errorf("%v: not %v", cursor, want)
		}
	}
	for i := range uint64(maxBranches) {
		s.Apply(Marker(7+i, 0, 100+i))
	}
	if s.Continues(22, 6) || !s.Continues(100, 7) || s.Branch() != 99+maxBranches {
		t.Error("other branches are kept than the newest")
	}
}

func FuzzStoredForms(f *testing.F) {
	stored := readSample(f)
	f.Add(stored.Snapshot.Data)
	for _, record := range stored.Records {
		f.Add(record.Data)
	}
	f.Fuzz(func(_ *testing.T, data []byte) {
		s, err := ReadSnapshot(store.Snapshot{Data: data})
		if err != nil {
			s = must.Get(ReadSnapshot(stored.Snapshot))
		}
		if e, err := ReadEvent(store.Record{Seq: 100, Data: data}); err == nil {
			s.Apply(e)
			s.Flat(e)
			must.Get(ReadEvent(e.Record()))
		}
		s.Undo.Next("보라", undo.Back, nil)
		s.Scene.Tree()
		must.Get(ReadSnapshot(s.Capture()()))
	})
}
