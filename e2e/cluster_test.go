package e2e

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/store"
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
	underLoad(t, func(c *crew, owner int, _ []int) {
		c.cables[owner].cut.Store(true)
		testenv.Eventually(t, "another node owns the map", func() bool { return c.owners()[crewMap] != owner })
		c.awaitProgress(0, 1, 2)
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

func TestClusterTakesBackWhatADeadOwnerNeverLogged(t *testing.T) {
	t.Parallel()
	r := startRig(t)
	r.nodes[0].joined("first", "7")
	owner := r.owners()["7"]
	watcher, leaver := r.nodes[(owner+1)%3].joined("watcher", "7"), r.nodes[owner].joined("leaver", "7")
	for _, c := range r.cables {
		c.cut.Store(true)
	}
	r.nodes[owner].joined("ghost", "7")
	leaver.Do("PlayerLeave")
	watcher.Await("PlayerLeave$leaver;")
	r.nodes[owner].Kill()
	for _, c := range r.cables {
		c.mend()
	}
	watcher.Await("PlayerLeave$ghost;")
	// The log still has this one, so it keeps its seat like any player of a dead node.
	watcher.Await("PlayerJoin$leaver;")
}

func TestClusterGivesUpAMapThatANodeCannotOpen(t *testing.T) {
	t.Parallel()
	r := startRig(t)
	full := deploy(t, testenv.Config{
		"MongoURL": r.nodes[0].Config["MongoURL"], "MongoDatabase": r.nodes[0].Config["MongoDatabase"], "NatsURL": r.nats.URL, "NodeName": "3", "MaxMaps": 1,
	})
	for id, node := range map[string]string{"open": "3", "spare": "3", "damaged": "0"} {
		_, err := r.store.Claim(t.Context(), id, node)
		noError(t, err)
	}
	full.joined("ann", "open")
	r.nodes[0].joined("bo", "spare")

	noError(t, r.store.SaveSnapshot(t.Context(), "damaged", store.Snapshot{Seq: 1, Data: []byte("damaged")}))
	if r.nodes[0].dial("cy").Try("PlayerJoin", "cy", "damaged") {
		t.Fatal("a damaged map was served")
	}
	if node, held := r.owners()["damaged"]; held {
		t.Errorf("node %d keeps the lease", node)
	}
}
