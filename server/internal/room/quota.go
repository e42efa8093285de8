package room

import (
	"hash/maphash"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/limit"
)

// What one user may make a node do, however often it connects anew.
var (
	userJoins = limit.Rate{PerSecond: 1, Burst: 200}
	// userOpens counts the joins that load a map, or make one.
	userOpens = limit.Rate{PerSecond: 0.2, Burst: 100}
	// userLog is in bytes. Its burst holds the largest map.
	userLog = limit.Rate{PerSecond: 64 << 10, Burst: 256 << 20}
)

const (
	// mostQuotas bounds their memory. Users whose hashes collide share one.
	mostQuotas = 1 << 18
	// recordOverhead is about what a store adds to a record.
	recordOverhead = 32
)

var (
	errJoinsTooFast = &commands.Refusal{Code: ErrTooFast.Code, Reason: "the user joins too often"}
	errOpensTooFast = &commands.Refusal{Code: ErrTooFast.Code, Reason: "the user opens too many maps"}
	errLogsTooFast  = &commands.Refusal{Code: ErrTooFast.Code, Reason: "the user has written too much to the log"}
)

// quota is one user's. It is safe for concurrent use.
type quota struct{ joins, opens, log *rate.Limiter }

// quotas is safe for concurrent use.
type quotas struct {
	seed   maphash.Seed
	byHash sync.Map
}

func (qs *quotas) of(user string) *quota {
	hash := maphash.String(qs.seed, user) % mostQuotas
	q, known := qs.byHash.Load(hash)
	if !known {
		q, _ = qs.byHash.LoadOrStore(hash, &quota{joins: userJoins.Limiter(), opens: userOpens.Limiter(), log: userLog.Limiter()})
	}
	return q.(*quota)
}

func (q *quota) admit(opens bool, now time.Time) *commands.Refusal {
	switch {
	case opens && !q.opens.AllowN(now, 1):
		return errOpensTooFast
	case !q.joins.AllowN(now, 1):
		return errJoinsTooFast
	}
	return nil
}

// charge counts what has been logged. Only then is its size known, as a small undo may log much.
func (q *quota) charge(bytes int, now time.Time) { q.log.ReserveN(now, bytes+recordOverhead) }

// bars refuses a user in debt all that is logged, but for letting go.
func (q *quota) bars(command protocol.Command, now time.Time) *commands.Refusal {
	switch command.(type) {
	case *protocol.PlayerLeave, *protocol.Deselect, *protocol.AssetDeselect, *protocol.Drop:
		return nil
	}
	if command.Spec().Logged && q.log.TokensAt(now) < 0 {
		return errLogsTooFast
	}
	return nil
}
