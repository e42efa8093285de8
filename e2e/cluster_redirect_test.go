package e2e

import (
	"strings"
	"testing"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/internal/must"
	"github.com/mapweave/mapweave/internal/testenv"
)

func TestClientsGatherOnTheirMapsNode(t *testing.T) {
	r := startRig(t)
	var players []*client.Client
	for i, user := range []string{"ann", "bo", "cy"} {
		c := must.Get(client.Dial(t.Context(), client.Options{Addresses: []string{r.nodes[i].Addr()}, User: user, Map: "7"}))
		defer c.Close()
		players = append(players, c)
	}
	testenv.Eventually(t, "all three are on the map's node", func() bool {
		_, page := r.nodes[r.owners()["7"]].Get("/metrics")
		return strings.Contains(page, "\nmapweave_players 3\n")
	})
	noError(t, players[2].Move(client.Vector{X: 5}, client.Vector{}))
	testenv.Eventually(t, "ann sees cy move", func() bool { return players[0].Scene().Avatars["cy"].Position.X == 5 })
}
