package server_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/hook"
	"github.com/mapweave/mapweave/internal/seal"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server"
)

func simulateHooks(t *testing.T, hooks hook.Hooks, test func(*world)) {
	simulate(t, nil, func(w *world) {
		w.hooks = hooks
		w.restart()
		test(w)
	})
}

func at(x float32) client.Transform { return client.Transform{Position: protocol.Vector{X: x}} }

func crateAt(x float32) client.Object {
	return client.Object{Asset: "crate", Type: "prop", Transform: at(x)}
}

func (w *world) answers(c *client.Client, code string, errs ...error) {
	w.Helper()
	w.must(errs...)
	err := c.Wait(w.Context())
	if refusal, _ := errors.AsType[*client.Refusal](err); code == "" && err != nil || code != "" && (refusal == nil || refusal.Code != code) {
		w.Fatalf("the answer is %v, not %q", err, code)
	}
}

// nothingBelowZero is a protected zone.
func nothingBelowZero(_ context.Context, edit hook.Edit) error {
	for _, change := range edit.Changes {
		if change.After != nil && change.After.World.Position.X < 0 {
			return fmt.Errorf("%s is in the zone", change.ID)
		}
	}
	return nil
}

func TestTheEditHookSeesEveryWayIntoAZone(t *testing.T) {
	simulateHooks(t, hook.Hooks{Edit: nothingBelowZero}, func(w *world) {
		ann, ctx := w.binary("ann"), w.Context()
		w.answers(ann, "denied", ann.Create(ctx, "1", crateAt(-1)))
		// Sent in one go: the second is judged on the scene that the first leaves.
		w.answers(ann, "denied", ann.Apply(ctx, new(client.Batch).Create("1", crateAt(10)).CreateIn("2", "1", crateAt(-5))), ann.Apply(ctx, new(client.Batch).Move("1", at(4))))
		w.answers(ann, "denied", ann.Duplicate(ctx, protocol.Vector{X: -6}, "1"))
		w.answers(ann, "", ann.SetSelection(ctx, "1"))
		drag := ann.BeginDrag(protocol.Vector{})
		w.answers(ann, "", drag.To(ctx, at(-3)))
		w.answers(ann, "denied", drag.To(ctx, at(-6)), drag.Drop(ctx))
		w.answers(ann, "", ann.Deselect(ctx, "1"), ann.SetCreator(ctx, "bo", true))

		bo := w.join("bo")
		bo.do("AssetSelect", "1")
		bo.isRefused("AssetMove", moving(1, 4)...)
		bo.isRefused("AssetCreate", placing(3, -1)...)
		if objects := w.binary("cy").Scene().Objects; len(objects) != 2 || objects["1"].Position.X != 7 || objects["2"].Position.X != 2 {
			w.Errorf("the scene is %+v", objects)
		}
	})
}

func TestUndoAndClearPassTheEditHook(t *testing.T) {
	noDeleting := func(_ context.Context, edit hook.Edit) error {
		if slices.ContainsFunc(edit.Changes, func(c hook.Change) bool { return c.After == nil && c.Before.Asset == "crate" }) {
			return errors.New("crates stay")
		}
		return nil
	}
	simulateHooks(t, hook.Hooks{Edit: noDeleting}, func(w *world) {
		ann, ctx := w.binary("ann"), w.Context()
		w.answers(ann, "denied", ann.Create(ctx, "1", crateAt(1)), ann.Undo(ctx))
		w.answers(ann, "denied", ann.Clear(ctx))
		w.answers(ann, "denied", ann.Select(ctx, "1"), ann.Delete(ctx, "1"))
	})
}

func TestAHookThatPanicsOrHangsCostsOnlyItsRequest(t *testing.T) {
	faulty := func(ctx context.Context, edit hook.Edit) error {
		switch edit.Changes[0].ID {
		case "panics":
			panic("a bug")
		case "hangs":
			<-ctx.Done()
		}
		return ctx.Err()
	}
	simulateHooks(t, hook.Hooks{Edit: faulty}, func(w *world) {
		ann, bo, ctx := w.binary("ann"), w.binary("bo"), w.Context()
		w.answers(ann, "hook_failed", ann.SetCreator(ctx, "bo", true), ann.Create(ctx, "panics", crateAt(0)))
		start := time.Now()
		w.must(ann.Create(ctx, "hangs", crateAt(0)), ann.Create(ctx, "after", crateAt(0)))
		w.pass(moment)
		if w.answers(bo, "", bo.Create(ctx, "beside", crateAt(0))); time.Since(start) > 2*moment {
			w.Errorf("another player waited %v", time.Since(start))
		}
		if w.answers(ann, "hook_failed"); len(ann.Scene().Objects) != 2 || !strings.Contains(w.logged(), "a bug") {
			w.Errorf("the scene is %v, and the log %s", ann.Scene().Objects, w.logged())
		}
	})
}

