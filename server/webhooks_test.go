package server_test

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server"
	"github.com/mapweave/mapweave/store"
)

var webhookSeeds = flag.Uint64("webhooks.seeds", 3, "how many faulty clusters deliver webhooks")

// longestPause is over the time until the next attempt, and until that has timed out.
const longestPause = 80 * time.Second

func creating(id any) protocol.Change {
	return protocol.Change{Kind: protocol.ChangeCreate, Object: fmt.Sprint(id), Model: protocol.Model{Asset: "crate", Type: "prop"}}
}

func created(user string, id any) string {
	return fmt.Sprintf(`map.edited "user":%q,"part":1,"parts":1,"changes":[{"op":"create","id":"%v"`, user, id)
}

func (w *world) apply(changes ...protocol.Change) {
	w.Helper()
	_, err := w.server.Apply(w.Context(), mapID, "", "", changes)
	w.must(err)
}

func TestWebhooksTellAMapsLife(t *testing.T) {
	simulate(t, withWebhooks, func(w *world) {
		ctx, ann := w.Context(), w.binary("ann")
		w.must(ann.Apply(ctx, new(client.Batch).Create("1", client.Object{Asset: "crate", Type: "prop"})), ann.SetSelection(ctx, "1"))
		for _, end := range []func(*client.Drag, context.Context) error{(*client.Drag).Cancel, (*client.Drag).Drop} {
			drag := ann.BeginDrag(client.Vector{})
			for x := range 20 {
				w.must(drag.To(ctx, client.Transform{Position: client.Vector{X: float32(x)}}))
				w.pass(moment)
			}
			w.must(end(drag, ctx))
		}
		w.must(ann.Undo(ctx), ann.Clear(ctx))
		w.pass(time.Second)
		w.furnish(25_000, 1)
		w.must(w.server.Ban(ctx, mapID, server.Ban{User: "eve", Reason: "spam"}), ann.Close())
		w.pass(time.Minute)
		w.must(w.server.DeleteMap(ctx, mapID))
		w.pass(time.Second)
		w.expectWebhooks(
			"map.created", `player.joined "user":"ann"`, created("ann", 1),
			`map.edited "user":"ann","part":1,"parts":1,"changes":[{"op":"update","id":"1","position":[19,0,0]}]`,
			`map.edited "user":"ann","cause":"undo","part":1,"parts":1,"changes":[{"op":"update","id":"1","position":[0,0,0]}]`,
			`map.cleared "user":"ann"`, `map.replaced "user":"@server","cause":"import"`, `map.access_changed "user":"@server","action":"hand-over","target":"ann"`,
			`map.access_changed "user":"@server","action":"ban","target":"eve","reason":"spam"`, `player.left "user":"ann"`, "map.deleted")
		if left, err := w.store.Documents(ctx, "", "webhook"); err != nil || len(left) > 0 {
			w.Errorf("the deleted map has left %s, %v", left, err)
		}
		w.join("bo")
		w.pass(time.Second)
		w.expectWebhooks("map.created", `player.joined "user":"bo"`)
		if _, repeats := w.backEnd.counts(); repeats > 0 {
			w.Errorf("%d repeats without a fault", repeats)
		}
	})
}

func TestATextClientsDragIsOneWebhookWhereItRests(t *testing.T) {
	simulate(t, withWebhooks, func(w *world) {
		w.furnish(1, 0)
		ann := w.join("ann")
		ann.do("AssetSelect", "0")
		w.pass(time.Second)
		w.backEnd.take()
		dragTo := func(end int) {
			for x := end - 60; x <= end; x++ {
				ann.send("AssetMove", moving(0, x)...)
				if w.pass(moment); x == 30 {
					w.apply(creating("meanwhile"))
				}
			}
		}
		const moved = `map.edited "user":"ann","part":1,"parts":1,"changes":[{"op":"update","id":"0","position":[%d,0,0]`
		dragTo(60)
		w.pass(2 * time.Second)
		w.expectWebhooks(created("@server", "meanwhile"), fmt.Sprintf(moved, 60))
		dragTo(200)
		ann.do("AssetDeselect", "0")
		w.pass(600 * time.Millisecond)
		w.expectWebhooks(fmt.Sprintf(moved, 200))
	})
}

