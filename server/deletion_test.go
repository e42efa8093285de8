package server_test

import (
	"errors"
	"testing"
	"time"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/server/internal/cluster"
)

// deleteAmongThree seats a player on each node, calls before, and has the owner delete the map.
func (w *clusterWorld) deleteAmongThree(before func()) (players []*client.Client) {
	for i, user := range []string{"ann", "bo", "cy"} {
		players = append(players, w.binary(user, i, func(o *client.Options) { o.StayOnNode = true }))
	}
	before()
	w.must(w.owner().server.DeleteMap(w.Context(), mapID))
	return players
}

func TestNoLateMessageMakesADeletedMapAgain(t *testing.T) {
	simulateCluster(t, 1, func(w *clusterWorld) {
		bus, said := w.bus.Bus("0 too"), make(chan func(), 1000)
		var stops []func()
		for _, n := range w.nodes {
			to := cluster.Node(n.name)
			stops = append(stops, bus.Listen(to, func(message []byte) { said <- func() { bus.Send(to, message) } }))
		}
		w.deleteAmongThree(func() { w.pass(2 * time.Second) })
		for _, stop := range stops {
			stop()
		}
		if w.pass(time.Minute); len(said) == 0 {
			w.Fatal("the nodes said nothing")
		}
		for len(said) > 0 {
			(<-said)()
			w.pass(time.Second)
		}
		w.hasMaps()

		for i := range w.nodes {
			w.binary("dee", i, func(o *client.Options) { o.StayOnNode = true })
			w.hasMaps(mapID)
			w.must(w.server.DeleteMap(w.Context(), mapID))
		}
	})
}

func TestANodeThatMissedADeletionDoesNotUndoIt(t *testing.T) {
	for seed := range uint64(10) {
		simulateCluster(t, seed, func(w *clusterWorld) {
			players := w.deleteAmongThree(func() { w.busLoss.Store(100) })
			w.busLoss.Store(0)
			w.pass(time.Minute)
			w.hasMaps()
			for _, p := range players {
				if why, _ := errors.AsType[*client.CloseError](p.Err()); why == nil || why.Code != "map_deleted" {
					w.Errorf("a player has %v", p.Err())
				}
			}
		})
	}
}
