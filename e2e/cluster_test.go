package e2e

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/mapweave/mapweave/internal/testenv"
)

// underLoad runs a fault beside the others, and gives it the map's owner and the two other nodes.
func underLoad(t *testing.T, fault func(c *crew, owner int, others []int)) {
	t.Parallel()
	c := startCrew(startRig(t))
	owner := c.owners()[crewMap]
	fault(c, owner, []int{(owner + 1) % 3, (owner + 2) % 3})
}

func TestClusterOwnerKilled(t *testing.T) {
	underLoad(t, func(c *crew, owner int, others []int) {
		c.nodes[owner].Kill()
		c.finish(others...)
	})
}

func TestClusterOwnerPausedPastItsLease(t *testing.T) {
	underLoad(t, func(c *crew, owner int, others []int) {
		c.nodes[owner].Pause()
		c.awaitProgress(others...)
		// This waits in the paused owner's socket. It must count once, and through the new owner.
		late := c.watchers[owner].Send("AssetCreate", placing("50", "0/0/0")...)
		c.nodes[owner].Resume()
		if answer := c.watchers[owner].Await(late); answer != late+";s" {
			t.Logf("the woken owner answered %s", answer)
		}
		c.finish(0, 1, 2)
		if now := c.owners()[crewMap]; now == owner {
			t.Error("the paused node still owns the map")
		}
	})
}

func TestClusterNatsRestarted(t *testing.T) {
	underLoad(t, func(c *crew, owner int, _ []int) {
		c.nats.Kill()
		// The owner's own players carry on, so the other nodes miss events.
		c.awaitProgress(owner)
		c.awaitProgress(owner)
		c.nats.Start()
		c.finish(0, 1, 2)
	})
}

func TestClusterNodeCutOffFromMongo(t *testing.T) {
	underLoad(t, func(c *crew, owner int, others []int) {
		c.cables[owner].cut.Store(true)
		testenv.Eventually(t, "another node owns the map", func() bool { return c.owners()[crewMap] != owner })
		c.awaitProgress(others...)
		testenv.Eventually(t, "the node is not ready", func() bool { return !c.nodes[owner].Ready() })
		c.cables[owner].mend()
		c.finish(0, 1, 2)
	})
}

func TestClusterRollingRestart(t *testing.T) {
	underLoad(t, func(c *crew, owner int, others []int) {
		for _, i := range append([]int{owner}, others...) {
			c.nodes[i].stopCleanly()
			c.awaitProgress(0, 1, 2)
			c.nodes[i].Start()
			// Its text client never rejoins, and is taken up again with its lock.
			repeatUntil(t, func() { c.watchers[i].Send("AssetSelect", fmt.Sprint(10+i)) }, c.watchers[i], "AssetSelect$"+c.watchers[i].User, ";s")
		}
		c.finish(0, 1, 2)
	})
}

func TestClusterSpreadsNewMapsAndKeepsAUserOnOne(t *testing.T) {
	t.Parallel()
	r := startRig(t)
	next := 0
	testenv.Eventually(t, "maps opened through one node have gone to all three", func() bool {
		next++
		r.nodes[0].joined(fmt.Sprint("user", next), fmt.Sprint(next))
		return len(slices.Compact(slices.Sorted(maps.Values(r.owners())))) == 3
	})
	first := r.nodes[1].joined("ann", "1")
	r.nodes[2].joined("ann", "2")
	first.Await("PlayerLeave$ann;")
	if text, more := first.Next(50 * time.Millisecond); more {
		t.Errorf("after its leave, the old address got %s", text)
	}
}
