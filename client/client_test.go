package client_test

import (
	"errors"
	"strconv"
	"testing"
	"time"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/protocol"
)

func onBothProtocols(t *testing.T, test func(*world, client.Protocol)) {
	for _, wire := range []client.Protocol{client.Binary, client.Text} {
		t.Run(string(wire), func(t *testing.T) { simulate(t, 1, func(w *world) { test(w, wire) }) })
	}
}

func TestEveryCommand(t *testing.T) {
	onBothProtocols(t, func(w *world, wire client.Protocol) {
		ann, bo := w.holding(speaking(wire))
		ctx := w.patient()
		expect := func(x int, exists bool, errs ...error) {
			w.Helper()
			w.must(append(errs, ann.Wait(ctx))...)
			w.converge(ann, bo)
			if object, found := bo.Scene().Objects["1"]; found != exists || found && object.Transform != at(x) {
				w.Fatalf("bo has %v", bo.Scene().Objects)
			}
		}
		expect(5, true, ann.MoveObject(ctx, "1", at(4)), ann.MoveObject(ctx, "1", at(5)), ann.Deselect(ctx, "1"))
		expect(0, true, ann.Undo(ctx))
		expect(5, true, ann.Redo(ctx))
		expect(0, false, ann.Select(ctx, "1"), ann.Delete(ctx, "1"))
		expect(3, true, ann.Create(ctx, "1", crate), ann.Select(ctx, "1"), ann.MoveObject(ctx, "1", at(3)))
		repeated := &protocol.AssetCreate{Header: protocol.Header{Time: 1}, Asset: "crate", Object: "1", Type: "prop", Scale: unit}
		expect(0, true, ann.Delete(ctx, "1"), ann.Send(ctx, repeated))
		expect(2, true, ann.Select(ctx, "1"), ann.MoveObject(ctx, "1", at(2)))
		expect(2, true, ann.Send(ctx, repeated)) // an exact repeat changes nothing
		expect(0, false, ann.Clear(ctx))

		w.must(ann.Move(unit, unit), ann.Jump(ctx, unit, unit), bo.Move(unit, unit), ann.SetCreator(ctx, "bo", false))
		w.eventually("they see each other move, and bo loses a right", func() bool {
			return bo.Scene().Avatars["ann"].Position == unit && ann.Scene().Avatars["bo"].Position == unit &&
				bo.count(protocol.IDPlayerJump) == 1 && !bo.Scene().Rights.Creator
		})
		var refusal *client.Refusal
		if err := errors.Join(ann.Delete(ctx, "1"), ann.Wait(ctx)); !errors.As(err, &refusal) || refusal.Command.ID() != protocol.IDAssetDelete {
			w.Errorf("deleting without the lock gave %v", err)
		}
		if err := ann.Select(ctx, "a;b"); err == nil {
			w.Error("sent an id with a semicolon")
		}
		w.must(ann.Close())
		if players, _ := w.server.Players(ctx, mapID); len(players) != 1 || !errors.Is(ann.Clear(ctx), client.ErrClosed) {
			w.Errorf("after Close, the players are %v", players)
		}
	})
}

func TestATakeoverEndsTheOldClient(t *testing.T) {
	onBothProtocols(t, func(w *world, wire client.Protocol) {
		old, current := w.join("ann", speaking(wire)), w.join("ann", speaking(wire))
		time.Sleep(time.Hour / 2)
		if !errors.Is(old.Err(), client.ErrRejected) || current.Err() != nil || len(current.heard(client.Disconnected)) > 0 {
			w.Errorf("the old client has %v, and the new one %v", old.Err(), current.Err())
		}
	})
}

func TestTheSceneCanWaitForTheSavedMap(t *testing.T) {
	onBothProtocols(t, func(w *world, wire client.Protocol) {
		w.holding()
		ctx := w.patient()
		late := w.join("late", speaking(wire), func(o *client.Options) { o.DeferReady = true })
		time.Sleep(time.Second)
		before := len(late.Scene().Objects)
		w.must(late.Send(ctx, &protocol.MapReady{}), late.Wait(ctx))
		if before != 0 || late.Scene().Objects["1"] != crate {
			w.Errorf("%d objects before MapReady, and then %v", before, late.Scene())
		}
	})
}

func TestATextClientCatchesUpAfterAnUnansweredCommand(t *testing.T) {
	simulate(t, 1, func(w *world) {
		ann, bo := w.holding(speaking(client.Text))
		ctx := w.patient()
		w.furnish(bo, 2, 1)
		w.converge(ann, bo)
		w.cut(ann)
		w.must(ann.Create(ctx, "9", crate), bo.Select(ctx, "2"), bo.Delete(ctx, "2"), bo.Create(ctx, "3", crate))
		time.Sleep(10 * time.Second)
		w.network.SetFilter(nil)
		var refusal *client.Refusal
		if err := ann.Wait(ctx); !errors.As(err, &refusal) || refusal.Code != client.CodeUnanswered {
			w.Errorf("a lost command gave %v", err)
		}
		w.converge(ann, bo)
	})
}

func BenchmarkJoin10000Objects(b *testing.B) {
	const objects = 10000
	w := newWorld(b, nil)
	admin := w.join("ann")
	w.furnish(admin, 100000, objects)
	relay := testenv.StartRelay(b, w.address, 1, testenv.Faults{Delay: 25 * time.Millisecond, Loss: 0.01})
	for name, address := range map[string]string{"loopback": w.address, "50ms-1%loss": relay.Addr()} {
		b.Run(name, func(b *testing.B) {
			for n := 0; b.Loop(); n++ {
				late, err := client.Dial(b.Context(), client.Options{Addresses: []string{address}, User: strconv.Itoa(n), Map: mapID})
				b.StopTimer()
				if err != nil || len(late.Scene().Objects) != objects || late.Close() != nil {
					b.Fatal("no complete scene: ", err)
				}
				b.StartTimer()
			}
		})
	}
}
