// Package random makes ids.
package random

import (
	"crypto/rand"
	"encoding/binary"
)

// ID returns a number that is not zero and cannot be guessed.
func ID() uint64 {
	var random [8]byte
	rand.Read(random[:])
	return binary.LittleEndian.Uint64(random[:]) | 1
}
