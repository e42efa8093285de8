package peer

import (
	"errors"
	"fmt"
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/auth"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/room"
	"github.com/mapweave/mapweave/server/internal/tally"
	"github.com/mapweave/mapweave/server/internal/transport"
)

// Node is what a protocol needs of the server that it runs in.
type Node struct {
	Rooms     *room.Directory
	Admission *transport.Admission
	Batches   *transport.Batches
	Verifier  *auth.Verifier
	Operators auth.Operators
	Tally     *tally.Tally
	// PlayerBandwidth is each player's budget, in bytes a second.
	PlayerBandwidth int
}

// Pass is what a join's token says. On a server without tokens it is zero but for the user.
type Pass struct {
	auth.Claims
	// Expired says that the token is good only for a player whom the map already knows.
	Expired bool
}

// Rights returns what goes into the seat.
func (p Pass) Rights() room.TokenRights { return room.TokenRights{Role: p.Role, ForMap: p.Map != ""} }

// Ended reports whether the longest session is over.
func (p Pass) Ended(now time.Time) bool { return !p.SessionEnd.IsZero() && now.After(p.SessionEnd) }

// Identify checks who a join is from, and takes the token out of it. A pass that is Expired comes with an error.
func (n *Node) Identify(join *protocol.PlayerJoin, now time.Time) (Pass, error) {
	token := join.Token
	join.Token, join.HasToken, join.Text = "", false, ""
	if err := protocol.CheckUser(join.User); err != nil {
		return Pass{}, fmt.Errorf("the user %w", err)
	}
	if claims, isTicket, err := n.Operators.Verify(token, join.User, join.Map, now); isTicket {
		return Pass{Claims: claims}, err
	}
	claims, err := n.Verifier.Verify(token, join.User, join.Map, now)
	if errors.Is(err, auth.ErrExpired) {
		claims, late := n.Verifier.VerifySeated(token, join.User, join.Map, now)
		return Pass{Claims: claims, Expired: late == nil}, err
	}
	return Pass{Claims: claims}, err
}

// AsRefusal returns what a player is told of the error.
func AsRefusal(err error) *commands.Refusal {
	if failure, ok := errors.AsType[*auth.Error](err); ok {
		return &commands.Refusal{Code: failure.Code, Reason: failure.Message}
	}
	return commands.AsRefusal(err)
}
