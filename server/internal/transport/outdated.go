package transport

import (
	"bytes"

	"github.com/mapweave/mapweave/commands"
)

// ErrOutdated refuses a client of version 1 of the binary protocol.
var ErrOutdated = &commands.Refusal{Code: "bad_version", Reason: "this client is too old for the server: upgrade it"}

// These bytes are all that the server knows of that version.
const (
	outdatedDatagramStart = "\xff"
	outdatedConnectStart  = "\x2a\x00\x64\x00\x01\x00" // its size, its id and its version; the client's id follows
	outdatedIDSize        = 8
)

// OutdatedClose returns a Close frame of version 1 that says to upgrade, and not to retry.
func OutdatedClose(client []byte) []byte {
	reason := ErrOutdated.Reason
	frame := make([]byte, 4+outdatedIDSize, 64)
	copy(frame[4:], client)
	frame = append(append(frame, 0, byte(len(reason)), 0), reason...)
	frame[0], frame[2] = byte(len(frame)), 104
	return frame
}

func isOutdatedConnect(datagram []byte) bool {
	return bytes.HasPrefix(datagram, []byte(outdatedDatagramStart+outdatedConnectStart))
}

func outdatedDatagram(connect []byte) []byte {
	return append([]byte(outdatedDatagramStart), OutdatedClose(connect[len(outdatedDatagramStart+outdatedConnectStart):])...)
}
