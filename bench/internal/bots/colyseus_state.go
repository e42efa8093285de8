package bots

import (
	"encoding/binary"
	"math"

	"github.com/mapweave/mapweave/internal/load"
	"github.com/mapweave/mapweave/protocol"
)

// The encoding of @colyseus/schema 4, as far as the benchmark's state uses it.
const (
	switchToStructure = 255
	operationAdd      = 128
	operationDelete   = 64
	fieldBits         = 63

	rootRef    = 0
	playersRef = 1 // the map; every later reference is a player
)

// colyseusState is each player's fields, by reference: x, y, z, rx, ry, rz. A patch has only those that changed.
type colyseusState [][6]float32

// apply reports each changed player to the seat. Two moves within one patch count as one, as that is all it holds.
func (s *colyseusState) apply(patch []byte, seat *load.Seat) {
	for ref := rootRef; len(patch) > 0; {
		switch {
		case patch[0] == switchToStructure:
			ref, patch = schemaNumber(patch[1:])
		case ref == rootRef:
			_, patch = schemaNumber(patch[1:])
		case ref == playersRef:
			patch = skipMapChange(patch)
		default:
			for len(*s) <= ref {
				*s = append(*s, [6]float32{})
			}
			fields := &(*s)[ref]
			for ; len(patch) > 0 && patch[0] != switchToStructure; patch = patch[5:] {
				fields[patch[0]&fieldBits] = math.Float32frombits(binary.LittleEndian.Uint32(patch[1:]))
			}
			seat.Heard(load.MarkOf(protocol.Vector{X: fields[3], Y: fields[4], Z: fields[5]}))
		}
	}
}

func skipMapChange(patch []byte) []byte {
	operation := patch[0]
	_, patch = schemaNumber(patch[1:])
	if operation == operationDelete {
		return patch
	}
	if operation&operationAdd != 0 {
		patch = patch[1+patch[0]&0x1F:] // the key: a session id, so a short string
	}
	_, patch = schemaNumber(patch)
	return patch
}

func schemaNumber(data []byte) (number int, rest []byte) {
	switch data[0] {
	case 0xCC:
		return int(data[1]), data[2:]
	case 0xCD:
		return int(binary.LittleEndian.Uint16(data[1:])), data[3:]
	case 0xCE:
		return int(binary.LittleEndian.Uint32(data[1:])), data[5:]
	default:
		return int(data[0]), data[1:]
	}
}
