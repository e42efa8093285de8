package server_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/mapweave/mapweave/internal/config"
)

func TestDragAtFiveHundredFramesASecond(t *testing.T) {
	simulate(t, nil, func(w *world) {
		const frames = 500
		w.furnish(1, 0)
		ann, bo := w.join("ann"), w.join("bo")
		ann.do("AssetSelect", "0")
		bo.do("MapReady")
		for x := range frames {
			ann.send("AssetMove", moving(0, x)...)
			w.pass(time.Second / frames)
		}
		w.pass(moment)
		ann.expect()
		moves := bo.take()
		for x, m := range moves {
			if len(moves) != frames || xOf(m.fields()[4]) != float32(x) {
				w.Fatalf("move %d of the %d that bo got is %s", x, len(moves), m)
			}
		}
	})
}

func TestScriptPlacesTenThousandObjects(t *testing.T) {
	t.Parallel()
	simulate(t, nil, func(w *world) {
		const objects = 10_000
		players := w.gather("ann", "bo")
		for i := range objects {
			players[0].send("AssetCreate", placing(i, i)...)
		}
		w.pass(3 * time.Second)
		for _, p := range players {
			if got := only("AssetCreate$ann", p.take()); len(got) != objects {
				w.Fatalf("%s heard of %d objects", p.user, len(got))
			}
			p.hasTheScene()
		}
	})
}

func TestThousandPlayersBehindOneAddress(t *testing.T) {
	t.Parallel()
	simulate(t, nil, func(w *world) {
		const players, perMap = 1000, 25
		var all []*textClient
		for i := range players {
			all = append(all, w.dial(fmt.Sprint("user", i)))
			all[i].send("PlayerJoin", "", fmt.Sprint(i/perMap))
		}
		w.pass(time.Second)
		for _, p := range all {
			p.send("PlayerMove", vector(1), vector(0))
		}
		w.pass(time.Second)
		for _, p := range all {
			got := p.take()
			if joins, moves := len(only("PlayerJoin", got)), len(only("PlayerMove", got)); joins != perMap || moves != perMap-1 || got[0].fields()[1] != p.user {
				w.Fatalf("%s got %d joins and %d moves: %q", p.user, joins, moves, got)
			}
		}
	})
}

func TestFloodCostsTheOthersNothing(t *testing.T) {
	t.Parallel()
	for name, flood := range map[string]func(c *textClient, i int){
		"moves":     func(c *textClient, i int) { c.send("PlayerMove", vector(i), vector(0)) },
		"malformed": func(c *textClient, _ int) { c.send("Teleport") },
		"replays":   func(c *textClient, _ int) { c.send("MapReady") },
		"joins":     func(c *textClient, _ int) { c.send("PlayerJoin", "", mapID) },
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, nil, func(w *world) {
				players := w.gather("ann", "bo", "flooder")
				ann, bo, flooder := players[0], players[1], players[2]
				for round := range 3 {
					for i := range 8000 {
						flood(flooder, i)
					}
					ann.send("PlayerMove", vector(round), vector(0))
					ann.do("AssetCreate", placing(round, 1)...)
					if got := bo.take(); len(only("PlayerMove$ann", got)) != 1 || len(only("AssetCreate", got)) != 1 || len(got) > 100 {
						w.Fatalf("bo got %d messages: %q", len(got), got[:min(len(got), 10)])
					}
				}
				w.pass(5 * time.Second)
				flooder.do("MapReady")
			})
		})
	}
}

func TestChurnRemovesNobodyWhoIsBehind(t *testing.T) {
	t.Parallel()
	simulate(t, func(c *config.Config) { c.ReplayRate = 1 }, func(w *world) {
		w.furnish(90, 1)
		players := w.gather("ann", "restless")
		ann, restless := players[0], players[1]
		ann.send("MapReady")
		for i := range 9000 {
			restless.user = fmt.Sprint(i)
			if restless.send("PlayerJoin", "", mapID); i%100 == 99 {
				w.pass(500 * time.Millisecond)
			}
		}
		w.pass(time.Minute)
		ann.hasTheScene()
		avatars := map[string]bool{}
		for _, m := range only("Player", ann.heard()) {
			if f := m.fields(); f[0] == "PlayerJoin" {
				avatars[f[1]] = true
			} else {
				delete(avatars, f[1])
			}
		}
		if len(avatars) != 2 || !avatars[restless.user] {
			w.Fatalf("ann shows %d avatars", len(avatars))
		}
	})
}

// A slow replay stands for any reason why messages pile up for one client.
func TestClientFarBehindEndsWithTheScene(t *testing.T) {
	t.Parallel()
	for name, edit := range map[string]func(ann *textClient, i int){
		"objects": func(ann *textClient, i int) {
			ann.send("AssetCreate", placing(1000+i, i)...)
			ann.send("AssetSelect", fmt.Sprint(1000+i))
			ann.send("AssetDelete", fmt.Sprint(1000+i))
		},
		"locks": func(ann *textClient, i int) {
			ann.send("AssetSelect", fmt.Sprint(i%50))
			ann.send("AssetMove", moving(i%50, i)...)
		},
		"creators": func(ann *textClient, i int) {
			for range 3 {
				ann.send("ManagerEdit", fmt.Sprint(i), "Delete")
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, func(c *config.Config) { c.ReplayRate = 100 }, func(w *world) {
				w.furnish(200, 1)
				players := w.gather("ann", "bo")
				ann, bo := players[0], players[1]
				ann.do("AssetSelect", "199")
				bo.send("MapReady")
				for i := range 6000 {
					edit(ann, i)
				}
				ann.send("AssetSelect", "100")
				w.pass(2 * time.Minute)
				bo.hasTheScene()
				if heard := len(bo.heard()); heard > 16_384 {
					w.Errorf("all of %d messages were kept for bo", heard)
				}
				ann.do("AssetDeselect", "100")
			})
		})
	}
}
