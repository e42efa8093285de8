package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"

	"github.com/mapweave/mapweave/protocol"
)

// Protocol chooses the wire format. It is a flag value, too.
type Protocol string

const (
	// Binary delivers every command once and in order, across reconnects. It is the default.
	Binary Protocol = "binary"
	// Text is the protocol of the Unity sandbox. It never resends an edit, and its refusals have no reason.
	Text Protocol = "text"
)

func (p *Protocol) String() string { return string(*p) }

// Type names the values for a flag's help.
func (*Protocol) Type() string { return "text|binary" }

// Set takes a protocol's name.
func (p *Protocol) Set(name string) error {
	if name != string(Binary) && name != string(Text) {
		return fmt.Errorf("the protocol is text or binary, not %q", name)
	}
	*p = Protocol(name)
	return nil
}

// Options say who joins which map, and how. User and Map are required, and Dial needs Addresses.
type Options struct {
	// Addresses are the HOST:PORT of the server, or of several nodes of a cluster to try in turn.
	Addresses []string
	// StayOnNode keeps a node of a cluster from sending the client on to its map's node. So does a Dial of your own.
	StayOnNode bool
	Protocol   Protocol

	User, Nickname, Map string

	// Token is the JWT for a server that needs one. With it, the binary protocol is encrypted and authenticated.
	Token string
	// TokenFunc is asked instead before each attempt to connect, so a token may expire meanwhile.
	TokenFunc func(context.Context) (string, error)
	// A token that is not HS256, or is over 700 bytes, is first traded for a ticket over HTTPS. TicketURL is for a
	// server whose /ticket is neither on its own HTTPS port nor on port 443 of the same host. HTTPClient may be nil.
	TicketURL  string
	HTTPClient *http.Client
	// WithoutGCM seals as the Unity client does, which costs both sides more.
	WithoutGCM bool

	// OnEvent hears of each change, in order, after the scene has taken it. The connection stands still
	// during the call, so it must be brief. It may read the scene, but must not Wait or Close, and a send
	// that meets MaxPending blocks until its context ends.
	OnEvent func(Event)
	// KeepRepeats also reports commands that change nothing, such as those repeated after a reconnect.
	KeepRepeats bool
	// NoScene keeps the scene empty, which saves memory in bots. Events then include repeats, but on the binary
	// protocol no avatar moves, and of what would be Derived, only creations and deletions.
	NoScene bool
	// NoAvatars passes over the other players' introductions and poses on the binary protocol, for a bot in a crowd.
	NoAvatars bool
	// DeferReady leaves it to the caller to send MapReady, after loading the map server's saved map.
	DeferReady bool

	// MaxPending is how many commands may await the server before sending blocks. The default is 1,024,
	// or 128 for Text, where a larger burst could overrun a receive buffer.
	MaxPending int
	// Dial opens a connection that carries one datagram per Read and Write. The default is UDP.
	Dial func(ctx context.Context, address string) (net.Conn, error)
}

func (o *Options) complete() error {
	if err := o.Protocol.Set(string(cmp.Or(o.Protocol, Binary))); err != nil {
		return err
	}
	if err := protocol.CheckUser(o.User); err != nil {
		return fmt.Errorf("the user %w", err)
	}
	switch {
	case o.MaxPending < 0:
		return errors.New("MaxPending is negative")
	case o.Protocol == Text:
		o.MaxPending = cmp.Or(o.MaxPending, 128)
	default:
		o.MaxPending = cmp.Or(o.MaxPending, 1024)
	}
	return nil
}

// DialUDP is the default Options.Dial.
func DialUDP(ctx context.Context, address string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "udp", address)
	if err != nil {
		return nil, err
	}
	// A text client hears of a whole crowd in one burst. A smaller buffer will do if this one is denied.
	_ = conn.(*net.UDPConn).SetReadBuffer(1 << 20)
	return conn, nil
}
