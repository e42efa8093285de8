package server

import (
	"context"
	"slices"
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/cluster"
	"github.com/mapweave/mapweave/server/owner"
)

const (
	// listenerSilence is how long a node may go unheard and still be sent a map's events.
	listenerSilence = 3 * time.Second
	// The players of a dead node keep their seats this long: a binary client moves to
	// another node, and a text client can only wait for its own to restart.
	deadNodeGraceBinary = 6 * time.Second
	deadNodeGraceText   = 30 * time.Second
)

func (s *Server) joinCluster() error {
	if s.bus == nil {
		return nil
	}
	for _, topic := range []cluster.Topic{cluster.Everyone, cluster.Node(s.cfg.NodeName)} {
		stop, err := s.bus.Listen(topic, s.hearFromNode)
		if err != nil {
			return err
		}
		s.unlisten = append(s.unlisten, stop)
	}
	stop, err := s.bus.AnswerLoads(s.cfg.NodeName, s.ownedMaps)
	if err == nil {
		s.unlisten = append(s.unlisten, stop)
	}
	return err
}

// leaveCluster lets others, or the next start under another name, have this node's maps at once.
func (s *Server) leaveCluster(ctx context.Context) {
	if err := s.store.Retire(ctx, s.cfg.NodeName); err != nil {
		s.log.Warn("cannot give up the leases; they run out by themselves", "cause", err)
	}
	if s.bus != nil {
		s.bus.Send(cluster.Everyone, &cluster.Gone{Node: s.cfg.NodeName})
	}
}

func (s *Server) hearFromNode(message any) {
	// A refusal to open a room needs no answer: the sender repeats itself, and finds another owner if this one is gone.
	switch m := message.(type) {
	case *owner.Forward:
		if s.directory.withRoom(m.Map, true, func(r *room) { r.offer(func() { r.readForward(m) }) }) == errTooManyMaps {
			// The sender gave the lease to this node, and would wait on it for ever.
			ctx, cancel := context.WithTimeout(s.life, askNodeTimeout)
			defer cancel()
			s.release(ctx, m.Map)
		}
	case *cluster.Wake:
		_ = s.directory.withRoom(m.Map, true, func(*room) {})
	case *cluster.Joined:
		if old := s.directory.findUser(m.User); old != nil && old.room.id != m.Map {
			old.room.post(func() { old.room.replace(old) })
		}
	case *cluster.Gone:
		s.nodes.remove(m.Node)
		for _, r := range s.directory.openRooms() {
			r.post(func() {
				if r.ownerNode == m.Node {
					r.heardAt, r.nextElection = r.now.Add(-ownerSilence), r.now
					r.callElection()
				}
			})
		}
	}
}

// hearFromBus runs on the bus's goroutine.
func (r *room) hearFromBus(message any) {
	r.offer(func() {
		switch m := message.(type) {
		case *owner.Outcome:
			r.hear(m)
		case cluster.Relays:
			for _, command := range m {
				if from := r.avatars[command.Head().User]; from != nil && from.session == nil && !from.hasMade(command) {
					r.relay(from, command)
				}
			}
		}
	})
}

// hasMade reports whether the command is the avatar's newest move again, sent to greet some node.
func (a *avatar) hasMade(command protocol.Command) bool {
	move, ok := command.(*protocol.PlayerMove)
	return ok && a.moved && move.Time == a.move.Time && move.Position == a.move.Position && move.Rotation == a.move.Rotation
}

func (r *room) otherNodes() []string {
	if nodes := r.load.nodes.Load(); nodes != nil {
		return *nodes
	}
	return nil
}

// hostedMaps returns whether this node had players on a map that the other one owns. If that does not say, it may have.
func (s *Server) hostedMaps(ctx context.Context, other string) func(mapID string) bool {
	ctx, cancel := context.WithTimeout(ctx, askNodeTimeout)
	defer cancel()
	loads, err := s.bus.AskLoads(ctx, other)
	hosted := map[string]bool{}
	for _, load := range loads {
		hosted[load.Map] = slices.Contains(load.Nodes, s.cfg.NodeName)
	}
	return func(mapID string) bool { return err != nil || hosted[mapID] }
}

