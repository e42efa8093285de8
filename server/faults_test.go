package server_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

func TestAPanicCostsOneMapWhetherItOpensOrUnloads(t *testing.T) {
	for _, call := range []string{"Extent", "Release"} {
		t.Run(call, func(t *testing.T) {
			simulate(t, nil, func(w *world) {
				ann := w.dial("ann")
				ann.do("PlayerJoin", "Ann", "8")
				w.store.panicsIn.Store(&call)
				bo := w.dial("bo")
				if bo.try("PlayerJoin", "Bo", mapID) {
					bo.do("PlayerLeave")
				}
				w.pass(time.Minute)
				if !strings.Contains(w.logged(), "panic: "+call) {
					w.Fatalf("the log says:\n%s", w.logged())
				}
				ann.do("AssetCreate", placing(1, 1)...)
				// The next start opens that map again.
				w.restart()
				ann.do("AssetCreate", placing(2, 1)...)
				w.store.panicsIn.Store(nil)
				bo.do("PlayerJoin", "Bo", mapID)
			})
		})
	}
}

func TestAMapThatCannotBeWrittenStopsNoOther(t *testing.T) {
	simulate(t, nil, func(w *world) {
		ann, bo := w.join("ann"), w.dial("bo")
		bo.do("PlayerJoin", "Bo", "8")
		w.store.rejectsMap.Store(true)
		ann.send("AssetCreate", placing(1, 1)...)
		for id := range 5 {
			bo.send("AssetCreate", placing(id, 1)...)
			w.pass(time.Second)
			bo.expect("AssetCreate$bo")
		}
		ann.expect("PlayerLeave$ann")
		if !strings.Contains(w.logged(), errMapRejected.Error()) {
			w.Fatalf("the log says:\n%s", w.logged())
		}
	})
}

func TestADoubledDatagramCountsOnce(t *testing.T) {
	simulate(t, nil, func(w *world) {
		players := w.gather("ann", "bo")
		ann, bo := players[0], players[1]
		ann.do("AssetCreate", placing(1, 1)...)
		ann.do("AssetCreate", placing(2, 1)...)
		bo.take()
		// The copy comes before the answer to the original.
		ann.sendRaw("Undo$ann;4")
		ann.sendRaw("Undo$ann;4")
		w.pass(moment)
		ann.expect("AssetDelete$@server", "Undo$ann", "Undo$ann")
		bo.expect("AssetDelete$@server")

		// The answer to a late copy clears the sender's screen, so what was built since comes again.
		ann.sendRaw("MapInit$ann;5")
		ann.send("AssetCreate", placing(3, 1)...)
		w.pass(time.Second)
		ann.sendRaw("MapInit$ann;5")
		w.pass(time.Second)
		bo.expect("MapInit$ann", "AssetCreate$ann")
		ann.hasTheScene()

		w.pass(time.Second)
		ann.sendRaw("MapInit$ann;5")
		w.pass(moment)
		bo.expect("MapInit$ann")
	})
}

func TestEveryLaneGetsEveryPose(t *testing.T) {
	simulate(t, nil, func(w *world) {
		text, sockets := w.join("text"), make([]*webSocket, 80)
		for i := range sockets {
			sockets[i] = w.attach()
			sockets[i].Binary(append([]byte{protocol.Magic}, greeting(fmt.Sprint(i), uint64(1+i))...))
		}
		w.pass(moment)
		for round := range 3 {
			for _, s := range sockets {
				s.Binary(frames(&protocol.Pose{Stamp: uint16(round + 1), Position: protocol.Vector{X: float32(round)}}))
				w.pass(time.Millisecond)
			}
		}
		w.pass(moment)
		for i, s := range sockets {
			moves := 0
			for rest := s.received(); len(rest) > 0; {
				id, body, next, err := protocol.NextFrame(rest)
				var poses protocol.Poses
				if w.must(err); id == protocol.IDPoses {
					w.must(poses.Decode(body), poses.Each(func(*protocol.UnpackedPose) { moves++ }))
				}
				rest = next
			}
			if moves < 3*79 {
				w.Errorf("player %d got %d poses", i, moves)
			}
		}
		if moves := only("PlayerMove", text.take()); len(moves) < 3*80 {
			w.Errorf("the text player got %d moves", len(moves))
		}
	})
}
