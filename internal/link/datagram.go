package link

import (
	"encoding/binary"

	"github.com/mapweave/mapweave/internal/seal"
	"github.com/mapweave/mapweave/protocol"
)

// The first bytes of datagrams. No UTF-8 text holds them.
const (
	Handshake = protocol.Magic // one frame follows, and perhaps a body
	Traffic   = 0xFD           // a connection follows, and a body
	Reset     = 0xFC           // a connection follows, which the server does not know
)

const (
	// PrefixSize is that of Traffic, and all of a Reset.
	PrefixSize = 1 + 4
	// MaxFrames is the most bytes of frames in one datagram.
	MaxFrames = protocol.MaxDatagram - PrefixSize - seal.MaxOverhead
)

// Prefix starts a datagram of Traffic, or is a Reset.
func Prefix(kind byte, connection uint32) []byte {
	return binary.LittleEndian.AppendUint32([]byte{kind}, connection)
}

// HandshakePrefix starts a datagram of the handshake.
func HandshakePrefix(packet protocol.Packet) []byte { return packet.AppendFrame([]byte{Handshake}) }

// Datagram is one taken apart. Its slices are those of the whole.
type Datagram struct {
	Kind         byte
	Packet       protocol.Packet // of a Handshake
	Connection   uint32          // of the other kinds
	Prefix, Body []byte
}

// Parse fails for what is not a datagram of this protocol.
func Parse(whole []byte) (d Datagram, ok bool) {
	if len(whole) == 0 || len(whole) > protocol.MaxDatagram {
		return d, false
	}
	switch d.Kind = whole[0]; {
	case d.Kind == Handshake:
		id, body, rest, err := protocol.NextFrame(whole[1:])
		if err != nil {
			return d, false
		}
		d.Prefix, d.Body = whole[:len(whole)-len(rest)], rest
		d.Packet, err = protocol.Decode(id, body)
		return d, err == nil
	case d.Kind == Traffic && len(whole) >= PrefixSize, d.Kind == Reset && len(whole) == PrefixSize:
		d.Connection, d.Prefix, d.Body = binary.LittleEndian.Uint32(whole[1:]), whole[:PrefixSize], whole[PrefixSize:]
		return d, true
	}
	return d, false
}
