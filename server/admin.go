package server

import (
	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/history"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/state"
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

// Now is the end of a map's log.
var Now = journal.Now

// AtSeq returns the moment just after a position in the log.
func AtSeq(seq uint64) Moment { return journal.AtSeq(seq) }

// AtTime returns the moment at the end of a Unix millisecond.
func AtTime(at int64) Moment { return journal.AtTime(at) }

// What the admin calls take and give.
type (
	Moment        = journal.Moment
	MapStatus     = operator.MapStatus
	MapInfo       = operator.MapInfo
	MapChange     = operator.MapChange
	PlayerStatus  = operator.PlayerStatus
	UserRole      = operator.UserRole
	Ban           = state.Ban
	NamedMoment   = operator.NamedMoment
	Scene         = operator.Scene
	Report        = commands.Report
	RevertReport  = operator.RevertReport
	HistoryFilter = history.Filter
	HistoryPage   = history.Page
	HistoryLine   = history.Line
)

func newOperator(n *node.Node, o Options) (operator.Operator, *operator.Upkeep) {
	s := n.Services
	return operator.New(operator.Options{
		Store: s.Store, Opener: s.Opener, Rules: s.Rules, Rooms: n.Maps, Bans: n.Bans, Log: s.Tally.Log, Deleted: n.Webhooks.Deleted,
		Retention: o.Config.Retention, EmptyMapLife: o.Config.EmptyMapLife,
	})
}
