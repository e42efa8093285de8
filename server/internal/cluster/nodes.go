package cluster

import (
	"context"
	"crypto/sha256"
	"maps"
	"slices"
	"sync"
	"time"
)

// absentAfter is how long a node may be alive in the store, and unheard on the bus, before others take its maps.
const absentAfter = 4 * time.Second

// Nodes is which servers on the database are alive, as of this one's last heartbeat. It is safe for concurrent use.
type Nodes struct {
	mu     sync.Mutex
	live   []string
	beatAt time.Time
	beat   chan struct{} // closed at the next heartbeat that succeeds
	// heardAt is when each live node was last on the bus, or last could not have been heard by this one.
	heardAt   map[string]time.Time
	addresses map[string]string // where clients reach those that have said so
}

// Live returns the live nodes, sorted.
func (n *Nodes) Live() []string {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.live
}

// IsLive reports whether the node's leases hold.
func (n *Nodes) IsLive(node string) bool { return slices.Contains(n.Live(), node) }

// Remove takes a node's word that it has stopped.
func (n *Nodes) Remove(node string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.live = slices.DeleteFunc(slices.Clone(n.live), func(other string) bool { return other == node })
}

// update takes a heartbeat's result. Silence counts against others only while this node is listening.
func (n *Nodes) update(live []string, at time.Time, listening bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	// After a pause of its own, this node has yet to read what the others have said.
	listening = listening && at.Sub(n.beatAt) < absentAfter/2
	heardAt := make(map[string]time.Time, len(live))
	for _, node := range live {
		heardAt[node] = at
		if before, known := n.heardAt[node]; known && listening {
			heardAt[node] = before
		}
	}
	n.live, n.beatAt, n.heardAt = live, at, heardAt
	maps.DeleteFunc(n.addresses, func(node, _ string) bool { return !slices.Contains(live, node) })
	if n.beat != nil {
		close(n.beat)
		n.beat = nil
	}
}

// Address returns the HOST:PORT at which clients reach a live node, or "".
func (n *Nodes) Address(node string) string {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.addresses[node]
}

func (n *Nodes) hear(node, address string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if _, known := n.heardAt[node]; known {
		n.heardAt[node], n.addresses[node] = time.Now(), address
	}
}

// absent reports whether the node reaches the store but not the bus.
func (n *Nodes) absent(node string) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	heardAt, known := n.heardAt[node]
	return known && n.beatAt.Sub(heardAt) >= absentAfter
}

// awaitBeat returns at once if there has been a heartbeat within the age. Otherwise it asks for one, and waits.
func (n *Nodes) awaitBeat(ctx context.Context, age time.Duration, ask func()) error {
	n.mu.Lock()
	fresh := time.Since(n.beatAt) < age
	if n.beat == nil {
		n.beat = make(chan struct{})
	}
	beat := n.beat
	n.mu.Unlock()
	if fresh {
		return nil
	}
	ask()
	select {
	case <-beat:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// pick spreads maps evenly by rendezvous hashing, on which all nodes agree without talking.
func (n *Nodes) pick(mapID, self string) string {
	weight := func(node string) []byte {
		sum := sha256.Sum256([]byte(node + "\x00" + mapID))
		return sum[:]
	}
	candidates := append(slices.DeleteFunc(slices.Clone(n.Live()), n.absent), self)
	return slices.MaxFunc(candidates, func(a, b string) int { return slices.Compare(weight(a), weight(b)) })
}
