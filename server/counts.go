package server

import (
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/mapweave/mapweave/commands"
)

// The refusals that the server gives before the rules are asked.
var (
	errBadToken    = refusal("bad_token", "the token is missing, expired, or for another user or map")
	errServerFull  = refusal("server_full", "the server has as many players as MaxPlayers allows")
	errTooManyMaps = refusal("too_many_maps", "the server has as many maps open as MaxMaps allows")
	errMapFailed   = refusal("map_unavailable", "the map could not be opened; try again shortly")
	errTooFast     = refusal("rate_limited", "too many messages; slow down")
	errOverloaded  = refusal("overloaded", "too many commands are waiting; try again shortly")
	errStopping    = refusal("stopping", "the server is restarting")
	errTakenOver   = refusal("taken_over", "the user has since joined from elsewhere")
	errBadVersion  = refusal("bad_version", "unknown protocol version")
	errNoSerial    = refusal("malformed", "a logged command needs a serial")
	errWrongClient = refusal("malformed", "the client id is zero, or belongs to another user")
)

func refusal(code, reason string) *commands.Refusal {
	return &commands.Refusal{Code: code, Reason: reason}
}

// counts is what is counted too often to look a label up each time.
type counts struct {
	received, delivered, commits atomic.Uint64

	malformed, tooFast, mailboxFull, superseded, overtaken, stranger, resynced prometheus.Counter
}

// Load is how busy one node is. The last three are running totals.
type Load struct {
	Players, Maps                int
	Received, Delivered, Commits uint64
}

// Load may be called at any time.
func (s *Server) Load() Load {
	players, maps := s.directory.size()
	return Load{players, maps, s.counts.received.Load(), s.counts.delivered.Load(), s.counts.commits.Load()}
}

func (s *Server) registerMetrics() {
	m, c := s.metrics, &s.counts
	for reason, counter := range map[string]*prometheus.Counter{
		"malformed": &c.malformed, "rate_limited": &c.tooFast, "overloaded": &c.mailboxFull, "superseded": &c.superseded,
		"overtaken": &c.overtaken, "unanswered_stranger": &c.stranger, "resynchronised": &c.resynced,
	} {
		*counter = m.Drops.WithLabelValues(reason)
	}
	m.Gauge("players", "Players on this node.", func() float64 { return float64(s.Load().Players) })
	m.Gauge("maps", "Maps open on this node.", func() float64 { return float64(s.Load().Maps) })
	m.Gauge("gather_seconds", "How long moves are gathered before they go out.", func() float64 { return s.pacer.window(s.uptime()).Seconds() })
	m.Gauge("store_away", "1 while edits are refused because the store does not answer.", func() float64 {
		if s.health.Trouble(time.Now()) != nil {
			return 1
		}
		return 0
	})
	m.Counter("messages_received_total", "Datagrams and WebSocket messages read.", c.received.Load)
	m.Counter("messages_sent_total", "Messages sent, counted once for each receiver.", c.delivered.Load)
	m.Counter("kernel_drops_total", "Datagrams that the kernel dropped because the receive buffer was full.", func() uint64 { return s.socket.Stats().KernelDrops })
	m.Counter("send_errors_total", "Datagrams that the kernel would not send.", func() uint64 { return s.socket.Stats().SendErrors })
}

// noteRefusal counts and logs. Attributes are pairs, as for slog.
func (s *Server) noteRefusal(why *commands.Refusal, attributes ...any) {
	s.metrics.Refusals.WithLabelValues(why.Code).Inc()
	s.log.Warn("refused", append(attributes, "reason", why.Reason)...)
}

func (s *Server) uptime() time.Duration { return time.Since(s.started) }
