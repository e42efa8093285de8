// Package wire is the frame encoding of stored format 1: fixed-width members, with 16-bit sizes. It must never change.
package wire

import "github.com/mapweave/mapweave/protocol"

// These are the same in every encoding.
type (
	ID      = protocol.ID
	Packet  = protocol.Packet
	Unknown = protocol.Unknown
	Vector  = protocol.Vector
)