func (r *room) readForward(f *owner.Forward) {
	switch {
	case !r.stopBy.IsZero():
	case r.owner == nil:
		// The sender may have given the lease to this node.
		r.callElection()
	default:
		r.owner.Receive(f, r.moment())
		if !slices.Contains(r.listeners, f.Node) {
			r.listeners = append(r.listeners, f.Node)
		}
	}
}

// greetNode sends the local avatars' poses again, for a node that may have just opened the map.
func (r *room) greetNode(node string) {
	r.audience[nodeLane]++
	if nodes := r.otherNodes(); !slices.Contains(nodes, node) {
		r.load.nodes.Store(new(append(slices.Clip(nodes), node)))
	}
	others := 0
	_ = slices.ContainsFunc(r.view.Players(), func(p *state.Player) bool {
		if p.Seat.Node == node {
			others++
		}
		return others > 1
	})
	for _, s := range r.seated {
		if others == 1 && s.avatar.moved {
			r.gather(s.avatar, nodeLane)
		}
	}
}

func (r *room) sweepOwnership() {
	r.reconcile()
	bus := r.server.bus
	if r.owner == nil {
		if r.now.Sub(r.heardAt) >= ownerSilence || !r.server.nodes.isLive(r.ownerNode) {
			r.callElection()
		}
		if bus != nil && r.ownerNode != "" && r.forwarded == len(r.unanswered) {
			bus.Send(cluster.Node(r.ownerNode), r.nextForward())
		}
		if bus != nil && r.repairing && r.moment().StoreAway {
			r.sendBinaryClientsOn()
		}
		return
	}
	if bus == nil {
		return
	}
	r.listeners = r.owner.Listeners(r.now.Add(-listenerSilence).UnixMilli())
	r.sweepAbsentNodes()
	// Even when it is empty, this shows the other nodes who owns the map and whether they have missed anything.
	r.publish(r.owner.Release(false), true)
}

// sendBinaryClientsOn is for a room that is behind the log and cannot read it. Another node may serve them.
func (r *room) sendBinaryClientsOn() {
	for _, s := range r.seated {
		if !s.isText() && s.binary.open {
			r.close(s, &protocol.Close{Retry: true, Reason: commands.ErrStoreAway.Reason})
		}
	}
}

// sweepAbsentNodes wakes the nodes that have players here but not the map, and removes the players of dead ones.
func (r *room) sweepAbsentNodes() {
	absent := map[string]time.Time{}
	for _, a := range r.order {
		seat := &r.view.Player(a.join.User).Seat
		if r.isMine(seat) || slices.Contains(r.listeners, seat.Node) {
			continue
		}
		since, seen := absent[seat.Node]
		if !seen {
			r.server.bus.Send(cluster.Node(seat.Node), &cluster.Wake{Map: r.id})
			// A node that has only lost NATS is still alive in the store.
			if since, seen = r.absentSince[seat.Node]; !seen || r.server.nodes.isLive(seat.Node) || r.moment().StoreAway {
				since = r.now
			}
			absent[seat.Node] = since
		}
		if gone := r.now.Sub(since); gone >= deadNodeGraceText || gone >= deadNodeGraceBinary && seat.Roams {
			r.submitLeave(a.join.User, seat.Client, nil)
		}
	}
	r.absentSince = absent
}

func (s *Server) ownedMaps() (loads cluster.Loads) {
	for _, r := range s.directory.openRooms() {
		if r.load.owned.Load() {
			loads = append(loads, cluster.MapLoad{Map: r.id, Players: uint32(r.load.players.Load()), Objects: uint32(r.load.objects.Load()), Nodes: r.otherNodes()})
		}
	}
	return loads
}
