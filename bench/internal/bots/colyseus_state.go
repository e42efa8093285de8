package bots

import (
	"encoding/binary"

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

// colyseusState is the players, by reference.
type colyseusState []colyseusPlayer

type colyseusPlayer struct {
	fields [6]float32 // x, y, z, rx, ry, rz; a patch has only those that changed
	index  int        // on the map; -1 until a pose has told whose it is
}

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
				*s = append(*s, colyseusPlayer{index: -1})
			}
			p := &(*s)[ref]
			for ; len(patch) > 0 && patch[0] != switchToStructure; patch = patch[5:] {
				p.fields[patch[0]&fieldBits] = floatAt(patch[1:])
			}
			position, rotation := protocol.Vector{X: p.fields[0], Y: p.fields[1], Z: p.fields[2]}, protocol.Vector{X: p.fields[3], Y: p.fields[4], Z: p.fields[5]}
			if p.index < 0 {
				p.index = seat.Whose(position, rotation)
			}
			seat.Heard(p.index, position, rotation)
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
