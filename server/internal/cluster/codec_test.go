package cluster

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
	"github.com/mapweave/mapweave/server/owner"
)

func samples() []any {
	parse := func(line string, serial uint64) protocol.Command {
		command, _ := protocol.ParseText(line)
		command.Head().Serial = serial
		return command
	}
	return []any{
		&owner.Forward{Map: "7", Node: "a", Edge: 1, Oldest: 2, After: 3, Requests: []owner.Request{
			{Number: 4, Request: commands.Request{Command: parse("PlayerJoin$ann;1;Ann;7", 0), Client: 5, Seat: &state.Seat{Client: 5, Node: "a"}, Reseat: true}},
			{Number: 5, Request: commands.Request{Operator: true, Replacement: &commands.Replacement{Cause: state.ByImport, Objects: []*scene.Object{{ID: "41"}, scene.Gone("42")}}}},
			{Number: 6, Request: commands.Request{Command: parse("AssetSelect$ann;2;41", 0), Client: 5, Serial: 9}},
		}},
		&owner.Outcome{Node: "b", Epoch: 1, Base: 2, Items: []owner.Item{
			{Event: &state.Event{Seq: 3, At: 4, Command: parse("AssetDeselect$ann;2;41", 3), Part: 1, Parts: 2}, Early: true},
			{Answer: &owner.Answer{Edge: 1, Number: 4, Refusal: commands.ErrLocked}},
			{Answer: &owner.Answer{Edge: 1, Number: 5, Echo: true, Report: &commands.Report{Before: 1, Seq: 2, Created: 3, Moved: 4, Deleted: 5, Lost: []string{"9"}, LostCount: 6}}},
		}},
		Relays{parse("PlayerMove$ann;1;1E-05/0/0;0/0/0", 0), parse("PlayerJump$ann;2", 0)},
		Loads{{Map: "7", Players: 1, Objects: 2}, {Map: "8"}},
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

func TestALargeMessageArrivesWholeOrNotAtAll(t *testing.T) {
	message := bytes.Repeat([]byte("0123456789"), 25)
	var payloads [][]byte
	split(message, 100, func(payload []byte) { payloads = append(payloads, payload) })
	for lost := range len(payloads) + 1 {
		parts, arrived := joiner{}, []byte(nil)
		for i, payload := range payloads {
			if i != lost {
				whole, _ := parts.add(payload, time.Time{})
				arrived = append(arrived, whole...)
			}
		}
		if whole := lost == len(payloads); whole != bytes.Equal(arrived, message) || !whole && arrived != nil {
			t.Errorf("without part %d, %q arrives", lost, arrived)
		}
	}
	if longest := len(slices.MaxFunc(payloads, func(a, b []byte) int { return len(a) - len(b) })); longest > 100 || longest < 100-partHeadSize {
		t.Errorf("the longest payload has %d bytes", longest)
	}
}

func TestIDsNeverBecomeWildcards(t *testing.T) {
	for _, id := range []string{"*", ">", "a.b", "a b", "a.>"} {
		for _, topic := range []Topic{Map(id), Node(id)} {
			if strings.ContainsAny(string(topic), "*> ") || strings.Count(string(topic), ".") != 1 {
				t.Errorf("%q becomes %q", id, topic)
			}
		}
	}
}

func FuzzMessages(f *testing.F) {
	for _, message := range samples() {
		f.Add(encode(message))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		_, _ = joiner{}.add(data, time.Time{})
		if message, err := decodeMessage(data); err == nil {
			if _, err := decodeMessage(encode(message)); err != nil {
				t.Fatal(err)
			}
		}
	})
}
