package load

import (
	"github.com/mapweave/mapweave/protocol"
)

// markLimit bounds a Mark's numbers, so that a float32 holds them exactly and prints them as plain digits.
const markLimit = 1<<23 - 1

// Mark says which move of an object this is. Objects arrive exactly, so it can be the rotation.
type Mark struct {
	Mover uint32 // the player's index on its map
	Count uint32 // the mover's moves so far; 0 for one that is not counted
}

func (m Mark) rotation() protocol.Vector {
	return protocol.Vector{Y: float32(m.Count), Z: float32(m.Mover)}
}

// markOf reads a rotation.
func markOf(rotation protocol.Vector) Mark { return Mark{uint32(rotation.Z), uint32(rotation.Y)} }

// textMark reads the "/y/z" that ends this text. Any other ending gives a Mark that is not counted.
func textMark(text []byte) Mark {
	mover, text := lastNumber(text)
	count, text := lastNumber(text)
	if text == nil {
		return Mark{}
	}
	return Mark{mover, count}
}

// lastNumber cuts off a slash and the digits after it. The rest is nil if the text ends otherwise.
func lastNumber(text []byte) (number uint32, rest []byte) {
	i := len(text) - 1
	for place := uint32(1); i >= 0 && text[i]-'0' <= 9; i, place = i-1, place*10 {
		number += uint32(text[i]-'0') * place
	}
	if i < 0 || i == len(text)-1 || text[i] != '/' {
		return 0, nil
	}
	return number, text[:i]
}
