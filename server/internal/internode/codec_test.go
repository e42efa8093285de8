package internode

import (
	"reflect"
	"slices"
	"testing"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
	"github.com/mapweave/mapweave/server/internal/replica"
)

func samples() []any {
	parse := func(line string) protocol.Command {
		command, _ := protocol.ParseText(line)
		return command
	}
	sky := scene.Properties{{Key: "sky", Value: `"nice ;)\n$"`}}
	deselect := &state.Event{Seq: 3, At: 4, Command: &protocol.Deselect{Header: protocol.Header{User: "ann", Serial: 3}, Objects: []string{"41"}}, Part: 1, Parts: 2}
	deselect.Size = len(deselect.Record().Data)
	return []any{
		&replica.Forward{Map: "7", Node: "a", Replica: 1, Epoch: 2, Oldest: 2, After: 3, Query: 4, Branch: 5, Seq: 6, Requests: []replica.Request{
			{Number: 4, Request: commands.Request{Command: parse("PlayerJoin$ann;1;Ann;7"), Client: 5, Seat: &state.Seat{Client: 5, Node: "a"}, Reseat: true}},
			{Number: 5, Request: commands.Request{Operator: true, Replacement: &commands.Replacement{
				Leaves: commands.Leaves{[]byte("one run"), []byte("another")},
				Cause:  state.ByImport, Causer: "bo", Partial: true, Unchanged: 3, Properties: sky, Objects: []*scene.Object{{ID: "41"}, scene.Gone("42")},
			}}},
			{Number: 6, Request: commands.Request{Command: &protocol.Batch{Changes: []protocol.Change{{Properties: sky}}}, Client: 5, Serial: 9}},
		}},
		&replica.Outcome{Node: "b", Epoch: 1, Base: 2, Receipts: []replica.Receipt{{Replica: 1, Query: 2, Last: 3, Diverged: true}}, Items: []replica.Item{
			{Event: deselect, Early: true},
			{Answer: &replica.Answer{Replica: 1, Number: 4, Refusal: &commands.Refusal{Code: "locked", Reason: "no", Object: "41", Holder: "bo"}}},
			{Answer: &replica.Answer{Replica: 1, Number: 5, Echo: true, Report: &commands.Report{Before: 1, Seq: 2, Created: 3, Moved: 4, Deleted: 5, Lost: []string{"9"}, LostCount: 6}}},
		}},
		Relays{parse("PlayerMove$ann;1;1E-05/0/0;0/0/0"), parse("PlayerJump$ann;2")},
		&AskMaps{Node: "a", Question: 1}, &OwnedMaps{Question: 1, Maps: []OwnedMap{{Map: "7", Players: 1, Objects: 2}, {Map: "8"}}},
		&Wake{Map: "7"}, &Joined{User: "ann", Map: "7"}, &Gone{Node: "a"},
	}
}

func TestMessagesArriveAsTheyWereSent(t *testing.T) {
	for _, sent := range samples() {
		if got, err := decodeMessage(encode(sent)); err != nil || !reflect.DeepEqual(got, sent) {
			t.Errorf("%+v arrives as %+v, %v", sent, got, err)
		}
	}
}

func TestWhatALaterReleaseAddsIsSkipped(t *testing.T) {
	later := (&protocol.Unknown{Frame: 900}).AppendFrame(nil)
	for _, sent := range samples() {
		if got, err := decodeMessage(slices.Concat(encode(sent), later)); err != nil || !reflect.DeepEqual(got, sent) {
			t.Errorf("with a new frame, %+v arrives as %+v, %v", sent, got, err)
		}
		if got, err := decodeMessage(slices.Concat(later, encode(sent))); err != nil || got != nil {
			t.Errorf("a new message arrives as %+v, %v", got, err)
		}
	}
}

func FuzzMessages(f *testing.F) {
	for _, message := range samples() {
		f.Add(encode(message))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if message, err := decodeMessage(data); err == nil {
			if _, err := decodeMessage(encode(message)); err != nil {
				t.Fatal(err)
			}
		}
	})
}
