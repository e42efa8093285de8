// Package server connects players to maps. docs/architecture.md explains its parts.
package server

import (
	"context"

	"github.com/mapweave/mapweave/server/internal/node"
	"github.com/mapweave/mapweave/server/internal/operator"
	"github.com/mapweave/mapweave/server/internal/transport"
)

type (
	// Options is what a server is made of.
	Options = node.Parts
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
	node   *node.Node
	upkeep *operator.Upkeep
}

// New returns a server that has not started.
func New(o Options) *Server {
	s := &Server{node: node.New(o)}
	s.Operator, s.upkeep = newOperator(s.node, o)
	return s
}

// Start takes up the players from before a restart, and then serves.
func (s *Server) Start(ctx context.Context) error {
	if err := s.node.Start(ctx); err != nil {
		return err
	}
	tasks := s.node.Services.Tasks
	tasks.Go(func() { s.upkeep.Run(tasks.Life) })
	return nil
}

// Stop commits what is pending, hands the maps over, and closes the socket.
// Players stay in the log, so the next start takes them up.
func (s *Server) Stop(ctx context.Context) error { return s.node.Stop(ctx) }

// Failed says why the server can serve no longer, and must be stopped.
func (s *Server) Failed() <-chan error { return s.node.Failed() }

// Ready returns nil while the server listens and its store answers.
func (s *Server) Ready(ctx context.Context) error { return s.node.Ready(ctx) }

// Load may be called at any time.
func (s *Server) Load() Load { return s.node.Load() }

// Attach lets a stream's client join.
func (s *Server) Attach(stream Stream) *Attachment { return s.node.Attach(stream) }
