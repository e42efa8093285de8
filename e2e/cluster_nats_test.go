package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/testenv"
)

// A paused NATS neither reads nor closes, so writes to it soon block.
func TestClusterOwnerPlaysOnWhileNatsIsSilent(t *testing.T) {
	underLoad(t, func(c *crew, owner int, _ []int) {
		c.nats.Pause()
		talker := c.editors[owner]
		for i := range 200 { // more than the kernel's buffers hold
			note := new(client.Batch).Set("0", "note", fmt.Sprint(i, strings.Repeat("x", 60_000)))
			noError(t, talker.Apply(t.Context(), note))
		}
		c.awaitProgress(owner)
		testenv.Eventually(t, "the node says that it is not ready", func() bool { return !c.nodes[owner].Ready() })
		c.watchers[owner].Await(c.nodes[owner].joined("newcomer", crewMap).Send("PlayerJump") + ";s")
		c.nats.Resume()
		c.finish(0, 1, 2)
	})
}

func TestClusterNodeCutOffFromNatsLosesItsMaps(t *testing.T) {
	underLoad(t, func(c *crew, owner int, others []int) {
		c.natsCables[owner].cut.Store(true)
		c.awaitProgress(others...)
		if c.owners()[crewMap] == owner {
			t.Error("the node still owns the map")
		}
		c.awaitProgress(owner)
		c.natsCables[owner].mend()
		c.finish(0, 1, 2)
	})
}

func TestClustersOnOneNatsDoNotMix(t *testing.T) {
	t.Parallel()
	nats := testenv.StartNats(t)
	// Only their MongoDB differs, as when staging is a copy of production's settings.
	start := func(mongoURL string) deployment {
		return deploy(t, testenv.Config{"MongoURL": mongoURL, "NatsURL": nats.URL, "NodeName": "node"})
	}
	production, staging := start(testenv.StartMongod(t).URL), start(testenv.StartMongod(t).URL)
	ann := production.joined("ann", "7")
	staging.joined("ann", "8")
	staging.joined("bo", "7").Do("AssetCreate", placing("1", "0/0/0")...)
	staging.stopCleanly()
	ann.Do("AssetCreate", placing("1", "1/0/0")...)
	if heard := ann.Received(); len(heard) != 2 {
		t.Errorf("production's player heard %q", heard)
	}
}

func TestClusterNeedsNoSubjectsButItsOwn(t *testing.T) {
	t.Parallel()
	settings := filepath.Join(t.TempDir(), "nats.conf")
	noError(t, os.WriteFile(settings, []byte(`no_auth_user: node
authorization { users = [{user: node, password: unused, permissions: {publish: "mapweave.>", subscribe: "mapweave.>"}}] }`), 0o600))
	r := startRigOn(t, testenv.StartNats(t, "--config", settings))
	r.nodes[0].joined("ann", "7")
	testenv.Eventually(t, "another node knows of the map's player", func() bool {
		var maps []admin.Map
		r.admin((r.owners()["7"]+1)%3, admin.Request{Method: "GET", Path: "maps"}, &maps)
		return len(maps) == 1 && maps[0].Players == 1
	})
	if log := r.nats.Log(); strings.Contains(log, "Violation") {
		t.Errorf("NATS says:\n%s", log)
	}
}
