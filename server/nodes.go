package server

import (
	"context"
	"crypto/sha256"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/store"
)

const heartbeatEvery = 500 * time.Millisecond

// nodes is which servers on the database are alive, as of this one's last heartbeat.
type nodes struct {
	resting atomic.Bool   // a lone server with no map open has no heartbeat
	needed  chan struct{} // asks for one now

	mu     sync.Mutex
	live   []string
	beatAt time.Time
	beat   chan struct{} // closed at the next heartbeat that succeeds
}

// keepAlive renews this node's leases. It doubles as the probe that notices an outage while nobody edits.
func (s *Server) keepAlive() {
	var polledAt time.Time
	away := false
	for {
		started := time.Now()
		var live []string
		err := s.health.Watch(journal.Heartbeats, func() (err error) {
			ctx, cancel := context.WithTimeout(s.life, journal.AwayAfter)
			defer cancel()
			live, err = s.store.Heartbeat(ctx, s.cfg.NodeName)
			return err
		})
		if err == nil {
			s.nodes.update(live, started)
		}
		if trouble := s.health.Trouble(time.Now()); s.life.Err() == nil && away != (trouble != nil) {
			if away = !away; away {
				s.log.Error("the store is away, so edits are refused", "cause", trouble)
			} else {
				s.log.Info("the store is back")
			}
		}
		rooms := s.directory.openRooms()
		if err == nil && len(rooms) > 0 && time.Since(polledAt) >= pollCreatorsEvery {
			polledAt = started
			s.tasks.Go(func() { s.pollCreators(rooms) })
		}
		next := time.After(heartbeatEvery - time.Since(started))
		s.nodes.resting.Store(s.bus == nil && err == nil)
		if _, open := s.directory.size(); open > 0 {
			s.nodes.resting.Store(false)
		}
		if s.nodes.resting.Load() {
			next = nil
		}
		select {
		case <-next:
		case <-s.nodes.needed:
		case <-s.life.Done():
			return
		}
	}
}

// ensureAlive returns once a lease that this node takes would count.
func (s *Server) ensureAlive(ctx context.Context) error {
	if err := s.health.Trouble(time.Now()); err != nil {
		return err
	}
	n := &s.nodes
	n.mu.Lock()
	fresh := time.Since(n.beatAt) < store.LeaseTTL/3
	if n.beat == nil {
		n.beat = make(chan struct{})
	}
	beat := n.beat
	n.mu.Unlock()
	if !fresh || n.resting.Load() {
		n.wake()
	}
	if fresh {
		return nil
	}
	select {
	case <-beat:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (n *nodes) update(live []string, at time.Time) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.live, n.beatAt = live, at
	if n.beat != nil {
		close(n.beat)
		n.beat = nil
	}
}

func (n *nodes) all() []string {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.live
}

func (n *nodes) isLive(node string) bool { return slices.Contains(n.all(), node) }

func (n *nodes) remove(node string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.live = slices.DeleteFunc(slices.Clone(n.live), func(other string) bool { return other == node })
}

// pick spreads maps evenly by rendezvous hashing, on which all nodes agree without talking.
func (n *nodes) pick(mapID, self string) string {
	weight := func(node string) []byte {
		sum := sha256.Sum256([]byte(node + "\x00" + mapID))
		return sum[:]
	}
	return slices.MaxFunc(append([]string{self}, n.all()...), func(a, b string) int { return slices.Compare(weight(a), weight(b)) })
}

func (n *nodes) wake() {
	select {
	case n.needed <- struct{}{}:
	default:
	}
}
