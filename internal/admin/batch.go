package admin

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/mapweave/mapweave/protocol"
)

// MaxBatchText leaves room for the largest batch that the rules take, as indented JSON.
const MaxBatchText = 4 * protocol.MaxBatchBytes

// Applied answers a batch.
type Applied struct {
	Seq uint64 `json:"seq"`
}

var errNoBatch = errors.New(`a batch looks like {"label": "...", "changes": [{"op": "delete", "id": "41"}]}`)

// ReadBatch parses a batch of edits.
func ReadBatch(body io.Reader) (label string, changes []protocol.Change, err error) {
	text, err := readText(body)
	if err != nil {
		return "", nil, err
	}
	if err := (&sceneText{text: text}).checkEncoding(); err != nil {
		return "", nil, err
	}
	var batch struct {
		Label   string          `json:"label"`
		Changes json.RawMessage `json:"changes"`
	}
	whole := strictDecoder(text)
	if err := whole.Decode(&batch); err != nil {
		return "", nil, fmt.Errorf("%w; %w", explainMismatch(err), errNoBatch)
	}
	if _, err := whole.Token(); !errors.Is(err, io.EOF) {
		return "", nil, errors.New("there is more text after the batch")
	}
	changes, err = readChanges(strictDecoder(batch.Changes))
	return batch.Label, changes, err
}

// readChanges goes one at a time, so that it can name the one at fault and stop at the limit.
func readChanges(list *json.Decoder) (changes []protocol.Change, err error) {
	if opening, _ := list.Token(); opening != json.Delim('[') {
		return nil, fmt.Errorf(`"changes" must be a list; %w`, errNoBatch)
	}
	for list.More() {
		if len(changes) == protocol.MaxChanges {
			return nil, fmt.Errorf("%w: a batch holds at most %d changes", protocol.ErrTooLarge, protocol.MaxChanges)
		}
		var edit Edit
		if err := list.Decode(&edit); err != nil {
			return nil, fmt.Errorf("change %d: %w", len(changes)+1, explainMismatch(err))
		}
		change, err := edit.change()
		if err != nil {
			return nil, fmt.Errorf("change %d: %w", len(changes)+1, err)
		}
		changes = append(changes, change)
	}
	return changes, nil
}

func strictDecoder(text []byte) *json.Decoder {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	return decoder
}
