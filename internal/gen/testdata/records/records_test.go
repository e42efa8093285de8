package records

import (
	"bytes"
	"reflect"
	"testing"

	"github.com/mapweave/mapweave/protocol"
)

func TestLargeRecordIsCopied(t *testing.T) {
	want := &seatRecord{Name: "ann", Place: protocol.Vector{Y: 1}, Blob: bytes.Repeat([]byte{7}, 60000), Parts: [][]byte{{1}, nil}}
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
