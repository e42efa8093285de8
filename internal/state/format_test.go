package state

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/store"
)

// sample is a log and its snapshot as one format version stored them. Its file never changes.
type sample struct {
	Records  []store.Record
	Snapshot store.Snapshot
}

func readSample(t testing.TB) (s sample) {
	data, err := os.ReadFile("testdata/format-1.json")
	if err == nil {
		err = json.Unmarshal(data, &s)
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestFormatVersion1StillOpens(t *testing.T) {
	stored, folded := readSample(t), New()
	for _, record := range stored.Records {
		e, err := ReadEvent(record)
		if err != nil {
			t.Fatal(err)
		}
		folded.Apply(e)
	}
	restored, err := ReadSnapshot(stored.Snapshot)
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(folded.Capture()().Data, restored.Capture()().Data) {
		t.Error("the log and the snapshot disagree")
	}
	chair, seat := restored.Scene.Get("41"), restored.Player("보라").Seat
	redo, _ := restored.NextStep("보라", Forward)
	for what, holds := range map[string]bool{
		"the chair":     chair.Position == protocol.Vector{X: 1.5} && chair.Asset == "chair" && chair.Created.User == "보라",
		"the tombstone": restored.Scene.Get("99").Deleted && restored.Scene.Get("99").External(),
		"the seat":      seat == Seat{Client: 7, Node: "n1", Remote: "127.0.0.1:5000", NewShape: true, Commas: true, Peer: "127.0.0.1:9001"},
		"the lock":      restored.Locks.Holds("보라", "41"),
		"the serial":    restored.Serial(7) == 7,
		"the redo step": redo.After.Position.X == 5,
		"the origin":    restored.MadeHere && restored.Origin == 1000 && restored.Scene.Cleared().Seq == 2,
	} {
		if !holds {
			t.Errorf("%s is not as it was stored", what)
		}
	}
}

func TestDamagedAndNewerSnapshotsAreRefused(t *testing.T) {
	whole := readSample(t).Snapshot.Data
	for length := range whole {
		if _, err := ReadSnapshot(store.Snapshot{Data: whole[:length]}); err == nil {
			t.Fatalf("the first %d of %d bytes open", length, len(whole))
		}
	}
	newer := slices.Concat([]byte{formatVersion + 1}, whole[1:])
	if _, err := ReadSnapshot(store.Snapshot{Data: newer}); err == nil || !strings.Contains(err.Error(), "format version 2") {
		t.Errorf("a newer snapshot gives %v", err)
	}
}

func FuzzStoredForms(f *testing.F) {
	stored := readSample(f)
	f.Add("", stored.Snapshot.Data)
	for _, record := range stored.Records {
		f.Add(record.Text, record.Meta)
	}
	f.Fuzz(func(t *testing.T, text string, data []byte) {
		s, err := ReadSnapshot(store.Snapshot{Data: data})
		if err != nil {
			s = New()
		}
		if e, err := ReadEvent(store.Record{Seq: 100, Text: text, Meta: data}); err == nil {
			s.Apply(e)
			if _, err := ReadEvent(e.Record()); err != nil {
				t.Fatal(err)
			}
		}
		s.Capture()()
	})
}
