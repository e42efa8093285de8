package client_test

import (
	"context"
	"errors"
	"math"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/store"
	"github.com/mapweave/mapweave/store/filestore"
)

func TestADragOutlastsALongOutageUnlessSomeoneTouchesTheObject(t *testing.T) {
	const dragged = 100
	for name, c := range map[string]struct {
		meanwhile func(w *world, bo *player)
		x         int
	}{
		"nothing happens":   {func(*world, *player) {}, dragged},
		"the map is closed": {func(w *world, bo *player) { w.must(bo.Close()); time.Sleep(time.Hour) }, dragged},
		"a restart":         {func(w *world, _ *player) { w.stop(); w.start() }, dragged},
		"bo holds it":       {func(w *world, bo *player) { w.must(bo.Select(w.patient(), "1"), bo.Wait(w.patient())) }, 1},
		"bo has moved it": {func(w *world, bo *player) {
			ctx := w.patient()
			w.must(bo.Select(ctx, "1"), bo.MoveObject(ctx, "1", at(7)), bo.Deselect(ctx, "1"), bo.Wait(ctx))
		}, 7},
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, 1, func(w *world) {
				ann, bo := w.holding()
				w.must(ann.MoveObject(w.patient(), "1", at(1)), ann.Wait(w.patient()))
				w.cut(ann)
				for x := 1; x <= dragged; x++ {
					w.must(ann.MoveObject(w.patient(), "1", at(x)))
					time.Sleep(100 * time.Millisecond)
				}
				if _, locks := w.truth(); len(locks) > 0 {
					w.Fatal("ann has not timed out")
				}
				c.meanwhile(w, bo)
				w.network.SetFilter(nil)
				refused := ann.Wait(w.patient()) != nil
				if objects, _ := w.truth(); objects["1"].Transform != at(c.x) || refused != (c.x != dragged) {
					w.Errorf("the object is at %v, and ann was refused: %v", objects["1"].Position, refused)
				}
			})
		})
	}
}

// backUp copies the map's log to another store.
func (w *world) backUp() store.Store {
	ctx := context.Background()
	backup, err := filestore.Open(w.TempDir())
	w.must(err)
	filler := store.NewFiller(ctx, backup, mapID)
	w.must(w.store.Scan(ctx, mapID, 0, math.MaxInt64, filler.Record), filler.Flush())
	return backup
}

func TestAClientThatSleptThroughARecoveryGetsTheOtherHistory(t *testing.T) {
	simulate(t, 1, func(w *world) {
		w.config.Admins = []string{"ann", "bo"}
		w.stop()
		w.start()
		ann := w.join("ann")
		w.furnish(ann, 0, 2)
		backup := w.backUp()
		w.furnish(ann, 10, 3)
		w.cut(ann)
		w.stop()
		w.must(w.store.Close())
		w.store = backup
		w.start()
		bo := w.join("bo")
		w.furnish(bo, 20, 9) // past ann's cursor
		w.network.SetFilter(nil)
		w.converge(ann, bo)
		if objects := ann.Scene().Objects; len(objects) != 2+9 {
			w.Errorf("ann has %v", objects)
		}
	})
}

func TestARestartSendsOnlyWhatWasMissed(t *testing.T) {
	simulate(t, 1, func(w *world) {
		ann := w.join("ann", func(o *client.Options) { o.KeepRepeats = true })
		for round := range 3 {
			w.furnish(ann, 10*round, 10)
			w.stop()
			w.start()
		}
		w.furnish(ann, 30, 1)
		if creates := ann.count(protocol.IDAssetCreate); creates != 31 {
			w.Errorf("ann got %d creates", creates)
		}
	})
}

func TestTheTextClientRejoinsFromANewPortWhileItOnlyEdits(t *testing.T) {
	simulate(t, 1, func(w *world) {
		ann, bo := w.holding(speaking(client.Text))
		ctx := w.patient()
		if err := errors.Join(ann.Delete(ctx, "2"), ann.Wait(ctx)); err == nil {
			w.Fatal("ann deleted what she does not hold")
		}
		time.Sleep(2 * time.Second)
		if len(ann.heard(client.Disconnected)) > 0 {
			w.Error("an ordinary refusal made her rejoin")
		}
		ann.conn.Load().Roam(ann.host)
		if err := errors.Join(ann.Create(ctx, "2", crate), ann.Wait(ctx)); err == nil {
			w.Fatal("the new port went unnoticed")
		}
		time.Sleep(time.Second)
		w.furnish(ann, 3, 1)
		w.converge(ann, bo)
		if refusals := ann.heard(client.Refused); len(refusals) != 2 {
			w.Errorf("ann heard of %d refusals", len(refusals))
		}
	})
}

