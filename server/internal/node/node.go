// Package node puts one server together from its parts, starts it and stops it.
package node

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/hook"
	"github.com/mapweave/mapweave/internal/auth"
	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/logging"
	"github.com/mapweave/mapweave/internal/metrics"
	"github.com/mapweave/mapweave/internal/udp"
	"github.com/mapweave/mapweave/server/internal/bans"
	"github.com/mapweave/mapweave/server/internal/cluster"
	"github.com/mapweave/mapweave/server/internal/fanout"
	"github.com/mapweave/mapweave/server/internal/hooks"
	"github.com/mapweave/mapweave/server/internal/internode"
	"github.com/mapweave/mapweave/server/internal/room"
	"github.com/mapweave/mapweave/server/internal/tally"
	"github.com/mapweave/mapweave/server/internal/tasks"
	"github.com/mapweave/mapweave/server/internal/webhooks"
	"github.com/mapweave/mapweave/store"
)

// commitWait is how long a stop waits for edits that nobody has heard of yet.
const commitWait = 5 * time.Second

// Parts is what a node is made of.
type Parts struct {
	Config config.Config
	Hooks  hook.Hooks

	WebhookTransport http.RoundTripper // nil for the network
	Store            store.Store
	Socket           udp.Socket
	Log              *slog.Logger
	Metrics          *metrics.Metrics
	Verifier         *auth.Verifier // nil for one that the settings alone make
	Bus              cluster.Bus    // nil for a server on its own
}

// Node is one server. It is safe for concurrent use.
type Node struct {
	Services *room.Services
	Maps     *Maps
	Bans     *bans.List
	Webhooks *webhooks.Sender // nil without a WebhookURL

	config  config.Config
	rooms   *room.Directory
	inlet   *inlet
	others  *otherNodes
	serving atomic.Bool
	failed  chan error
}

// New returns a node that has not started.
func New(p Parts) *Node {
	p.Config.NodeName = cmp.Or(p.Config.NodeName, "mapweave")
	if p.Verifier == nil {
		p.Verifier = auth.NewVerifier(p.Config, auth.Options{Log: p.Log})
	}
	cfg, log := p.Config, logging.Limited(p.Log)
	s := &room.Services{
		Node: cfg.NodeName, Store: p.Store, Health: &journal.Health{}, Others: internode.NewExchange(p.Bus, log),
		Pacer: fanout.NewPacer(time.Now()), Tasks: tasks.NewGroup(), Tally: tally.New(p.Metrics, log), Hooks: hooks.NewCaller(p.Hooks, log),
		Rules: &commands.Rules{
			Admins: cfg.Admins, LockIdle: cfg.LockIdle, FirstClaims: cfg.MapServerURL == "", MapServer: cfg.MapServerURL != "",
			MaxPlayers: cfg.MaxMapPlayers, MaxObjects: cfg.MaxObjects, MaxMapBytes: cfg.MaxMapBytes, MaxCreators: cfg.MaxCreators,
			MapMakers: mapMakers[cfg.MapMakers],
		},
	}
	s.Writer = journal.NewWriter(p.Store, s.Health, func(took time.Duration) {
		s.Tally.Commits.Add(1)
		s.Tally.Commit.Observe(took.Seconds())
	})
	s.Opener = &journal.Opener{Store: p.Store, Writer: s.Writer, Admins: cfg.Admins, Log: p.Log}
	s.Leases = cluster.NewLeases(cfg.NodeName, cfg.PublicAddress, p.Store, p.Bus, s.Health, log)

	n := &Node{Services: s, config: cfg, rooms: room.NewDirectory(s, cfg.MaxMaps, cfg.MaxPlayers), failed: make(chan error, 1)}
	n.inlet = newInlet(p, s, n.rooms)
	n.Bans = newBans(s, n.rooms)
	n.others = &otherNodes{Services: s, rooms: n.rooms, bans: n.Bans}
	n.Maps = &Maps{services: s, rooms: n.rooms, others: n.others}
	if cfg.WebhookURL != "" {
		n.Webhooks = webhooks.New(webhooks.Options{
			URL: cfg.WebhookURL, Secret: cfg.WebhookSecret, Transport: p.WebhookTransport,
			Store: p.Store, Node: s.Node, Nodes: &s.Leases.Nodes, Positions: n.Maps.Positions, Log: log, Metrics: p.Metrics,
		})
	}
	n.registerMetrics(p.Metrics, p.Socket)
	return n
}

