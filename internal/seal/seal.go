// Package seal numbers the bodies of datagrams, and encrypts them as SFrame does (RFC 9605),
// under keys that come from a token's signature. docs/binary-protocol.md has the format.
package seal

// MaxOverhead is the most that a header and a tag add to a body.
const MaxOverhead = maxHeader + 16

// Sealer writes one side's datagrams. It is not safe for concurrent use.
type Sealer struct {
	key  key
	next uint64
}

// Append appends a datagram: the prefix in clear, and the frames as its body. Neither may overlap the space after dst.
func (s *Sealer) Append(dst, prefix, frames []byte) []byte {
	number := s.next
	s.next++
	start := len(dst) + len(prefix)
	dst = appendHeader(append(dst, prefix...), number)
	return s.key.seal(dst, number, dst[start:], prefix, frames)
}

// Opener reads the other side's datagrams. It is not safe for concurrent use.
type Opener struct {
	key     key
	highest uint64
	seen    uint64 // bit i: the number highest-i has come
}

// window is how far a datagram may be overtaken: the bits of Opener.seen.
const window = 64

// Open returns a body's frames, in scratch or in the body itself. It fails for a body that was changed,
// is under another key, has been opened before, or is too old to tell.
func (o *Opener) Open(scratch, prefix, body []byte) (frames []byte, number uint64, ok bool) {
	number, size := readHeader(body)
	if size == 0 || number <= o.highest && (o.highest-number >= window || o.seen>>(o.highest-number)&1 != 0) {
		return nil, 0, false
	}
	if frames, ok = o.key.open(scratch[:0], number, body[:size], prefix, body[size:]); !ok {
		return nil, 0, false
	}
	if number > o.highest {
		o.seen <<= number - o.highest
		o.highest = number
	}
	o.seen |= 1 << (o.highest - number)
	return frames, number, true
}
