// Package webhooks tells a back end what happens on maps, by Standard Webhooks.
// It reads the logs from the store, apart from the rooms, so nothing that a receiver does can reach play.
package webhooks

import (
	"context"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"github.com/mapweave/mapweave/internal/metrics"
	"github.com/mapweave/mapweave/server/internal/cluster"
	"github.com/mapweave/mapweave/server/internal/tasks"
	"github.com/mapweave/mapweave/store"
)

const (
	lookEvery  = 250 * time.Millisecond
	storePause = 5 * time.Second
)

// Options is what a Sender works with.
type Options struct {
	URL, Secret string
	Transport   http.RoundTripper // nil for the network

	Store     store.Store
	Node      string
	Nodes     *cluster.Nodes
	Positions func() map[string]uint64 // of the maps that this node owns
	Log       *slog.Logger
	Metrics   *metrics.Metrics
}

// post is what all of a node's couriers share.
type post struct {
	Options
	endpoint *endpoint
	cursors  cursors
}

// Sender delivers the maps that this node owns, and those that no other node sees to.
type Sender struct {
	*post
	couriers couriers
	made     time.Time

	mu      sync.Mutex
	deleted []string
}

// New returns a sender that has not started.
func New(o Options) *Sender {
	p := &post{Options: o, endpoint: newEndpoint(o.URL, o.Secret, o.Transport)}
	o.Metrics.Counter("webhooks_delivered_total", "Webhooks that the receiver has accepted.", p.endpoint.delivered.Load)
	o.Metrics.Counter("webhook_failures_total", "Attempts to deliver a webhook that have failed.", p.endpoint.failed.Load)
	return &Sender{post: p, couriers: couriers{post: p, byMap: map[string]*courier{}}, made: time.Now()}
}

// Deleted says that this node has deleted a map, which leaves no room to notice it by. A nil Sender ignores it.
func (s *Sender) Deleted(mapID string) {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.deleted = append(s.deleted, mapID)
}

func (s *Sender) takeDeleted() (ids []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	ids, s.deleted = s.deleted, nil
	return ids
}

// Run returns when the context ends.
func (s *Sender) Run(ctx context.Context) {
	if !s.persist(ctx, func() (err error) {
		s.cursors, err = openCursors(ctx, s.Store, s.made)
		return err
	}) {
		return
	}
	var sweeping sync.WaitGroup
	sweeping.Go(func() { (&sweeper{s.post, &s.couriers}).run(ctx) })
	var owned map[string]uint64
	for more := true; more; more = tasks.Sleep(ctx, lookEvery) {
		owned = s.look(ctx, owned)
	}
	sweeping.Wait()
	s.couriers.running.Wait()
	s.endpoint.client.CloseIdleConnections()
}

// look wakes the couriers of the maps that have changed since the last look.
func (s *Sender) look(ctx context.Context, before map[string]uint64) (now map[string]uint64) {
	now = s.Positions()
	for mapID, seq := range now {
		if was, known := before[mapID]; !known || was != seq {
			s.couriers.wake(ctx, mapID, func(c *courier) { c.owned.Store(true) })
		}
	}
	for mapID := range before {
		if _, still := now[mapID]; !still {
			s.couriers.wake(ctx, mapID, func(c *courier) { c.owned.Store(false) })
		}
	}
	for _, mapID := range s.takeDeleted() {
		s.couriers.wake(ctx, mapID, func(c *courier) { c.deleted.Store(true) })
	}
	return now
}

// persist repeats the job until it succeeds, and reports whether it did.
func (p *post) persist(ctx context.Context, job func() error) bool {
	for ctx.Err() == nil {
		err := tasks.Catch(job)
		if err == nil {
			return true
		}
		if ctx.Err() == nil {
			p.Log.Warn("cannot find out which webhooks are due", "cause", err)
		}
		tasks.Sleep(ctx, storePause)
	}
	return false
}
