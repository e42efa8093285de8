package load

import (
	"github.com/mapweave/mapweave/protocol"
)

// markLimit bounds a Mark's numbers, so that a float32 holds them exactly and prints them as plain
// digits. A Stamp therefore wraps after 8.4 s.
const markLimit = 1<<23 - 1

// Mark identifies a move of an object. Objects arrive exactly, so it can travel in the rotation.
type Mark struct {
	Mover uint32 // the player's index on its map
	Stamp uint32 // the low bits of the time of sending, in microseconds
	Count uint32 // the mover's moves so far; 0 for one that is not counted
}

func stamp(micros int64) uint32 { return uint32(micros) & markLimit }

func (m Mark) rotation() protocol.Vector {
	return protocol.Vector{X: float32(m.Mover), Y: float32(m.Stamp), Z: float32(m.Count)}
}

// markOf reads a rotation.
func markOf(rotation protocol.Vector) Mark {
	return Mark{uint32(rotation.X), uint32(rotation.Y), uint32(rotation.Z)}
}

// textMark reads the ";x/y/z" that ends this text. Any other ending gives a Mark that is not counted.
func textMark(text []byte) Mark {
	count, text := lastNumber(text, '/')
	stamp, text := lastNumber(text, '/')
	mover, text := lastNumber(text, ';')
	if text == nil {
		return Mark{}
	}
	return Mark{mover, stamp, count}
}

// lastNumber cuts off a separator and the digits after it. The rest is nil if the text ends otherwise.
func lastNumber(text []byte, separator byte) (number uint32, rest []byte) {
	i := len(text) - 1
	for place := uint32(1); i >= 0 && text[i]-'0' <= 9; i, place = i-1, place*10 {
		number += uint32(text[i]-'0') * place
	}
	if i < 0 || i == len(text)-1 || text[i] != separator {
		return 0, nil
	}
	return number, text[:i]
}
