package server

import (
	"context"
	"time"

	"github.com/mapweave/mapweave/server/internal/cluster"
	"github.com/mapweave/mapweave/server/owner"
	"github.com/mapweave/mapweave/store"
)

const (
	snapshotEvery    = 20_000 // records
	snapshotAtUnload = 2_000

	// ownerSilence is how long an owner may go unheard before its lease is looked at.
	ownerSilence = 1500 * time.Millisecond
	// electionPause spaces a room's looks at the lease.
	electionPause = 200 * time.Millisecond
)

// ownership is what a room knows of who writes its map's log.
type ownership struct {
	owner       *owner.Owner // nil while another node owns the map
	ownerNode   string
	epoch       uint64
	heardAt     time.Time            // from the owner
	listeners   []string             // as the owner: the other nodes that have the map open
	absentSince map[string]time.Time // as the owner: the nodes that have players here but are not heard

	electing     bool
	nextElection time.Time
	writing      bool
}

// election is the result of asking for a map.
type election struct {
	node  string
	owner *owner.Owner // if that is this node
	err   error
}

type elsewhereError struct{ node string }

func (e *elsewhereError) Error() string {
	return "another server on this database has the map open: " + e.node
}

// elect finds the map's owner, and takes the log if that is this node. A map
// without a live owner goes to this node, or else to the one that its id picks.
func (s *Server) elect(ctx context.Context, mapID string, here bool) election {
	self, candidate := s.cfg.NodeName, s.cfg.NodeName
	if err := s.ensureAlive(ctx); err != nil {
		return election{err: err}
	}
	if s.bus != nil && !here {
		candidate = s.nodes.pick(mapID, self)
	}
	node, err := s.store.Claim(ctx, mapID, candidate)
	if err != nil || node != self {
		return election{node: node, err: err}
	}
	taken, writer, err := s.opener.Take(ctx, mapID)
	if err != nil {
		// Another node may do better. A lone server keeps the lease, by which its next start finds the players.
		if s.bus != nil {
			s.release(ctx, mapID)
		}
		return election{err: err}
	}
	return election{node: self, owner: owner.New(self, mapID, taken, writer, &s.rules)}
}

func (s *Server) release(ctx context.Context, mapID string) {
	if err := s.store.Release(ctx, mapID, s.cfg.NodeName); err != nil {
		s.log.Warn("cannot release the map; it opens again at the next start", "map", mapID, "cause", err)
	}
}

// callElection runs beside the room, so that avatars keep moving.
func (r *room) callElection() {
	if r.owner != nil || r.electing || r.now.Before(r.nextElection) || !r.stopBy.IsZero() {
		return
	}
	r.electing = true
	r.server.tasks.Go(func() {
		ctx, cancel := r.server.whileStoreAnswers()
		defer cancel()
		won := r.server.elect(ctx, r.id, true)
		r.post(func() { r.elected(won) })
	})
}

func (r *room) elected(won election) {
	r.electing, r.nextElection = false, r.now.Add(electionPause)
	switch {
	case won.err != nil:
		r.server.log.Warn("cannot find the map's owner", "map", r.id, "cause", won.err)
	case won.owner == nil && r.server.bus == nil:
		r.fault = &elsewhereError{won.node}
	case won.owner == nil:
		r.followNode(won.node)
	case won.owner.Head.Seq > r.epoch:
		r.ownerNode = ""
		r.followNode(won.node)
		r.owner, r.writing, r.absentSince = won.owner, false, nil
		r.load.owned.Store(true)
		r.publish(r.owner.Release(false), true)
	}
}

// followNode makes a node the one whose answers count, and asks it everything that is unanswered.
func (r *room) followNode(node string) {
	if node == r.ownerNode {
		return
	}
	r.ownerNode, r.heardAt, r.owner, r.listeners = node, r.now, nil, nil
	r.load.owned.Store(false)
	r.askAgain()
}

// commit hands the owner's next records to the store.
func (r *room) commit() {
	writer := r.owner
	if run, ok := writer.NextRun(); ok {
		r.writing = true
		r.server.writer.Submit(run, func(err error) { r.post(func() { r.committed(writer, err != nil) }) })
	}
	if r.writing {
		// To notice when the store is away.
		r.wakeAt(r.now.Add(250 * time.Millisecond))
	}
	if encode := writer.Snapshot(snapshotEvery); encode != nil {
		r.server.tasks.Go(func() { r.server.saveSnapshot(r.server.life, r.id, encode) })
	}
}

func (r *room) committed(writer *owner.Owner, fenced bool) {
	if writer != r.owner {
		return
	}
	r.writing = false
	if !fenced {
		writer.Committed()
		return
	}
	// Nobody has heard of what was waiting. It is asked again of whoever owns the map now.
	r.server.log.Warn("another server has written to the map", "map", r.id)
	r.followNode("")
	r.callElection()
}

// publish tells an outcome to this room, and to the other nodes if any may want it.
func (r *room) publish(outcome *owner.Outcome, always bool) {
	if bus := r.server.bus; bus != nil && (always || len(r.listeners) > 0) {
		bus.Send(cluster.Map(r.id), outcome)
	}
	r.hear(outcome)
}

func (s *Server) saveSnapshot(ctx context.Context, mapID string, encode func() store.Snapshot) {
	if err := s.store.SaveSnapshot(ctx, mapID, encode()); err != nil && ctx.Err() == nil {
		s.log.Warn("cannot save a snapshot; the log still has everything", "map", mapID, "cause", err)
	}
}
