package transport

import (
	"time"

	"github.com/mapweave/mapweave/internal/link"
	"github.com/mapweave/mapweave/internal/seal"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/random"
	"github.com/mapweave/mapweave/server/internal/recent"
	"github.com/mapweave/mapweave/server/internal/tally"
)

// GateOptions is what a Gate needs.
type GateOptions struct {
	Admission *Admission
	Tally     *tally.Tally
	// Signatures returns the signature that each accepted secret gives a token's claims. It is nil on a server without tokens.
	Signatures func(claims string) [][]byte
	// Where tokens are traded for tickets.
	HTTPPort uint16
	HTTPS    bool
	// Call takes a client whose address receives. It answers through the channel, at once or later.
	Call func(in *Intake, call Call)
}

// Call is a client's wish to connect. The token of its Join, if it has one, is what sealed it.
type Call struct {
	Connect protocol.Connect
	Join    *protocol.PlayerJoin
	Channel *Channel
}

// Gate makes channels out of the binary protocol's handshakes, and opens what comes on them. It belongs to the reader's goroutine.
type Gate struct {
	GateOptions
	channels map[uint32]*Channel
	// answers outlasts the cookie of each Open that was taken, so that a repeat or a replay starts nothing.
	answers *recent.Map[attempt, *answer]
	sweptAt time.Time
	opened  [protocol.MaxDatagram]byte
}

type attempt struct{ client, nonce uint64 }

// NewGate returns a gate without channels.
func NewGate(options GateOptions) *Gate {
	return &Gate{GateOptions: options, channels: map[uint32]*Channel{}, answers: recent.NewMap[attempt, *answer](2 * cookiePeriod)}
}

// IsBinary reports whether a datagram is the gate's. No UTF-8 text starts as one does.
func IsBinary(datagram []byte) bool { return len(datagram) > 0 && datagram[0] >= 0xF5 }

// Receive takes one datagram.
func (g *Gate) Receive(in *Intake, from Path, datagram []byte) {
	g.sweep(in.Now)
	d, ok := link.Parse(datagram)
	open, opens := d.Packet.(*protocol.Open)
	switch {
	case ok && d.Kind == link.Traffic:
		g.traffic(in, from, d)
	case ok && opens && !g.Admission.Accepts(open.Cookie, from.Remote, open.Nonce, in.Now):
		cookie := g.Admission.Cookie(from.Remote, open.Nonce, in.Now)
		g.answer(in, from, link.HandshakePrefix(&protocol.Challenge{Echo: open.Nonce, Cookie: cookie, HTTPPort: g.HTTPPort, HTTPS: g.HTTPS}), len(datagram))
	case ok && opens:
		g.open(in, from, open, d)
	case isOutdatedConnect(datagram):
		g.Tally.Refused(ErrOutdated, "from", from.Remote)
		g.answer(in, from, outdatedDatagram(datagram), len(datagram))
	default:
		g.Tally.Malformed.Inc()
	}
}

func (g *Gate) traffic(in *Intake, from Path, d link.Datagram) {
	size := len(d.Prefix) + len(d.Body)
	channel := g.channels[d.Connection]
	var closing *ending
	if channel != nil {
		closing = channel.ending.Load()
	}
	switch {
	case channel != nil && closing == nil:
		if frames, _, ok := channel.opener.Open(g.opened[:], d.Prefix, d.Body); ok {
			channel.Deliver(in, from.Peer, frames)
		} else {
			g.Tally.Unopened.Inc()
		}
	case channel != nil && closing.datagram != nil && closing.to == from.Remote:
		// The client has missed its Close.
		if _, _, ok := channel.opener.Open(g.opened[:], d.Prefix, d.Body); ok {
			g.answer(in, from, closing.datagram, protocol.MaxDatagram)
		}
	default:
		g.answer(in, from, link.Prefix(link.Reset, d.Connection), size)
	}
}

// open takes an Open from an address that is known to receive.
func (g *Gate) open(in *Intake, from Path, open *protocol.Open, d link.Datagram) {
	if !g.Admission.Joins.Allow(from.Remote, in.Now) {
		g.Tally.TooFast.Inc()
		return
	}
	secret, frames, why := unseal(open, d, g.Signatures, g.opened[:])
	var call Call
	if why == nil {
		call.Connect, call.Join, why = ReadGreeting(frames)
	}
	if why != nil {
		g.Tally.Refused(why, "command", protocol.IDPlayerJoin, "from", from.Remote)
		g.answer(in, from, refusalDatagram(secret, open.Nonce, protocol.Close{Code: why.Code, Reason: why.Reason}), protocol.MaxDatagram)
		return
	}
	if earlier, repeated := g.answers.Get(attempt{call.Connect.Client, open.Nonce}, in.Now); repeated {
		if datagram := earlier.Load(); datagram != nil {
			g.answer(in, from, *datagram, protocol.MaxDatagram)
		}
		return
	}
	if call.Join.Token = ""; secret.Suite != seal.Clear {
		call.Join.Token = seal.JoinToken(open.Claims, secret.Signature)
	}
	id := uint32(random.ID() >> 32)
	for g.channels[id] != nil {
		id++
	}
	call.Channel = newChannel(from, id, open.Nonce, secret)
	g.channels[id] = call.Channel
	g.answers.Put(attempt{call.Connect.Client, open.Nonce}, call.Channel.answer, in.Now)
	g.Call(in, call)
}

// answer never sends more than it may, so a forged source gains nothing.
func (g *Gate) answer(in *Intake, to Path, datagram []byte, mostBytes int) {
	if len(datagram) <= mostBytes && g.Admission.Answers.Allow(to.Remote, in.Now) {
		in.Send(to, datagram, true)
	} else {
		g.Tally.Stranger.Inc()
	}
}

func (g *Gate) sweep(now time.Time) {
	if now.Sub(g.sweptAt) < time.Second {
		return
	}
	g.sweptAt = now
	for id, channel := range g.channels {
		if closing := channel.ending.Load(); closing != nil && now.After(closing.until) {
			delete(g.channels, id)
		}
	}
}