func TestALargeEditComesInParts(t *testing.T) {
	simulate(t, withWebhooks, func(w *world) {
		w.furnish(0, 0)
		var changes []protocol.Change
		for i := range 3000 {
			changes = append(changes, creating(i))
		}
		w.pass(time.Second)
		w.backEnd.take()
		w.apply(changes...)
		w.pass(time.Second)
		count, parts := 0, w.backEnd.take()
		for i, part := range parts {
			if count += len(part.Data.Changes); part.Data.Part != i+1 || part.Data.Parts != len(parts) || len(part.body) > 70_000 {
				w.Errorf("part %d of %d says %d of %d, in %d bytes", i+1, len(parts), part.Data.Part, part.Data.Parts, len(part.body))
			}
		}
		if count != len(changes) {
			w.Errorf("%d changes came", count)
		}
	})
}

func TestADeadReceiverCostsPlayNothingAndMissesNothing(t *testing.T) {
	for _, status := range []int64{hangs, http.StatusInternalServerError, http.StatusFound} {
		simulate(t, withWebhooks, func(w *world) {
			w.backEnd.status.Store(status)
			ann, want := w.join("ann"), []string{"map.created", "player.joined"}
			for i := range 20 {
				ann.do("AssetCreate", placing(i, 0)...) // which waits only for a commit
				want = append(want, created("ann", i))
				w.pass(time.Second)
			}
			ann.send("PlayerLeave")
			w.pass(5 * time.Minute) // the room closes
			if attempts, _ := w.backEnd.counts(); attempts > 20 || !strings.Contains(w.logged(), "cannot deliver a webhook") || strings.Contains(w.logged(), "hush") {
				w.Errorf("%d attempts, and the log has:\n%s", attempts, w.logged())
			}
			w.crash()
			w.pass(time.Minute)
			w.backEnd.status.Store(0)
			w.pass(longestPause)
			w.expectWebhooks(append(want, "player.left")...)
		})
	}
}

func TestWebhooksBeginWhenTurnedOnAndRepeatNothingAfterAStop(t *testing.T) {
	simulate(t, nil, func(w *world) {
		ann := w.join("ann")
		ann.do("AssetCreate", placing("old", 0)...)
		w.must(w.server.CreateMap(w.Context(), "untouched", server.MapChange{}))
		w.pass(time.Minute)
		withWebhooks(&w.config)
		for i := range 2 {
			w.restart()
			w.apply(creating(i))
			w.pass(time.Second)
			w.expectWebhooks(created("@server", i))
		}
		if _, repeats := w.backEnd.counts(); repeats > 0 {
			w.Errorf("%d repeats", repeats)
		}
	})
}

func TestWebhooksSayWhenTheLogHasLostWhatTheyFollow(t *testing.T) {
	for name, lose := range map[string]func(*world, store.Extent){
		"pruned": func(w *world, _ store.Extent) {
			w.apply(creating("lost"))
			now, err := journal.Load(w.Context(), w.store, mapID, journal.Now)
			w.must(err, w.store.SaveSnapshot(w.Context(), mapID, now.Capture()()))
			_, err = w.store.Prune(w.Context(), mapID, now.Seq)
			w.must(err)
		},
		"repaired": func(w *world, was store.Extent) {
			_, err := w.store.SetAside(w.Context(), mapID, 0, was.End-2, nil)
			w.must(err)
		},
		"repaired and grown again": func(w *world, was store.Extent) {
			_, err := w.store.SetAside(w.Context(), mapID, 0, was.End-2, nil)
			w.must(err)
			w.apply(creating("a"))
			w.apply(creating("b"))
		},
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, withWebhooks, func(w *world) {
				w.furnish(0, 0)
				w.apply(creating(1))
				w.apply(creating(2))
				w.pass(time.Minute)
				w.backEnd.take()
				w.config.WebhookURL = ""
				w.restart()
				was, err := w.store.Extent(w.Context(), mapID)
				w.must(err)
				lose(w, was)
				w.pass(time.Minute)
				withWebhooks(&w.config)
				w.restart()
				w.pass(time.Second)
				w.apply(creating("next"))
				w.pass(time.Second)
				w.expectWebhooks("map.gap", created("@server", "next"))
			})
		})
	}
}

