// Package text speaks the text protocol, with every allowance that the Unity client needs. See docs/protocol.md.
package text

import (
	"bytes"
	"errors"
	"regexp"
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/auth"
	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/peer"
	"github.com/mapweave/mapweave/server/internal/random"
	"github.com/mapweave/mapweave/server/internal/room"
	"github.com/mapweave/mapweave/server/internal/transport"
)

var (
	joinPrefix = []byte(protocol.IDPlayerJoin.String() + "$")
	movePrefix = []byte(protocol.IDPlayerMove.String() + "$")

	// A ';' in a nickname puts the map where the peer belongs, and the peer where the token does.
	looksLikeMap  = regexp.MustCompile(`^-?\d+$`)
	looksLikePeer = regexp.MustCompile(`^\S+:\d+$`)
	errShifted    = &commands.Refusal{Code: "malformed", Reason: "the join's fields are shifted, as by a ';' in the nickname"}
)

var errExposedToken = &commands.Refusal{
	Code: "token_exposed", Reason: "a text join over UDP shows its token to the network; use the binary protocol or wss, or set AllowTextTokens",
}

// Listener passes text messages to their players' rooms, and answers those that have none. It is safe for concurrent use.
type Listener struct {
	peer.Node
	config config.Config
	routes routes
}

// NewListener returns a protocol for the node's directory to serve.
func NewListener(node peer.Node, settings config.Config) *Listener {
	return &Listener{Node: node, config: settings, routes: routes{byAddress: map[address]route{}, silent: map[string]*silence{}}}
}

// Receive takes one message.
func (l *Listener) Receive(in *transport.Intake, from transport.Path, message []byte) {
	if len(message) > protocol.MaxText {
		l.Tally.Malformed.Inc()
		return
	}
	var err error
	if bytes.HasPrefix(message, joinPrefix) {
		err = l.join(in.Now, from, message)
	} else if why := l.deliver(in, from, message); why != nil {
		err = why
	}
	if err == nil || errors.Is(err, auth.ErrKeysPending) { // the client repeats its join
		return
	}
	if !l.Admission.Answers.Allow(from.Remote, in.Now) {
		l.Tally.Stranger.Inc()
		return
	}
	line, unreadable := protocol.TrimText(message)
	if unreadable != nil {
		l.Tally.Malformed.Inc()
		return
	}
	l.Tally.Refused(peer.AsRefusal(err), "command", commandName(line), "from", from.Remote)
	in.Send(from, refusedLine(line), false)
}

func (l *Listener) deliver(in *transport.Intake, from transport.Path, message []byte) *commands.Refusal {
	p, lost := l.routes.find(addressOf(from), message, in.Now)
	if lost != nil {
		// It lost its seat while nothing could reach it, and never joins again by itself.
		if why := l.admit(in.Now, from, lost.join, lost.rights, lost); why != nil {
			return why
		}
		p, _ = l.routes.find(addressOf(from), message, in.Now)
	}
	if p == nil {
		return commands.ErrNotJoined
	}
	return p.member.Deliver(in, from.Peer, message, bytes.HasPrefix(message, movePrefix))
}

func (l *Listener) join(now time.Time, from transport.Path, message []byte) error {
	line, err := protocol.TrimText(message)
	if err != nil {
		return err
	}
	command, err := protocol.ParseText(line)
	if err != nil {
		return err
	}
	join := command.(*protocol.PlayerJoin)
	if looksLikeMap.MatchString(join.Peer) || looksLikePeer.MatchString(join.Token) {
		return errShifted
	}
	if join.Token != "" && l.Verifier != nil && from.Stream == nil && !from.Remote.Addr().IsLoopback() && !l.config.AllowTextTokens {
		return errExposedToken
	}
	pass, err := l.Identify(join, now)
	if err != nil {
		return err
	}
	if why := l.admit(now, from, join, pass.Rights(), nil); why != nil {
		return why
	}
	return nil
}

// admit posts a join to its room. A client that repeats its join keeps its peer.
func (l *Listener) admit(now time.Time, from transport.Path, join *protocol.PlayerJoin, rights room.TokenRights, lost *silence) (why *commands.Refusal) {
	l.routes.route(addressOf(from), func(known route) *Peer {
		for _, p := range []*Peer{known.latest, known.seated} {
			if p != nil && p.member.User == join.User && p.member.Room == l.Rooms.Find(join.Map) {
				if why = p.member.Rejoin(now, func() { p.join(from, join, rights) }); why != nil {
					return nil
				}
				return p
			}
		}
		if !l.Admission.Joins.Allow(from.Remote, now) {
			why = room.ErrTooFast
			return nil
		}
		var p *Peer
		applicant := room.Applicant{User: join.User, Map: join.Map, Client: random.ID(), Role: rights.Role, Replaces: known.seated != nil}
		if why = l.Rooms.Admit(applicant, now, func(m *room.Member) (room.Peer, func()) {
			p = newPeer(m.Room.Audience(l).(*audience), m, from)
			p.writer.commas.Store(known.seated != nil && known.seated.writer.commas.Load() || lost != nil && lost.commas)
			p.returns = lost
			return p, func() { p.join(from, join, rights) }
		}); why != nil {
			return nil
		}
		return p
	})
	return why
}

// Unreachable takes the kernel's report that nothing listens at an address.
func (l *Listener) Unreachable(at transport.Path) {
	if p := l.routes.at(addressOf(at)).latest; p != nil {
		p.member.Room.Offer(p.pulse.noteUnreachable)
	}
}

// HasPlayer reports whether anyone has joined, or is joining, on the path.
func (l *Listener) HasPlayer(on transport.Path) bool { return l.routes.at(addressOf(on)).latest != nil }

// Closed makes the players of a stream that has ended leave.
func (l *Listener) Closed(stream transport.Path) {
	known := l.routes.at(addressOf(stream))
	for _, p := range []*Peer{known.seated, known.latest} {
		if p != nil {
			p.member.Room.Post(func() { p.member.Evict(room.Left, "its WebSocket closed") })
		}
	}
}
