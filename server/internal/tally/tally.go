// Package tally counts what a node receives, sends, drops and refuses.
package tally

import (
	"log/slog"
	"sync/atomic"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/metrics"
)

// Tally is safe for concurrent use.
type Tally struct {
	*metrics.Metrics
	Log *slog.Logger // rate-limited

	Received, Delivered, Commits atomic.Uint64

	// Drops are counted too often to look a label up each time.
	Malformed, TooFast, MailboxFull, Superseded, Overtaken, Stranger, Resynced, Unopened prometheus.Counter
}

// New adds its counts to the metrics.
func New(m *metrics.Metrics, log *slog.Logger) *Tally {
	drops := m.Drops.WithLabelValues
	t := &Tally{
		Metrics: m, Log: log,
		Malformed: drops("malformed"), TooFast: drops("rate_limited"), MailboxFull: drops("overloaded"), Superseded: drops("superseded"),
		Overtaken: drops("overtaken"), Stranger: drops("unanswered_stranger"), Resynced: drops("resynchronised"), Unopened: drops("forged_or_repeated"),
	}
	m.Counter("messages_received_total", "Datagrams and WebSocket messages read.", t.Received.Load)
	m.Counter("messages_sent_total", "Messages sent, counted once for each receiver.", t.Delivered.Load)
	return t
}

// Refused counts and logs. Attributes are pairs, as for slog.
func (t *Tally) Refused(why *commands.Refusal, attributes ...any) {
	t.Refusals.WithLabelValues(why.Code).Inc()
	t.Log.Warn("refused", append(attributes, "reason", why.Reason)...)
}