func TestAnotherNodeDeliversWhatADeadOneHasLeft(t *testing.T) {
	simulateClusterWith(t, 1, withWebhooks, func(w *clusterWorld) {
		w.backEnd.status.Store(http.StatusBadGateway)
		w.must(w.server.CreateMap(w.Context(), mapID, server.MapChange{}))
		w.apply(creating(1))
		w.pass(time.Minute) // the room closes
		w.nodes[0].kill()
		w.backEnd.status.Store(0)
		w.pass(10 * time.Second)
		w.expectWebhooks("map.created", created("@server", 1))
	})
}

func TestANewOwnerTakesOverTheWebhooksThatAreWaiting(t *testing.T) {
	simulateClusterWith(t, 1, withWebhooks, func(w *clusterWorld) {
		w.backEnd.status.Store(http.StatusBadGateway)
		w.must(w.server.CreateMap(w.Context(), mapID, server.MapChange{}))
		for i, n := range w.nodes {
			_, err := n.server.Apply(w.Context(), mapID, "", "", []protocol.Change{creating(i)})
			w.must(err)
			w.pass(10 * time.Second) // the room closes
		}
		w.backEnd.status.Store(0)
		w.pass(longestPause)
		w.expectWebhooks("map.created", created("@server", 0), created("@server", 1), created("@server", 2))
		if _, repeats := w.backEnd.counts(); repeats > 0 {
			w.Errorf("%d repeats", repeats)
		}
	})
}

// A back end retries keyed batches on any node, while nodes and the receiver fail. Each creates an object, so a second
// application would be refused. The webhooks must then tell exactly those batches, in order and at their positions.
func TestBatchesAndWebhooksThroughFailovers(t *testing.T) {
	for seed := range *webhookSeeds {
		simulateClusterWith(t, seed, withWebhooks, func(w *clusterWorld) {
			random := rand.New(rand.NewPCG(seed, 2))
			w.must(w.server.CreateMap(w.Context(), mapID, server.MapChange{}))
			var positions []uint64
			applyOn := func(node *server.Server, i int) (uint64, error) {
				ctx, cancel := context.WithTimeout(w.Context(), 300*time.Millisecond)
				defer cancel()
				return node.Apply(ctx, mapID, fmt.Sprint("key ", i), "", []protocol.Change{creating(i)})
			}
			for range 6 {
				servers := []*server.Server{w.nodes[0].server, w.nodes[1].server, w.nodes[2].server}
				choice := rand.New(rand.NewPCG(random.Uint64(), 3))
				w.backEnd.status.Store([]int64{0, 0, hangs, http.StatusServiceUnavailable}[random.IntN(4)])
				stop := meanwhile(100*time.Millisecond, func() {
					if seq, err := applyOn(servers[choice.IntN(3)], len(positions)); err == nil {
						positions = append(positions, seq)
					}
				})
				w.pass(2 * time.Second)
				w.disturb(random)
				stop()
			}
			w.backEnd.status.Store(0)
			w.pass(longestPause)
			last, err := applyOn(w.server, len(positions)) // which may have been applied unanswered
			w.must(err)
			positions = append(positions, last)
			w.pass(time.Second)

			told := slices.DeleteFunc(w.backEnd.take(), func(h webhook) bool { return h.Type == "map.created" })
			if len(told) != len(positions) || len(told) < 20 {
				w.Fatalf("seed %d: %d webhooks for %d batches\n%s", seed, len(told), len(positions), w.logged())
			}
			for i, seq := range positions {
				var edit admin.Edit
				again, err := applyOn(w.nodes[i%3].server, i)
				w.must(err, json.Unmarshal(told[i].Data.Changes[0], &edit))
				if again != seq || told[i].Data.Seq != seq || edit.ID != fmt.Sprint(i) {
					w.Fatalf("seed %d: batch %d was at %d, its retry says %d, and the webhook %s", seed, i, seq, again, told[i].body)
				}
			}
			_, repeats := w.backEnd.counts()
			w.Logf("seed %d: %d batches, %d repeats", seed, len(told), repeats)
		})
	}
}
