// Package server connects players to maps. docs/architecture.md explains its parts.
package server

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"net/netip"
	"reflect"

	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/metrics"
	"github.com/mapweave/mapweave/internal/udp"
	"github.com/mapweave/mapweave/server/internal/node"
	"github.com/mapweave/mapweave/server/internal/operator"
	"github.com/mapweave/mapweave/server/internal/transport"
	"github.com/mapweave/mapweave/store/filestore"
)

type (
	// Options is what a server is made of. Every field may be left out.
	Options = node.Parts
	// Config is the settings of docs/configuration.md.
	Config = config.Config
	// Load is how busy a server is.
	Load = node.Load
	// Stream is one WebSocket.
	Stream = transport.Stream
	// Attachment takes what one Stream receives.
	Attachment = node.Attachment
)

// ErrUncommitted is in the error of a Stop that gave up on edits which had been accepted.
var ErrUncommitted = node.ErrUncommitted

// Server is one node. It is safe for concurrent use.
type Server struct {
	operator.Operator
	node     *node.Node
	upkeep   *operator.Upkeep
	opened   []io.Closer // by New
	address  netip.AddrPort
	unusable error
}

// DefaultConfig returns the settings of a server that is given none.
func DefaultConfig() Config { return config.Default() }

// New returns a server that has not started. It has no HTTP port: daemon.Run makes a whole one.
// Without a Store it opens the embedded one in DataDir, and without a Socket it listens where the settings say.
// If that fails, Start says why, and the server is of no use.
func New(o Options) *Server {
	s := &Server{}
	if s.unusable = s.complete(&o); s.unusable == nil {
		s.node, s.address = node.New(o), o.Socket.LocalAddr()
		s.Operator, s.upkeep = newOperator(s.node, o)
	}
	return s
}

func (s *Server) complete(o *Options) (err error) {
	if reflect.ValueOf(o.Config).IsZero() {
		o.Config = DefaultConfig()
	}
	if o.Log = cmp.Or(o.Log, slog.Default()); o.Metrics == nil {
		o.Metrics = metrics.New()
	}
	if o.Store == nil {
		if o.Config.MongoURL != "" {
			return errors.New("with MongoURL, give a Store from package mongostore, or call daemon.Run")
		}
		if o.Store, err = filestore.Open(o.Config.DataDir); err != nil {
			return err
		}
		s.opened = append(s.opened, o.Store)
	}
	if o.Socket == nil {
		if err := o.Config.Validate(); err != nil {
			return err
		}
		o.Socket, err = udp.Listen(netip.AddrPortFrom(o.Config.HostAddr(), uint16(o.Config.GameServerPort)), o.Config.Segmentation)
	}
	return err
}

func (s *Server) closeOpened() (err error) {
	for _, opened := range s.opened {
		err = errors.Join(err, opened.Close())
	}
	s.opened = nil
	return err
}

// Addr returns the address of its UDP socket.
func (s *Server) Addr() netip.AddrPort { return s.address }

// Start takes up the players from before a restart, and then serves.
func (s *Server) Start(ctx context.Context) error {
	err := s.unusable
	if err == nil {
		err = s.node.Start(ctx)
	}
	if err != nil {
		return errors.Join(err, s.closeOpened())
	}
	tasks := s.node.Services.Tasks
	tasks.Go(func() { s.upkeep.Run(tasks.Life) })
	return nil
}

// Stop commits what is pending, hands the maps over, and closes the socket.
// Players stay in the log, so the next start takes them up.
func (s *Server) Stop(ctx context.Context) error {
	return errors.Join(s.node.Stop(ctx), s.closeOpened())
}

// Failed says why the server can serve no longer, and must be stopped.
func (s *Server) Failed() <-chan error { return s.node.Failed() }

// Ready returns nil while the server listens and its store answers.
func (s *Server) Ready(ctx context.Context) error { return s.node.Ready(ctx) }

// Load may be called at any time.
func (s *Server) Load() Load { return s.node.Load() }

// Attach lets a stream's client join.
func (s *Server) Attach(stream Stream) *Attachment { return s.node.Attach(stream) }
