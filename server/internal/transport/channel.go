package transport

import (
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/mapweave/mapweave/internal/link"
	"github.com/mapweave/mapweave/internal/seal"
	"github.com/mapweave/mapweave/internal/udp"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/random"
)

// closingTime is how long a client that has missed its Close is told again. By then it has given the connection up.
const closingTime = 5 * time.Second

// Channel is the datagrams of one binary connection over UDP. The gate opens those that come.
// All methods belong to whoever took its Call.
type Channel struct {
	// Deliver gets the frames of each datagram, on the reader's goroutine. It must be set during the Call.
	Deliver func(in *Intake, from udp.Peer, frames []byte)
	// Path is where its datagrams go.
	Path Path

	// These are held in place, since in a crowd each pointer that is followed is a miss of the cache.
	prefix [link.PrefixSize]byte
	sealer seal.Sealer
	opener seal.Opener

	nonce  uint64
	secret seal.Secret
	accept []byte // nil once it is sent
	answer *answer
	ending atomic.Pointer[ending]
}

// answer is the datagram that answered an Open, once there is one.
type answer = atomic.Pointer[[]byte]

// ending is what the gate keeps of a channel that has closed.
type ending struct {
	datagram []byte // nil if it ended without a word
	to       netip.AddrPort
	until    time.Time
}

func newChannel(path Path, id uint32, nonce uint64, secret seal.Secret) *Channel {
	prefix := link.HandshakePrefix(&protocol.Accept{Echo: nonce, Connection: id, Nonce: random.ID()})
	c := &Channel{
		Deliver: func(*Intake, udp.Peer, []byte) {}, Path: path, nonce: nonce, secret: secret, prefix: [link.PrefixSize]byte(link.Prefix(link.Traffic, id)),
		sealer: *secret.Sealer(seal.FromServer, prefix, 0), opener: *secret.Opener(seal.FromClient, prefix), answer: new(answer),
	}
	c.accept = c.sealer.Append(nil, prefix, nil)
	return c
}

// Sealed reports whether only the client can have sent what is delivered.
func (c *Channel) Sealed() bool { return c.secret.Suite != seal.Clear }

// LeastOverhead is the fewest bytes that a datagram has beside its frames.
func (c *Channel) LeastOverhead() int { return link.PrefixSize + c.secret.Suite.LeastOverhead() }

// Accept answers the Open.
func (c *Channel) Accept(s *Sender) {
	c.reply(s, c.accept)
	c.accept = nil
}

func (c *Channel) reply(s *Sender, datagram []byte) {
	c.answer.Store(&datagram)
	s.Send(c.Path, datagram, true)
}

// Send sends at most link.MaxFrames as one datagram.
func (c *Channel) Send(s *Sender, frames []byte) { s.Send(c.Path, c.Seal(s, frames), true) }

// Seal returns the next datagram, in the sender's scratch space.
func (c *Channel) Seal(s *Sender, frames []byte) []byte {
	s.scratch = c.sealer.Append(s.scratch[:0], c.prefix[:], frames)
	return s.scratch
}

// Close refuses the Open, or ends the connection.
func (c *Channel) Close(s *Sender, why *protocol.Close, now time.Time) {
	switch {
	case c.ending.Load() != nil:
	case c.accept != nil:
		c.reply(s, refusalDatagram(c.secret, c.nonce, *why))
		c.Forget()
	default:
		datagram := c.sealer.Append(nil, c.prefix[:], why.AppendFrame(nil))
		s.Send(c.Path, datagram, true)
		c.ending.Store(&ending{datagram: datagram, to: c.Path.Remote, until: now.Add(closingTime)})
	}
}

// Forget ends the channel without a word, unless it has closed.
func (c *Channel) Forget() { c.ending.CompareAndSwap(nil, &ending{}) }
