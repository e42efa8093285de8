package client

import (
	"crypto/rand"
	"encoding/binary"
	"time"

	"github.com/mapweave/mapweave/internal/link"
	"github.com/mapweave/mapweave/internal/seal"
	"github.com/mapweave/mapweave/protocol"
)

// handshake is one attempt's way to a channel.
type handshake struct {
	secret seal.Secret
	open   protocol.Open
	frames []byte // Connect and PlayerJoin

	// unproven is a Close that anyone could have sent. It counts only if nothing better comes.
	unproven *protocol.Close
}

func (h *handshake) greeting(dst []byte) []byte {
	prefix := link.HandshakePrefix(&h.open)
	return h.secret.Sealer(seal.Opening, prefix, 0).Append(dst, prefix, h.frames)
}

// challenged reports whether the greeting has changed.
func (h *handshake) challenged(c *protocol.Challenge) bool {
	if c.Echo != h.open.Nonce || c.Cookie == h.open.Cookie {
		return false
	}
	h.open.Cookie = c.Cookie
	return true
}

// accepted returns nil unless the Accept is the server's answer to this attempt.
func (h *handshake) accepted(a *protocol.Accept, d link.Datagram) *channel {
	if a.Echo != h.open.Nonce || !h.proves(d) {
		return nil
	}
	return &channel{
		id: a.Connection, prefix: link.Prefix(link.Traffic, a.Connection), link: link.New(),
		sealer: h.secret.Sealer(seal.FromClient, d.Prefix, 1), opener: h.secret.Opener(seal.FromServer, d.Prefix),
		stream: protocol.Reassembler{Limit: protocol.MaxFrame},
	}
}

// refused reports whether the Close is to be obeyed at once.
func (h *handshake) refused(c *protocol.Close, d link.Datagram) bool {
	if c.Echo != h.open.Nonce {
		return false
	}
	h.unproven = c
	return h.secret.Suite == seal.Clear || h.proves(d)
}

func (h *handshake) proves(d link.Datagram) bool {
	_, _, ok := h.secret.Opener(seal.FromServer, d.Prefix).Open(nil, d.Prefix, d.Body)
	return ok
}

// channel is the state of an accepted connection.
type channel struct {
	id     uint32
	prefix []byte
	sealer *seal.Sealer
	opener *seal.Opener
	link   *link.Link
	stream protocol.Reassembler

	scene   *incomingScene // nil unless a scene is arriving
	resetAt time.Time      // when a reset is believed, unless the server is heard first
}

// randomID is not zero, and cannot be guessed.
func randomID() uint64 {
	var random [8]byte
	_, _ = rand.Read(random[:]) // never fails
	return binary.LittleEndian.Uint64(random[:]) | 1
}
