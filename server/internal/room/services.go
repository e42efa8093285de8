package room

import (
	"context"
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/server/internal/cluster"
	"github.com/mapweave/mapweave/server/internal/fanout"
	"github.com/mapweave/mapweave/server/internal/hooks"
	"github.com/mapweave/mapweave/server/internal/internode"
	"github.com/mapweave/mapweave/server/internal/tally"
	"github.com/mapweave/mapweave/server/internal/tasks"
	"github.com/mapweave/mapweave/store"
)

// Services is what all rooms of a node share. Each part is safe for concurrent use.
type Services struct {
	Node  string
	Rules *commands.Rules
	Hooks *hooks.Caller

	Store  store.Store
	Opener *journal.Opener
	Writer *journal.Writer
	Health *journal.Health

	Leases *cluster.Leases
	Others *internode.Exchange // nil for a server on its own

	Pacer *fanout.Pacer
	Tasks *tasks.Group
	Tally *tally.Tally
}

// StoreAway reports whether edits are being refused.
func (s *Services) StoreAway(now time.Time) bool { return s.Health.Trouble(now) != nil }

// WhileStoreAnswers returns a context that ends when the store is away. Loading a large map has no deadline of its own.
func (s *Services) WhileStoreAnswers() (context.Context, context.CancelFunc) {
	return s.Tasks.Until(s.Health.Trouble)
}

func (s *Services) alone() bool { return s.Others == nil }
