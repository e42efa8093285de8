package records

import (
	"bytes"
	"errors"
	"reflect"
	"testing"

	"github.com/mapweave/mapweave/protocol"
)

func TestLargeRecordIsCopied(t *testing.T) {
	want := &seatRecord{Name: "ann", Place: protocol.Vector{Y: 1}, Blob: bytes.Repeat([]byte{7}, 600_000), Parts: [][]byte{{1}, nil}}
	want.Step = step{Cause: causePlayer, Parts: []protocol.TestPart{{Label: "a"}}, Mood: protocol.TestMoodSad}
	want.Commands = []protocol.Command{&protocol.Undo{}, &protocol.Everything{Note: ";"}}
	frame := want.AppendFrame(nil)
	id, body, _, err := protocol.NextFrame(frame)
	if err != nil || id != idSeatRecord {
		t.Fatal(id, err)
	}
	got, err := decode(id, body)
	clear(frame)
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("the record changed: %v", err)
	}
}

func TestACommandOfALaterReleaseIsPassedOnWhole(t *testing.T) {
	join := &protocol.PlayerJoin{Header: protocol.Header{User: "ann", Serial: 5}, Map: "7"}
	frame := (&seatRecord{Join: join}).AppendFrame(nil)
	frame[bytes.Index(frame, join.AppendFrame(nil))+1] = 99 // its id
	_, body, _, _ := protocol.NextFrame(frame)
	var got seatRecord
	if err := got.Decode(body); err != nil {
		t.Fatal(err)
	}
	if *got.Join.Head() != join.Header || !errors.Is(got.Join.Validate(), protocol.ErrUnknownCommand) || !bytes.Equal(got.AppendFrame(nil), frame) {
		t.Errorf("got %+v", got.Join)
	}
}
