package server

import (
	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/server/internal/node"
	"github.com/mapweave/mapweave/server/internal/operator"
)

// What the admin calls return, besides a *commands.Refusal and trouble with the store.
var (
	ErrNoMap    = operator.ErrNoMap
	ErrNoPlayer = operator.ErrNoPlayer
	ErrNoBan    = operator.ErrNoBan
	ErrNoMoment = operator.ErrNoMoment
	ErrPruned   = operator.ErrPruned
)

// Everywhere stands for a map in a ban from the whole server.
const Everywhere = operator.Everywhere

// Beginning makes a revert go back as far as the history does.
var Beginning = operator.Beginning

// What the admin calls take and give.
type (
	MapStatus    = operator.MapStatus
	MapInfo      = operator.MapInfo
	MapChange    = operator.MapChange
	PlayerStatus = operator.PlayerStatus
	UserRole     = operator.UserRole
	Ban          = operator.Ban
	NamedMoment  = operator.NamedMoment
	Scene        = operator.Scene
	Report       = commands.Report
	RevertReport = operator.RevertReport
)

func newOperator(n *node.Node, o Options) (operator.Operator, *operator.Upkeep) {
	s := n.Services
	return operator.New(operator.Options{
		Store: s.Store, Opener: s.Opener, Rules: s.Rules, Rooms: n.Maps, Bans: n.Bans, Log: s.Tally.Log, Deleted: n.Webhooks.Deleted,
		Retention: o.Config.Retention, EmptyMapLife: o.Config.EmptyMapLife,
	})
}
