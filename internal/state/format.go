package state

import (
	"errors"
	"fmt"
	"io"

	"github.com/mapweave/mapweave/protocol"
)

const (
	// formatVersion is the first byte of a record's Data and of a snapshot.
	// testdata holds a sample of each version, which must open for ever.
	formatVersion = 2
	// revision counts the additions to this version that an older release must not pass over.
	revision = 0
)

// ErrNewer means that a later release wrote the data, and that this one would misread it.
var ErrNewer = errors.New("a newer release of Mapweave wrote it")

func checkVersion(data []byte) (frames []byte, err error) {
	switch {
	case len(data) == 0:
		return nil, errors.New("the data is empty")
	case data[0] > formatVersion:
		return nil, fmt.Errorf("%w, in format version %d", ErrNewer, data[0])
	case data[0] < formatVersion:
		return nil, fmt.Errorf("it has format version %d, and has not been migrated", data[0])
	}
	return data[1:], nil
}

// readFrame decodes the first frame, which must be of the packet's kind, and returns what follows.
func readFrame(data []byte, into protocol.Packet) (rest []byte, err error) {
	id, body, rest, err := protocol.NextFrame(data)
	switch {
	case errors.Is(err, io.EOF):
		return nil, io.ErrUnexpectedEOF
	case err != nil:
		return nil, err
	case id != into.ID():
		return nil, fmt.Errorf("frame %d stands where frame %d should", uint16(id), uint16(into.ID()))
	}
	return rest, into.Decode(body)
}

// typedText returns how the command was typed, if encoding it would not give that back.
func typedText(command protocol.Command) string {
	typed := command.Head().Text
	if typed == "" || typed == string(command.AppendText(make([]byte, 0, len(typed)))) {
		return ""
	}
	return typed
}
