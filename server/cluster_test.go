package server_test

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
)

var clusterSeeds = flag.Uint64("cluster.seeds", 4, "how many runs TestThreeNodesThroughFaults makes")

// ledger is what became of each create, as its sender was told.
type ledger struct {
	sync.Mutex
	heard, refused map[string]bool
}

func (l *ledger) note(event client.Event) {
	l.Lock()
	defer l.Unlock()
	if create, ok := event.Command.(*protocol.AssetCreate); ok {
		l.heard[create.Object] = true
	}
	if event.Kind == client.Refused {
		if create, ok := event.Refusal.Command.(*protocol.AssetCreate); ok {
			l.refused[create.Object] = true
		}
	}
}

func TestThreeNodesThroughFaults(t *testing.T) {
	t.Parallel()
	for seed := range *clusterSeeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			simulateCluster(t, seed, func(w *clusterWorld) { playThroughFaults(w, rand.New(rand.NewPCG(seed, 2))) })
		})
	}
}

func playThroughFaults(w *clusterWorld, random *rand.Rand) {
	book := &ledger{heard: map[string]bool{}, refused: map[string]bool{}}
	admin := w.binary("admin", 0)
	var editors []*client.Client
	var texters []*textClient
	for i, n := range w.nodes {
		binary, text := fmt.Sprint("binary", i), fmt.Sprint("text", i)
		w.must(admin.SetCreator(w.Context(), binary, true), admin.SetCreator(w.Context(), text, true), admin.Wait(w.Context()))
		editors = append(editors, w.binary(binary, i, func(o *client.Options) { o.OnEvent = book.note }))
		texters = append(texters, w.dialAt(text, n.address))
		texters[i].do("PlayerJoin", text, mapID)
	}
	made := 0
	stop := meanwhile(100*time.Millisecond, func() {
		for i, editor := range editors {
			made += 2
			id, at := fmt.Sprint(made), client.Transform{Position: client.Vector{X: float32(made)}}
			if err := errors.Join(editor.Create(w.Context(), id, client.Object{Asset: "crate", Type: "prop"}), editor.Select(w.Context(), id), editor.MoveObject(w.Context(), id, at)); err != nil {
				w.Error(err)
			}
			_, _ = fmt.Fprintf(texters[i].conn, "AssetCreate$%s;%d;%s", texters[i].user, made, strings.Join(placing(made+1, 1), ";"))
		}
	})
	for range 8 {
		w.disturb(random)
		time.Sleep(time.Duration(random.IntN(3000)) * time.Millisecond)
	}
	stop()
	w.pass(30 * time.Second)
	defer func() {
		if w.Failed() {
			w.Log(w.logged())
		}
	}()

	logged, owners := map[string]bool{}, 0
	_, err := journal.Read(w.Context(), w.store, mapID, 0, journal.Now, func(e *state.Event) {
		if create, ok := e.Command.(*protocol.AssetCreate); ok && logged[create.Object] {
			w.Errorf("record %d repeats the create of %s", e.Seq, create.Object)
		} else if ok {
			logged[create.Object] = true
		} else if e.Branch != 0 {
			owners++
		}
	})
	if w.must(err); owners < 2 || len(logged) < made/4 {
		w.Errorf("the map had %d owners, and %d of %d creates were logged", owners, len(logged), made)
	}
	for _, texter := range texters {
		texter.hasTheScene()
		for _, m := range texter.heard() {
			if f := m.fields(); f[0] == "AssetCreate" {
				book.heard[f[4]], book.refused[f[4]] = book.heard[f[4]] || m.accepted(), book.refused[f[4]] || !m.accepted()
			}
		}
	}
	for id := range made + 2 {
		id, binary := fmt.Sprint(id), id%2 == 0 && id > 0
		if book.heard[id] && !logged[id] || book.refused[id] && logged[id] || binary && !logged[id] && !book.refused[id] {
			w.Errorf("object %s: heard %t, refused %t, logged %t", id, book.heard[id], book.refused[id], logged[id])
		}
	}
	truth := w.truth()
	for i, editor := range editors {
		if scene := editor.Scene(); !maps.EqualFunc(scene.Objects, truth.xs, func(o client.Object, x float32) bool { return o.Position.X == x }) || !maps.Equal(scene.Locks, truth.holders) {
			w.Errorf("editor %d has %d objects and the locks %v; the log has %d and %v", i, len(scene.Objects), scene.Locks, len(truth.xs), truth.holders)
		}
	}
}

// textOnEachNode returns a creator on each node, the owner's first.
func (w *clusterWorld) textOnEachNode() (players []*textClient, nodes []*simulatedNode) {
	first := w.join("first")
	owner := int(w.owner().name[0] - '0')
	for i := range w.nodes {
		n, user := w.nodes[(owner+i)%len(w.nodes)], fmt.Sprint("user", i)
		first.do("ManagerEdit", user, "Add")
		players, nodes = append(players, w.dialAt(user, n.address)), append(nodes, n)
		players[i].do("PlayerJoin", user, mapID)
	}
	return players, nodes
}

func TestAnOwnerThatIsOffTheBusLosesTheMapToThoseWhoAreNot(t *testing.T) {
	simulateCluster(t, 1, func(w *clusterWorld) {
		players, nodes := w.textOnEachNode()
		nodes[0].offBus.Store(true)
		players[1].send("AssetCreate", placing(1, 1)...)
		w.pass(6 * time.Second)
		if w.owner() == nodes[0] {
			w.Fatal("it still owns the map")
		}
		players[2].hasTheScene()
		nodes[0].offBus.Store(false)
		w.pass(2 * time.Second)
		players[0].do("AssetCreate", placing(2, 1)...)
		if players[0].hasTheScene(); len(w.truth().xs) != 2 {
			w.Fatal("an edit is missing")
		}
	})
}

func TestTheOwnerKeepsTheMapWhileEveryoneIsOffTheBus(t *testing.T) {
	simulateCluster(t, 1, func(w *clusterWorld) {
		players, nodes := w.textOnEachNode()
		for _, n := range nodes {
			n.offBus.Store(true)
		}
		w.pass(time.Minute)
		players[0].do("AssetCreate", placing(1, 1)...)
		for _, n := range nodes {
			n.offBus.Store(false)
		}
		w.pass(10 * time.Second)
		if players[1].hasTheScene(); w.owner() != nodes[0] {
			w.Fatal("the map has changed hands")
		}
	})
}

func TestALargeImportCrossesTheBusOnce(t *testing.T) {
	simulateCluster(t, 1, func(w *clusterWorld) {
		_, nodes := w.textOnEachNode()
		w.server = nodes[1].server
		before := w.busBytes.Load()
		w.furnish(2000, 1)
		once := w.busBytes.Load() - before

		// The answer is long in coming, as for an import that takes seconds to commit.
		nodes[0].slowAppend.Store(int64(1500 * time.Millisecond))
		before = w.busBytes.Load()
		w.furnish(2000, 2)
		if slow := w.busBytes.Load() - before; slow > once*5/4 {
			w.Fatalf("%d bytes crossed the bus, against %d when the answer came at once", slow, once)
		}
	})
}