func TestTheJoinHookKeepsOutBothProtocols(t *testing.T) {
	membersOnly := func(_ context.Context, join hook.Join) error {
		if time.Sleep(10 * time.Millisecond); join.User != "ann" || join.Map != mapID {
			return errors.New("members only")
		}
		return nil
	}
	simulateHooks(t, hook.Hooks{Join: membersOnly}, func(w *world) {
		w.dial("bo").isRefused("PlayerJoin", "bo", mapID)
		if answer := w.dial("").knock(protocol.Open{Nonce: 1}, seal.Secret{}, greeting("cy", 1)); !strings.Contains(fmt.Sprint(answer.Packet), "members only") {
			w.Errorf("the answer is %v", answer.Packet)
		}
		ann := w.dial("ann")
		ann.send("PlayerJoin", "ann", mapID)
		ann.do("AssetCreate", placing(1, 0)...)
	})
}

func TestTheCommittedHookHearsEditsInOrder(t *testing.T) {
	var mu sync.Mutex
	var heard []string
	note := func(_ context.Context, edit hook.Edit) {
		time.Sleep(time.Second)
		mu.Lock()
		defer mu.Unlock()
		for _, c := range edit.Changes {
			x := func(o *hook.Object) any {
				if o == nil {
					return "-"
				}
				return o.World.Position.X
			}
			heard = append(heard, fmt.Sprint(edit.User, " ", c.ID, " ", x(c.Before), " ", x(c.After)))
		}
	}
	simulateHooks(t, hook.Hooks{Committed: note}, func(w *world) {
		ann, ctx := w.binary("ann"), w.Context()
		w.answers(ann, "", ann.Apply(ctx, new(client.Batch).Create("1", crateAt(10)).CreateIn("2", "1", crateAt(1))), ann.Apply(ctx, new(client.Batch).Move("1", at(20))), ann.Clear(ctx))
		w.pass(4 * time.Second)
		mu.Lock()
		defer mu.Unlock()
		if want := []string{"ann 1 - 10", "ann 2 - 11", "ann 1 10 20", "ann 2 11 21", "ann 2 21 -", "ann 1 20 -"}; !slices.Equal(heard, want) {
			w.Errorf("it heard %q, not %q", heard, want)
		}
	})
}

func TestTheMessageHookPassesAnswersAndRefuses(t *testing.T) {
	handle := func(_ context.Context, m hook.Message) (hook.Answer, error) {
		switch m.Topic {
		case "roll":
			return hook.Answer{Consume: true, Topic: "rolled", Body: []byte("4")}, nil
		case "rude":
			return hook.Answer{}, errors.New("be kind")
		}
		return hook.Answer{}, nil
	}
	simulateHooks(t, hook.Hooks{Message: handle}, func(w *world) {
		heard := make(chan string, 10)
		listen := func(o *client.Options) {
			user := o.User
			o.OnEvent = func(e client.Event) {
				if m, ok := e.Command.(*protocol.PlayerMessage); ok {
					heard <- fmt.Sprint(user, " heard ", m.Topic, " ", string(m.Body))
				}
			}
		}
		ann, _ := w.binary("ann", listen), w.binary("bo", listen)
		for _, topic := range []string{"roll", "rude", "chat"} {
			w.must(ann.SendMessage(w.Context(), topic, []byte("hi")))
			w.pass(moment)
		}
		if w.answers(ann, "denied"); len(heard) != 2 || <-heard != "ann heard rolled 4" || <-heard != "bo heard chat hi" {
			w.Error("the wrong messages came")
		}
	})
}

func TestAServerNeedsNoOptionsButItsPlace(t *testing.T) {
	settings := server.DefaultConfig()
	settings.DataDir, settings.GameServerPort = t.TempDir(), 0
	s := server.New(server.Options{Config: settings})
	if err := s.Start(t.Context()); err != nil {
		t.Fatal(err)
	}
	if err := server.New(server.Options{Config: settings}).Start(t.Context()); err == nil {
		t.Error("a second server opened the same store")
	}
	ann, err := client.Dial(t.Context(), client.Options{Addresses: []string{s.Addr().String()}, User: "ann", Map: mapID})
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(ann.Create(t.Context(), "1", crateAt(1)), ann.Wait(t.Context()), ann.Close(), s.Stop(t.Context())); err != nil {
		t.Fatal(err)
	}
}
