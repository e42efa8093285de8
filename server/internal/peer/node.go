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
	Tally     *tally.Tally
}

// Identify checks who a join is from, and takes the token out of it.
func (n *Node) Identify(join *protocol.PlayerJoin, now time.Time) error {
	token := join.Token
	join.Token, join.HasToken, join.Text = "", false, ""
	if err := protocol.CheckUser(join.User); err != nil {
		return fmt.Errorf("the user %w", err)
	}
	_, err := n.Verifier.Verify(token, join.User, join.Map, now)
	return err
}

// AsRefusal returns what a player is told of the error.
func AsRefusal(err error) *commands.Refusal {
	if failure, ok := errors.AsType[*auth.Error](err); ok {
		return &commands.Refusal{Code: failure.Code, Reason: failure.Message}
	}
	return commands.AsRefusal(err)
}