func (n *Node) registerMetrics(m *metrics.Metrics, socket udp.Socket) {
	m.Gauge("players", "Players on this node.", func() float64 { return float64(n.Load().Players) })
	m.Gauge("maps", "Maps open on this node.", func() float64 { return float64(n.Load().Maps) })
	m.Gauge("gather_seconds", "How long moves are gathered before they go out.", func() float64 { return n.Services.Pacer.Window(time.Now()).Seconds() })
	m.Gauge("store_away", "1 while edits are refused because the store does not answer.", func() float64 {
		if n.Services.StoreAway(time.Now()) {
			return 1
		}
		return 0
	})
	m.Counter("kernel_drops_total", "Datagrams that the kernel dropped because the receive buffer was full.", func() uint64 { return socket.Stats().KernelDrops })
	m.Counter("send_errors_total", "Datagrams that the kernel would not send.", func() uint64 { return socket.Stats().SendErrors })
}

// Load is how busy one node is. The last three are running totals.
type Load struct {
	Players, Maps                int
	Received, Delivered, Commits uint64
}

// Load may be called at any time.
func (n *Node) Load() Load {
	players, maps := n.rooms.Size()
	t := n.Services.Tally
	return Load{players, maps, t.Received.Load(), t.Delivered.Load(), t.Commits.Load()}
}

// Start takes up the players from before a restart, and then serves.
func (n *Node) Start(ctx context.Context) error {
	s, shared := n.Services, n.config.MongoURL != ""
	if err := s.Leases.TakeName(ctx); err != nil {
		s.Tasks.End()
		return err
	}
	s.Tasks.Go(func() { s.Writer.Run(s.Tasks.Life) })
	s.Tasks.Go(func() {
		// On a database of its own, an idle server has nobody to show that it lives.
		if err := s.Leases.KeepAlive(s.Tasks.Life, func() bool { return shared || n.Load().Maps > 0 }); err != nil {
			n.failed <- err
		}
	})
	if n.Webhooks != nil {
		s.Tasks.Go(func() { n.Webhooks.Run(s.Tasks.Life) })
	}
	n.others.listen()
	readBans(s, n.Bans)
	if err := resume(ctx, n.Maps); err != nil {
		return errors.Join(err, n.Stop(ctx))
	}
	n.serving.Store(true)
	s.Tasks.Go(n.inlet.read)
	s.Tasks.Go(func() { importLegacy(s) })
	if shared {
		s.Tasks.Go(func() { pollCreators(s, n.rooms) })
		s.Tasks.Go(func() { pollBans(s, n.Bans) })
	}
	return nil
}

// Failed says why the node can serve no longer, and must be stopped.
func (n *Node) Failed() <-chan error { return n.failed }

// Stop commits what is pending, hands the maps over, and closes the socket.
// Players stay in the log, so the next start takes them up.
func (n *Node) Stop(ctx context.Context) error {
	s := n.Services
	n.serving.Store(false)
	waited, cancel := context.WithTimeout(ctx, commitWait)
	defer cancel()
	defer context.AfterFunc(waited, s.Tasks.End)()
	var uncommitted error
	if abandoned := n.rooms.Close(); len(abandoned) > 0 {
		uncommitted = fmt.Errorf("%w: nobody had heard of what was waiting, on %d maps (%.200s)", ErrUncommitted, len(abandoned), strings.Join(abandoned, ", "))
	}
	s.Tasks.End()
	closing := n.inlet.socket.Close()
	s.Tasks.Wait()
	s.Leases.Retire(waited)
	s.Others.Send(cluster.Everyone, &internode.Gone{Node: s.Node})
	return errors.Join(uncommitted, closing)
}

// ErrUncommitted means that a stop gave up on edits that had been accepted.
var ErrUncommitted = errors.New("the store did not answer in time")

// Ready returns nil while the node listens and its store answers.
func (n *Node) Ready(ctx context.Context) error {
	s := n.Services
	if !n.serving.Load() {
		return room.ErrClosed
	}
	if err := s.Health.Trouble(time.Now()); err != nil {
		return err
	}
	if s.Others != nil && !s.Others.Connected() {
		return errors.New("NATS does not answer")
	}
	ctx, cancel := context.WithTimeout(ctx, journal.AwayAfter)
	defer cancel()
	return s.Store.Ping(ctx)
}
