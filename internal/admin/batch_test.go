package admin

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/mapweave/mapweave/protocol"
)

// What a webhook says can be posted as a batch, and means the same.
func FuzzBatch(f *testing.F) {
	f.Add([]byte(`{"label":"a","changes":[{"op":"create","id":"1","asset":"a","type":"t","rigidbody":false,"parent":"2","scale":[1,2,3],"properties":{"k":[null, "<"]}}]}`))
	f.Add([]byte(`{"changes":[{"op":"update","id":"1","parent":"","position":[0.1,0,0],"rotation":[0,90,0],"unset":["k"]},{"op":"delete","id":"1"}]}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		_, changes, err := ReadBatch(bytes.NewReader(text))
		if err != nil {
			return
		}
		edits := []Edit{}
		for i := range changes {
			changes[i].World = false // only a request has it
			edits = append(edits, EditOf(changes[i]))
		}
		var written bytes.Buffer
		encoder := json.NewEncoder(&written)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(map[string]any{"changes": edits}); err != nil {
			t.Fatal(err)
		}
		_, again, err := ReadBatch(&written)
		if err != nil || !bytes.Equal((&protocol.Batch{Changes: changes}).AppendFrame(nil), (&protocol.Batch{Changes: again}).AppendFrame(nil)) {
			t.Fatalf("%+v came back as %+v, %v", changes, again, err)
		}
	})
}
