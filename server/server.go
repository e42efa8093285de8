// Package server connects players to maps. One goroutine reads the socket and sorts
// datagrams into rooms; each room, one per open map, runs on a goroutine of its own.
package server

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/logging"
	"github.com/mapweave/mapweave/internal/metrics"
	"github.com/mapweave/mapweave/internal/udp"
	"github.com/mapweave/mapweave/server/internal/cluster"
	"github.com/mapweave/mapweave/store"
)

// commitWait is how long a stop waits for edits that nobody has heard of yet.
const commitWait = 5 * time.Second

var errNotServing = errors.New("the server is not taking players")

// Options is what a server is made of.
type Options struct {
	Config  config.Config
	Store   store.Store
	Socket  udp.Socket
	Log     *slog.Logger
	Metrics *metrics.Metrics
	Bus     *cluster.Bus // nil for a server on its own
}

// Server is one node.
type Server struct {
	cfg     config.Config
	store   store.Store
	socket  udp.Socket
	bus     *cluster.Bus
	log     *slog.Logger // rate-limited
	metrics *metrics.Metrics
	counts  counts

	rules     commands.Rules
	health    journal.Health
	writer    *journal.Writer
	opener    journal.Opener
	directory directory
	door      *door
	pacer     pacer
	nodes     nodes
	batches   sync.Pool

	started  time.Time
	serving  atomic.Bool
	life     context.Context // ends when the server has stopped
	end      context.CancelFunc
	tasks    sync.WaitGroup
	rooms    sync.WaitGroup
	unlisten []func()
}

// New returns a server that has not started.
func New(o Options) *Server {
	s := &Server{
		cfg: o.Config, store: o.Store, socket: o.Socket, bus: o.Bus, log: logging.Limited(o.Log), metrics: o.Metrics,
		rules: commands.Rules{
			Admins: o.Config.Admins, LockIdle: o.Config.LockIdle, FirstClaims: o.Config.MapServerURL == "",
			MaxPlayers: o.Config.MaxMapPlayers, MaxObjects: o.Config.MaxObjects, MaxCreators: o.Config.MaxCreators,
		},
		door: newDoor(), started: time.Now(),
	}
	s.life, s.end = context.WithCancel(context.Background())
	s.batches.New = func() any { return o.Socket.NewBatch() }
	s.writer = journal.NewWriter(o.Store, &s.health, func(took time.Duration) {
		s.counts.commits.Add(1)
		s.metrics.Commit.Observe(took.Seconds())
	})
	s.opener = journal.Opener{Store: o.Store, Writer: s.writer, Admins: o.Config.Admins, Log: o.Log}
	s.directory.init(s)
	s.nodes.needed = make(chan struct{}, 1)
	s.registerMetrics()
	return s
}

// Start takes up the players from before a restart, and then serves.
func (s *Server) Start(ctx context.Context) error {
	s.tasks.Go(func() { s.writer.Run(s.life) })
	s.tasks.Go(s.keepAlive)
	err := s.joinCluster()
	if err == nil {
		err = s.resume(ctx)
	}
	if err != nil {
		return errors.Join(err, s.Stop(ctx))
	}
	s.serving.Store(true)
	s.tasks.Go(newReader(s).run)
	s.tasks.Go(s.importLegacy)
	if s.cfg.Retention > 0 {
		s.tasks.Go(s.prune)
	}
	return nil
}

// Stop commits what is pending, hands the maps over, and closes the socket.
// Players stay in the log, so the next start takes them up.
func (s *Server) Stop(ctx context.Context) error {
	s.serving.Store(false)
	waited, cancel := context.WithTimeout(ctx, commitWait)
	defer cancel()
	defer context.AfterFunc(waited, s.end)()
	for _, r := range s.directory.close() {
		r.post(r.beginStop)
	}
	s.rooms.Wait()
	if waited.Err() != nil {
		s.log.Warn("the store did not answer in time; nobody had heard of the edits that were waiting")
	}
	s.end()
	for _, stop := range s.unlisten {
		stop()
	}
	err := s.socket.Close()
	s.tasks.Wait()
	s.leaveCluster(waited)
	return err
}

// Ready returns nil while the server listens and its store answers.
func (s *Server) Ready(ctx context.Context) error {
	if !s.serving.Load() {
		return errNotServing
	}
	if err := s.health.Trouble(time.Now()); err != nil {
		return err
	}
	if s.bus != nil && !s.bus.Connected() {
		return errors.New("NATS does not answer")
	}
	ctx, cancel := context.WithTimeout(ctx, journal.AwayAfter)
	defer cancel()
	return s.store.Ping(ctx)
}

// sleep reports whether the whole time passed.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
