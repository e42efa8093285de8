package server_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/mapweave/mapweave/internal/config"
)

func TestReplayIsPaced(t *testing.T) {
	for _, rate := range []int{10, 1000, 20_000} {
		t.Run(fmt.Sprint(rate), func(t *testing.T) {
			simulate(t, func(c *config.Config) { c.ReplayRate = rate }, func(w *world) {
				const burst, objects = 32, 200
				w.furnish(objects, 1)
				ann := w.join("ann")
				ann.send("MapReady")
				w.pass(moment + objects*time.Second/time.Duration(rate))
				ann.hasTheScene()
				got := ann.take()
				for i, first := range got {
					for n, last := range got[i:] {
						if took := last.at.Sub(first.at); float64(n) > burst-1+took.Seconds()*float64(rate)+0.001 {
							w.Fatalf("%d datagrams came within %v", n+1, took)
						}
					}
				}
			})
		})
	}
}

func TestReplayCostsWhatTheObjectsDo(t *testing.T) {
	simulate(t, nil, func(w *world) {
		ann := w.join("ann")
		ann.do("AssetCreate", placing(1, 0)...)
		ann.do("AssetSelect", "1")
		for x := range 60 {
			ann.send("AssetMove", moving(1, x)...)
		}
		bo := w.join("bo")
		bo.send("MapReady")
		w.pass(moment)
		bo.expect("AssetCreate$ann", "AssetMove$ann", "AssetSelect$ann", "MapReady$bo")
		bo.hasTheScene()
	})
}

func TestReplayHoldsBackOnlyItsOwnLoggedMessages(t *testing.T) {
	simulate(t, nil, func(w *world) {
		w.furnish(1000, 1)
		players := w.gather("ann", "bo")
		ann, bo := players[0], players[1]
		bo.send("MapReady")
		w.pass(moment)

		ann.do("AssetSelect", "999")
		ann.send("AssetMove", moving(999, 5)...)
		ann.do("AssetSelect", "0")
		ann.do("AssetDelete", "0")
		ann.send("PlayerMove", vector(1), vector(0))
		w.pass(moment)
		during := bo.take()
		if len(only("PlayerMove$ann", during)) != 1 || len(only("AssetCreate$@server", during)) != len(during)-1 {
			w.Fatalf("besides its replay, bo should have heard one avatar move: %q", during)
		}
		w.pass(time.Second)
		bo.taken += 1000 - (len(during) - 1)
		bo.expect("MapReady$bo", "AssetSelect$ann", "AssetMove$ann", "AssetDeselect$ann", "AssetSelect$ann", "AssetDelete$ann")
		bo.hasTheScene()
	})
}

func TestOneReplayAtATime(t *testing.T) {
	simulate(t, nil, func(w *world) {
		w.furnish(500, 1)
		ann := w.join("ann")
		for range 2 {
			for range 3 {
				ann.send("MapReady")
				w.pass(100 * time.Millisecond)
			}
			w.pass(2 * time.Second)
			if got := ann.take(); len(got) != 501 || len(only("MapReady", got[500:])) != 1 {
				w.Fatalf("ann got %d messages", len(got))
			}
		}
	})
}

func TestCreatesWaitWhileAClientClears(t *testing.T) {
	simulate(t, nil, func(w *world) {
		players := w.gather("ann", "bo")
		ann, bo := players[0], players[1]
		ann.send("MapInit")
		ann.send("AssetCreate", placing(1, 1)...)
		w.pass(time.Second)
		live := bo.expect("MapInit$ann", "AssetCreate$ann")
		bo.send("MapReady")
		w.pass(time.Second)
		for _, got := range [][]message{live, bo.expect("MapInit$@server", "AssetCreate$ann", "MapReady$bo")} {
			if pause := got[1].at.Sub(got[0].at); pause != 250*time.Millisecond {
				w.Errorf("the pause after %s was %v", got[0], pause)
			}
		}
	})
}

// Text clients never ask again, so the server has to finish what it began.
func TestRestartInTheMiddleOfAReplay(t *testing.T) {
	for name, restart := range map[string]func(*world){"stop": (*world).restart, "crash": (*world).crash} {
		t.Run(name, func(t *testing.T) {
			simulate(t, nil, func(w *world) {
				w.furnish(1000, 1)
				players := w.gather("ann", "bo", "cy", "dee")
				ann, bo, cy, dee := players[0], players[1], players[2], players[3]
				ann.do("ManagerEdit", "dee", "Add")
				dee.do("AssetSelect", "2")
				cy.send("MapReady")
				w.pass(2 * time.Second)
				bo.send("MapReady")
				w.pass(200 * time.Millisecond)
				ann.do("AssetSelect", "0")
				ann.do("AssetDelete", "0")
				ann.do("AssetSelect", "1")
				dee.do("PlayerLeave")
				cy.take()

				restart(w)
				w.pass(2 * time.Second)
				bo.hasTheScene()
				if got := bo.take(); len(only("MapReady$bo", got)) != 1 || len(only("PlayerLeave$dee", got)) != 1 {
					w.Fatalf("bo did not hear once of its MapReady and of dee's leave")
				}

				// A replay that was finished is not repeated.
				restart(w)
				w.pass(2 * time.Second)
				bo.expect()
				cy.expect()
			})
		})
	}
}
