package format1

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"

	"github.com/mapweave/mapweave/internal/must"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/internal/state/undo"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/store"
)

// sample is a log and its snapshot as format 1 stored them. Its file never changes.
type sample struct {
	Records []struct {
		store.Record
		Text  string
		Notes []byte `json:"Meta"`
	}
	Snapshot store.Snapshot
}

func readSample(t testing.TB) (s sample) {
	if err := json.Unmarshal(must.Get(os.ReadFile("testdata/format-1.json")), &s); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestEverythingIsKept(t *testing.T) {
	stored, folded := readSample(t), state.New()
	for _, old := range stored.Records {
		record := must.Get(Record(store.Record{Seq: old.Seq, At: old.At, Data: old.Notes}, old.Text))
		if text := state.RecordText(record.Data); text != old.Text || Is(record.Data) || !Is(old.Notes) {
			t.Errorf("%q became %q", old.Text, text)
		}
		folded.Apply(must.Get(state.ReadEvent(record)))
	}
	restored := must.Get(state.ReadSnapshot(must.Get(Snapshot(stored.Snapshot))))
	if !bytes.Equal(folded.Capture()().Data, restored.Capture()().Data) {
		t.Error("the log and the snapshot disagree")
	}
	chair := restored.Scene.Get("41")
	redo, _ := restored.Undo.Next("보라", undo.Forward, nil)
	seat := state.Seat{
		Client: 7, Node: "n1", Remote: "127.0.0.1:5000", Protocol: "text", Place: "udp 127.0.0.1:5000",
		Notes: `{"newShape":true,"commas":true,"peer":"127.0.0.1:9001"}`,
	}
	for what, holds := range map[string]bool{
		"the chair":     chair.Position == protocol.Vector{X: 1.5} && chair.Asset == "chair" && chair.Created.User == "보라",
		"the tombstone": restored.Scene.Get("99").Deleted && restored.Scene.Get("99").External(),
		"the seat":      restored.Player("보라").Seat == seat,
		"the lock":      restored.Locks.Holds("보라", "41"),
		"the serial":    restored.Serial(7) == 7,
		"the redo step": redo.Forth[0].Position.X == 5 && redo.Back[0].Position.X == 1.5,
		"the beginning": restored.MadeHere && restored.Scene.Cleared().Seq == 2,
	} {
		if !holds {
			t.Errorf("%s is not as it was stored", what)
		}
	}
}

func TestCutDataIsRefused(t *testing.T) {
	stored := readSample(t)
	for length := range stored.Snapshot.Data {
		if _, err := Snapshot(store.Snapshot{Data: stored.Snapshot.Data[:length]}); err == nil {
			t.Fatalf("the first %d bytes of the snapshot open", length)
		}
	}
	for _, record := range stored.Records {
		for length := range record.Notes {
			if _, err := Record(store.Record{Data: record.Notes[:length]}, record.Text); err == nil {
				t.Fatalf("the first %d bytes of record %d open", length, record.Seq)
			}
		}
	}
}

func FuzzFormat1(f *testing.F) {
	stored := readSample(f)
	f.Add("", stored.Snapshot.Data)
	for _, record := range stored.Records {
		f.Add(record.Text, record.Notes)
	}
	f.Fuzz(func(_ *testing.T, text string, data []byte) {
		if snapshot, err := Snapshot(store.Snapshot{Data: data}); err == nil {
			must.Get(state.ReadSnapshot(snapshot))
		}
		if record, err := Record(store.Record{Data: data}, text); err == nil {
			state.New().Apply(must.Get(state.ReadEvent(record)))
		}
	})
}