func TestATextClientOutlastsItsOwnLateJoinsButNotAnotherClients(t *testing.T) {
	simulate(t, 1, func(w *world) {
		// For half a minute its joins are held up, as by a node that is paused.
		var mu sync.Mutex
		var late []func()
		until := time.Now().Add(30 * time.Second)
		w.network.SetFilter(func(from, to netip.AddrPort, datagram []byte) bool {
			mu.Lock()
			defer mu.Unlock()
			held, join := time.Now().Before(until), slices.Clone(datagram)
			if held {
				late = append(late, func() { w.network.Inject(from, to, join) })
			}
			return !held
		})
		ann := w.join("ann", speaking(client.Text))
		mu.Lock()
		joins := late
		mu.Unlock()
		for _, arrive := range joins {
			arrive()
			time.Sleep(2 * time.Second)
		}
		if ann.Err() != nil || len(ann.heard(client.Disconnected)) < 20 {
			w.Fatalf("after %d late joins, of which %d took its seat, it has %v", len(joins), len(ann.heard(client.Disconnected)), ann.Err())
		}
		w.furnish(ann, 1, 1)
		w.join("ann", speaking(client.Text))
		if time.Sleep(time.Second); !errors.Is(ann.Err(), client.ErrRejected) {
			w.Errorf("after a takeover it has %v", ann.Err())
		}
	})
}

func TestMegabytesCrossABadNetworkWhole(t *testing.T) {
	simulate(t, 1, func(w *world) {
		ann, bo := w.holding()
		w.network.SetFaults(testenv.Faults{Loss: 0.02, Duplication: 0.02, Delay: 5 * time.Millisecond, Jitter: 5 * time.Millisecond})
		batch, value := &protocol.Batch{}, strconv.Quote(strings.Repeat("x", 60_000))
		for id := range 50 {
			batch.Changes = append(batch.Changes, protocol.Change{
				Kind: protocol.ChangeCreate, Object: strconv.Itoa(100 + id), Model: protocol.Model{Asset: "crate", Type: "prop"},
				Properties: []protocol.Property{{Key: "k", Value: value}},
			})
		}
		w.must(ann.Send(w.patient(), batch), ann.Wait(w.patient()))
		w.converge(ann, bo)
		for _, event := range bo.heard(client.Applied) {
			if heard, ok := event.Command.(*protocol.Batch); ok && len(heard.Changes) == 50 && heard.Changes[49].Properties[0].Value == value {
				return
			}
		}
		w.Error("bo did not hear the batch whole")
	})
}

func closeCode(err error) string {
	if why, ok := errors.AsType[*client.CloseError](err); ok {
		return why.Code
	}
	return ""
}

func TestEachEndingHasItsCodeEvenIfTheCloseIsLost(t *testing.T) {
	for _, outage := range []time.Duration{0, time.Second, 20 * time.Second} {
		simulate(t, 1, func(w *world) {
			for code, end := range map[string]func(user string){
				"kicked":     func(user string) { w.must(w.server.Kick(w.patient(), mapID, user)) },
				"taken_over": func(user string) { w.join(user) },
			} {
				p := w.join(code)
				if outage > 0 {
					w.cut(p)
				}
				end(code)
				time.Sleep(outage)
				w.network.SetFilter(nil)
				if time.Sleep(5 * time.Second); closeCode(p.Err()) != code || !errors.Is(p.Err(), client.ErrRejected) {
					w.Errorf("after an outage of %v, it ended with %v, want %s", outage, p.Err(), code)
				}
			}
		})
	}
}

func TestARefusalNamesTheObjectAndItsHolder(t *testing.T) {
	simulate(t, 1, func(w *world) {
		_, bo := w.holding()
		refusal, _ := errors.AsType[*client.Refusal](errors.Join(bo.Select(w.patient(), "1"), bo.Wait(w.patient())))
		if refusal == nil || refusal.Code != "locked" || refusal.Object != "1" || refusal.Holder != "ann" {
			w.Errorf("got %#v", refusal)
		}
	})
}
